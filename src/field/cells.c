#include "field/cells.h"

#include "field/cell_frame.h"
#include "field/term_ranges.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /** Splitting stops when this many ranges of terms have been worked out. */
    BASE_BUDGET = 2000000,
    BUDGET_PER_TERM = 3000,
    MAX_BUDGET = 100000000,
    /** A cell with this few terms is not split, nor one that is as narrow as its finest feature. */
    FEWEST_TERMS = 2,
    /** Wider than this many of those, it is split until one term is left, as a floor should be. */
    WIDE_FEATURES = 8,
    /** Away from the surface only searches come, and a longer formula will do. */
    FAR_TERMS = 16,
};

/** A cell that is to be split. */
typedef struct branch {
    size_t node;
    int corner[3];
    size_t first_kept, kept_count, term_count;
} branch;

/** The branches of one height, and their formulas. */
typedef struct level {
    int height;
    branch *branches;
    fw_kept *kept;
    size_t branch_count, branch_capacity, kept_count, kept_capacity;
} level;

typedef struct builder {
    fw_cells *cells;
    fw_tree *tree;
    fw_pruner *pruner;
    fw_term_ranges *ranges;
    fw_box subject; /**< In metres from the origin. */
    double subject_size;
    level parents, children;
    double budget;
} builder;

static void clear_level(level *cells) {
    free(cells->branches);
    free(cells->kept);
    *cells = (level){0};
}

static bool add_branch(builder *build, branch cell, const fw_kept *kept, fw_error *error) {
    level *to = &build->children;
    branch *branches =
        fw_grow(to->branches, &to->branch_capacity, to->branch_count + 1, sizeof cell, error);
    to->branches = branches ? branches : to->branches;
    fw_kept *steps = fw_grow(to->kept, &to->kept_capacity, to->kept_count + cell.kept_count,
                             sizeof *kept, error);
    to->kept = steps ? steps : to->kept;
    if (!branches || !steps) {
        return false;
    }
    cell.first_kept = to->kept_count;
    to->branches[to->branch_count++] = cell;
    memcpy(to->kept + to->kept_count, kept, cell.kept_count * sizeof *kept);
    to->kept_count += cell.kept_count;
    return true;
}

static bool add_leaf(builder *build, size_t node, const fw_kept *kept, size_t count,
                     fw_error *error) {
    fw_cells *cells = build->cells;
    // A copy that is hardly shorter is not worth its memory. Only a search has stack for the whole.
    if (build->tree->searched && count > build->tree->formula.step_count / 2) {
        cells->nodes[node].count = (uint32_t)cells->whole_count;
        cells->nodes[node].bound = 0;
        return true;
    }
    size_t first = cells->tape.count;
    size_t stack = fw_tape_append(&cells->tape, build->tree, kept, count, NULL, error);
    cells->cell_stack = FW_MAX(cells->cell_stack, stack);
    const fw_formula *formula = &build->tree->formula;
    const fw_call *call = &formula->calls[formula->steps[kept->step].call];
    bool convex = count == 1 && call->warp == FW_NO_CALL && !call->negated && call->field->convex;
    cells->nodes[node].bound = convex ? 1 : 0;
    cells->nodes[node].first = (uint32_t)first;
    cells->nodes[node].count = (uint32_t)(cells->tape.count - first);
    return stack > 0;
}

