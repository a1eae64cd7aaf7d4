/** fw_attract(): a search of a tree of the targets, which skips each node that cannot beat the best
 *  so far. */
#include "base/error.h"
#include "base/parallel.h"
#include "field/query_order.h"
#include "fieldwork/space.h"
#include "points/box_tree.h"
#include "points/parts.h"

#include <string.h>

enum {
    TASK_ROWS = 2048
};

#define NO_TARGET UINT32_MAX

/** The least wins, member by member. For a node, a bound on all its targets. */
typedef struct rank {
    double key, squared;
    uint32_t row;
} rank;

typedef struct attraction {
    fw_attract_params how;
    size_t rows;
    fw_parts from, to, keys, source_weights, target_weights;
    fw_box_tree tree;
    bool flat[3]; /**< Along these axes every target is at one place. */
    double *item_keys, *node_keys;
    uint32_t *first_rows; /**< The least in each node. */
    const uint32_t *order;
    uint32_t *chosen; /**< A target for each row. */
} attraction;

static inline bool beats(rank a, rank b) {
    return a.key != b.key           ? a.key < b.key
           : a.squared != b.squared ? a.squared < b.squared
                                    : a.row < b.row;
}

static inline double squared_to_box(const fw_box *box, fw_vec p) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double within = FW_MAX(p.at[axis], box->min[axis]);
        double gap = p.at[axis] - FW_MIN(within, box->max[axis]);
        squared += gap * gap;
    }
    return squared;
}

typedef struct search {
    const attraction *work;
    fw_vec point;
    double reach; /**< Squared. No target beyond it can win. */
    rank best;
    size_t best_item;
} search;

static inline void try_item(search *s, size_t index) {
    const fw_box_tree_item *item = &s->work->tree.items[index];
    fw_vec between = fw_vec_sub(s->point, fw_vec_of(item->centre));
    double squared = fw_vec_dot(between, between);
    if (squared > s->reach) {
        return;
    }
    rank own = {s->work->item_keys[index], squared, item->row};
    if (beats(own, s->best)) {
        s->best = own;
        s->best_item = index;
        s->reach = own.key == s->work->node_keys[1] ? squared : s->reach;
    }
}

static inline rank rank_of_node(const search *s, size_t node) {
    const attraction *work = s->work;
    return (rank){work->node_keys[node], squared_to_box(&work->tree.boxes[node], s->point),
                  work->first_rows[node]};
}

static inline bool may_win(const search *s, rank node) {
    return node.squared <= s->reach && beats(node, s->best);
}

static void descend(search *s, size_t node) {
    const fw_box_tree *tree = &s->work->tree;
    if (node >= tree->first_leaf) {
        size_t end = fw_box_tree_start(tree, node + 1);
        for (size_t i = fw_box_tree_start(tree, node); i < end; i++) {
            try_item(s, i);
        }
        return;
    }
    rank children[2] = {rank_of_node(s, 2 * node), rank_of_node(s, 2 * node + 1)};
    size_t first = beats(children[1], children[0]);
    if (may_win(s, children[first])) {
        descend(s, 2 * node + first);
    }
    if (may_win(s, children[!first])) {
        descend(s, 2 * node + !first);
    }
}

/** Whether all that is within reach lies strictly inside a node's box, and so in no other's. */
static inline bool holds_reach(const search *s, size_t node) {
    const fw_box *box = &s->work->tree.boxes[node];
    double room = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double side =
            FW_MIN(s->point.at[axis] - box->min[axis], box->max[axis] - s->point.at[axis]);
        room = s->work->flat[axis] ? room : FW_MIN(room, side);
    }
    return room > 0 && room * room > s->reach;
}

/** Starts at a leaf, which is best near the point, and climbs until nothing further can win. */
static void climb(search *s, size_t leaf) {
    descend(s, leaf);
    for (size_t node = leaf; node > 1 && !holds_reach(s, node); node /= 2) {
        if (may_win(s, rank_of_node(s, node ^ 1))) {
            descend(s, node ^ 1);
        }
    }
}