/** Counts the cell's terms, and says whether splitting it would pay. */
static bool wants_split(const builder *build, const fw_prune_params *params, int child,
                        fw_range range, const fw_kept *kept, branch *cell) {
    const fw_formula *formula = &build->tree->formula;
    double finest = INFINITY;
    for (size_t i = 0; i < cell->kept_count; i++) {
        const fw_step *step = &formula->steps[kept[i].step];
        if (step->op == FW_OP_TERM) {
            double size = formula->calls[step->call].feature_size;
            finest = size > 0 && size < finest ? size : finest;
            cell->term_count++;
        }
    }
    double width = (double)params->max[0][child] - params->min[0][child];
    double outside = 0;
    for (int axis = 0; axis < 3; axis++) {
        outside = FW_MAX(outside, FW_MAX(build->subject.min[axis] - params->max[axis][child],
                                         params->min[axis][child] - build->subject.max[axis]));
    }
    finest = isfinite(finest) ? finest : fw_field_feature_size(build->tree->root);
    // Cells grow with their distance from the surface and from the subject.
    double away = FW_MAX(FW_MAX(range.low, -range.high), 0.5 * outside);
    bool searched = build->tree->searched;
    bool far = searched && (range.low > 0 || range.high < 0);
    size_t fewest = far ? FAR_TERMS : width > WIDE_FEATURES * finest ? 1 : FEWEST_TERMS;
    return build->children.height > 0 && cell->term_count > fewest && width > finest &&
           width > away && !(searched && outside > 0.25 * build->subject_size);
}

static bool make_child(builder *build, const fw_prune_params *params, int child, fw_range range,
                       branch cell, fw_error *error) {
    fw_cells *cells = build->cells;
    int height = build->children.height;
    cells->nodes[cell.node] = (fw_cell_node){.height = (uint32_t)height,
                                             .bound = (range.low > 0 ? range.low : range.high) /
                                                      (float)build->tree->target->unit};
    if (range.low > params->window.high || range.high < params->window.low) {
        return true;
    }
    const fw_kept *kept = fw_pruner_shorten(build->pruner, params, child, &cell.kept_count);
    return wants_split(build, params, child, range, kept, &cell)
               ? add_branch(build, cell, kept, error)
               : add_leaf(build, cell.node, kept, cell.kept_count, error);
}

static bool split_branch(builder *build, const branch *parent, const fw_ranges *terms,
                         fw_error *error) {
    fw_cells *cells = build->cells;
    fw_cell_node *nodes =
        fw_grow(cells->nodes, &cells->capacity, cells->node_count + 8, sizeof *nodes, error);
    if (!nodes) {
        return false;
    }
    cells->nodes = nodes;
    nodes[parent->node].first = (uint32_t)cells->node_count;
    nodes[parent->node].count = FW_CELL_BRANCH;
    const fw_tree *tree = build->tree;
    // A hit is anywhere within the tolerance, and its gradient is taken from further out still.
    float band = tree->searched ? INFINITY : (float)(tree->target->band + 2 * cells->margin);
    fw_prune_params params = {tree->formula.steps, build->parents.kept + parent->first_kept,
                              parent->kept_count, terms, .window = {-band, band}};
    branch children[FW_CHILDREN];
    for (int child = 0; child < FW_CHILDREN; child++) {
        branch *cell = &children[child];
        *cell = (branch){.node = cells->node_count++};
        for (int axis = 0; axis < 3; axis++) {
            cell->corner[axis] =
                parent->corner[axis] + ((child >> axis & 1) << build->children.height);
        }
        float box[2][3];
        fw_cell_box(cells, cell->corner, build->children.height, box[0], box[1]);
        for (int axis = 0; axis < 3; axis++) {
            params.min[axis][child] = box[0][axis];
            params.max[axis][child] = box[1][axis];
        }
    }
    const fw_ranges whole = fw_pruner_measure(build->pruner, &params);
    for (int child = 0; child < FW_CHILDREN; child++) {
        if (!make_child(build, &params, child, fw_ranges_at(&whole, child), children[child],
                        error)) {
            return false;
        }
    }
    return true;
}

/** Splits as many branches from `*next` as one pass takes. */
static bool split_batch(builder *build, size_t *next, fw_error *error) {
    const level *parents = &build->parents;
    size_t end = *next;
    for (; end < parents->branch_count; end++) {
        const branch *cell = &parents->branches[end];
        if (!fw_term_ranges_ask(build->ranges, cell->corner, parents->kept + cell->first_kept,
                                cell->kept_count, cell->term_count)) {
            break;
        }
    }
    const fw_ranges *terms = fw_term_ranges_answer(build->ranges, parents->height, error);
    for (; terms && *next < end; ++*next) {
        const branch *cell = &parents->branches[*next];
        terms = split_branch(build, cell, terms, error) ? terms + cell->term_count : NULL;
    }
    return terms != NULL;
}

/** A level is split whole or not at all, so that no part of the picture is slower than another. */
static bool finish_level(builder *build, fw_error *error) {
    const level *parents = &build->parents;
    for (size_t i = 0; i < parents->branch_count; i++) {
        build->budget -= 8 * (double)parents->branches[i].term_count;
    }
    bool going = true;
    for (size_t next = 0; going && next < parents->branch_count;) {
        const branch *cell = &parents->branches[next];
        if (build->budget >= 0) {
            going = split_batch(build, &next, error);
        } else {
            going = add_leaf(build, cell->node, parents->kept + cell->first_kept, cell->kept_count,
                             error);
            next++;
        }
    }
    return going;
}

static bool start_at_root(builder *build, bool pruned, fw_error *error) {
    fw_tree *tree = build->tree;
    fw_cells *cells = build->cells;
    size_t count = tree->formula.step_count;
    fw_kept *whole = fw_arena_alloc(&tree->scratch, count, sizeof *whole, error);
    uint32_t *starts = fw_arena_alloc(&tree->scratch, count, sizeof *starts, error);
    cells->nodes = fw_grow(NULL, &cells->capacity, 1, sizeof *cells->nodes, error);
    if (!whole || !starts || !cells->nodes) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        whole[i] = (fw_kept){(uint32_t)i, tree->formula.steps[i].operands};
    }
    cells->whole_stack = fw_tape_append(&cells->tape, tree, whole, count, starts, error);
    cells->whole_count = cells->tape.count;
    cells->nodes[cells->node_count++] =
        (fw_cell_node){0, (uint32_t)cells->whole_count, (uint32_t)cells->height, 0};
    if (cells->whole_stack == 0 || !pruned) {
        cells->cell_stack = cells->whole_stack;
        return cells->whole_stack > 0;
    }
    build->pruner = fw_pruner_create(&tree->scratch, count, error);
    build->ranges = fw_term_ranges_create(tree, cells, starts, error);
    build->children.height = cells->height;
    return build->pruner && build->ranges &&
           add_branch(build, (branch){.kept_count = count, .term_count = tree->formula.term_count},
                      whole, error);
}

bool fw_cells_build(fw_cells *cells, fw_tree *tree, bool pruned, fw_error *error) {
    *cells = (fw_cells){0};
    fw_cells_lay_out(cells, tree);
    const double *origin = tree->target->origin;
    fw_affine from_world = fw_affine_translation(-origin[0], -origin[1], -origin[2]);
    fw_box subject = fw_field_subject(tree->root);
    builder build = {
        cells, tree, .subject = fw_box_move(&subject, &from_world),
        .subject_size = 2 * fw_hull_of_box(subject).radius,
        .budget =
            fmin(BASE_BUDGET + BUDGET_PER_TERM * (double)tree->formula.term_count, MAX_BUDGET)};
    bool going = start_at_root(&build, pruned, error);
    while (going && build.children.branch_count > 0) {
        clear_level(&build.parents);
        build.parents = build.children;
        build.children = (level){.height = build.parents.height - 1};
        going = finish_level(&build, error);
    }
    clear_level(&build.parents);
    clear_level(&build.children);
    return going && fw_cells_add_shortcuts(cells, &build.subject, error);
}

void fw_cells_clear(fw_cells *cells) {
    free(cells->nodes);
    free(cells->tape.instructions);
    *cells = (fw_cells){0};
}