static void choose_targets(void *user, size_t task) {
    const attraction *work = user;
    const fw_box_tree *tree = &work->tree;
    size_t first = task * TASK_ROWS;
    size_t count = FW_MIN((size_t)TASK_ROWS, work->rows - first);
    // Read in a loop of their own, the cache misses overlap.
    fw_vec points[TASK_ROWS];
    for (size_t i = 0; i < count; i++) {
        points[i] = fw_parts_vector(&work->from, work->order[first + i]);
    }
    size_t leaf = tree->first_leaf;
    for (size_t i = 0; i < count; i++) {
        search s = {work, points[i], work->how.radius * work->how.radius,
                    .best = {INFINITY, INFINITY, NO_TARGET}};
        climb(&s, leaf);
        work->chosen[work->order[first + i]] = s.best.row;
        if (s.best.row != NO_TARGET) {
            leaf = tree->first_leaf + (((s.best_item + 1) << tree->depth) - 1) / tree->count;
        }
    }
}

static bool plant_tree(attraction *work, size_t targets, fw_arena *arena, fw_error *error) {
    fw_box_tree *tree = &work->tree;
    if (!fw_box_tree_create(tree, work->to.at, targets, arena, error)) {
        return false;
    }
    work->item_keys = fw_arena_alloc(arena, targets, sizeof(double), error);
    work->node_keys = fw_arena_alloc(arena, 2 * tree->first_leaf, sizeof(double), error);
    work->first_rows = fw_arena_alloc(arena, 2 * tree->first_leaf, sizeof(uint32_t), error);
    if (!work->item_keys || !work->node_keys || !work->first_rows) {
        return false;
    }
    double sign = work->how.mode == FW_ATTRACT_MAX ? -1 : 1;
    for (size_t node = tree->first_leaf; node < 2 * tree->first_leaf; node++) {
        work->node_keys[node] = INFINITY;
        work->first_rows[node] = NO_TARGET;
        for (size_t i = fw_box_tree_start(tree, node); i < fw_box_tree_start(tree, node + 1); i++) {
            const fw_box_tree_item *item = &tree->items[i];
            const double *c = item->centre;
            fw_box_tree_include(tree, node, &(fw_box){{c[0], c[1], c[2]}, {c[0], c[1], c[2]}});
            work->item_keys[i] = work->keys.at[0] ? sign * work->keys.at[0][item->row] : 0;
            work->node_keys[node] = FW_MIN(work->node_keys[node], work->item_keys[i]);
            work->first_rows[node] = FW_MIN(work->first_rows[node], item->row);
        }
    }
    for (size_t node = tree->first_leaf; node-- > 1;) {
        work->node_keys[node] = FW_MIN(work->node_keys[2 * node], work->node_keys[2 * node + 1]);
        work->first_rows[node] = FW_MIN(work->first_rows[2 * node], work->first_rows[2 * node + 1]);
    }
    for (int axis = 0; axis < 3; axis++) {
        work->flat[axis] = tree->boxes[1].min[axis] == tree->boxes[1].max[axis];
    }
    return true;
}

static bool read_optional(const fw_table *table, const char *name, const char *side,
                          fw_arena *arena, fw_parts *parts, fw_error *error) {
    if (!name || fw_table_rows(table) == 0 ||
        fw_parts_read(table, name, FW_KIND_FLOAT, arena, parts, error)) {
        return true;
    }
    fw_error_prefix(error, "%s: ", side);
    return false;
}

static bool read_weights(attraction *work, size_t targets, fw_error *error) {
    const fw_attribute *weights = work->how.weights;
    if (!weights) {
        return true;
    }
    size_t count = fw_attribute_rows(weights);
    const double *values = fw_attribute_values(weights, 0);
    bool numbers = values && fw_kind_parts(fw_attribute_kind(weights)) == 1;
    for (size_t i = 0; numbers && i < count; i++) {
        numbers = isfinite(values[i]);
    }
    fw_parts *side = count == work->rows ? &work->source_weights
                     : count == targets  ? &work->target_weights
                                         : NULL;
    if (!numbers || (side && side->at[0])) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the weights do not fit; give one column of finite numbers for each side");
    }
    if (side) {
        side->at[0] = values;
    } else if (count == 1) {
        work->how.weight *= values[0];
    }
    return side || count == 1 ||
           fw_fail(
               error, FW_ERROR_INPUT,
               "weight has %zu values, for %zu points and %zu targets; give one for each of either",
               count, work->rows, targets);
}

static bool choose(attraction *work, const fw_table *source, const fw_table *target,
                   fw_arena *arena, fw_error *error) {
    const fw_attract_params *how = &work->how;
    work->chosen = fw_arena_alloc(arena, work->rows, sizeof *work->chosen, error);
    if (!work->chosen ||
        !fw_parts_read(source, "position", FW_KIND_VECTOR3, arena, &work->from, error) ||
        !fw_parts_read(target, "position", FW_KIND_VECTOR3, arena, &work->to, error) ||
        !read_optional(target, how->attribute, "target", arena, &work->keys, error) ||
        !read_optional(source, how->source_weight, "source", arena, &work->source_weights, error) ||
        !read_optional(target, how->target_weight, "target", arena, &work->target_weights, error) ||
        !read_weights(work, fw_table_rows(target), error)) {
        return false;
    }
    if (fw_table_rows(target) == 0) {
        memset(work->chosen, 0xff, work->rows * sizeof *work->chosen);
        return true;
    }
    if (!plant_tree(work, fw_table_rows(target), arena, error)) {
        return false;
    }
    work->order = fw_query_order(work->from.at, work->rows, work->tree.boxes[1], arena, error);
    if (work->order) {
        fw_parallel_for((work->rows + TASK_ROWS - 1) / TASK_ROWS, choose_targets, work);
    }
    return work->order != NULL;
}

static bool move(const attraction *work, fw_table *moved, bool *found, fw_error *error) {
    double *position[3];
    double *index = NULL;
    if (!fw_table_set_new(moved, "position", FW_KIND_VECTOR3, position, error) ||
        (work->how.index &&
         !fw_table_set_new(moved, work->how.index, FW_KIND_INTEGER, &index, error))) {
        return false;
    }
    for (size_t row = 0; row < work->rows; row++) {
        uint32_t target = work->chosen[row];
        fw_vec at = fw_parts_vector(&work->from, row);
        found[row] = target != NO_TARGET;
        if (found[row]) {
            double weight = work->how.weight;
            weight *= work->source_weights.at[0] ? work->source_weights.at[0][row] : 1;
            weight *= work->target_weights.at[0] ? work->target_weights.at[0][target] : 1;
            fw_vec to = fw_parts_vector(&work->to, target);
            at = weight == 1 ? to : fw_vec_add(at, fw_vec_scale(fw_vec_sub(to, at), weight));
        }
        fw_parts_write(position, row, at.at, 3);
        if (index) {
            index[row] = found[row] ? (double)target : -1;
        }
    }
    return true;
}

static bool check_params(const fw_attract_params *how, fw_error *error) {
    if (!(how->radius >= 0) || !isfinite(how->weight) || (unsigned)how->mode > FW_ATTRACT_MAX) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "radius is %g and weight is %g; give a radius of 0 or more, a finite weight "
                       "and a known mode",
                       how->radius, how->weight);
    }
    return (how->mode == FW_ATTRACT_CLOSEST) == !how->attribute ||
           fw_fail(error, FW_ERROR_USAGE, "%s",
                   how->attribute ? "the closest has no use for an attribute; give mode = \"min\" "
                                    "or \"max\""
                                  : "min and max need a column of the target; give attribute");
}

fw_table *fw_attract(const fw_table *source, const fw_table *target,
                     const fw_attract_params *params, fw_error *error) {
    attraction work = {.how = params ? *params : (fw_attract_params){0},
                       .rows = fw_table_rows(source)};
    fw_arena arena = {0};
    fw_table *result = NULL;
    if (check_params(&work.how, error) && choose(&work, source, target, &arena, error)) {
        fw_table *moved = fw_table_in(&arena, fw_table_copy(source, error), error);
        bool *found = fw_arena_alloc(&arena, work.rows, sizeof *found, error);
        bool done = moved && found && move(&work, moved, found, error);
        if (done && work.how.drop) {
            fw_table_split(moved, found, &result, NULL, error);
        } else if (done) {
            result = fw_table_copy(moved, error);
        }
    }
    fw_arena_clear(&arena);
    return result;
}
