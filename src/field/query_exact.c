/** The value bounds the distance from below, and a projection bounds it from above. Where the two
 *  differ, the nearest point of the extracted surface says where to look, and the field itself says
 *  exactly where the surface is. */
#include "field/query_exact.h"

#include "base/error.h"
#include "base/parallel.h"
#include "compute/triangle_tree.h"
#include "field/query_creases.h"
#include "fieldwork/surface.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_SIZE = 48,
    WANTED_SIZE = 192,
    MAX_SIZE = 16384,
    MAX_REFINEMENT = 4, /**< From one extraction to the next, whose size it forecasts. */
    MAX_VERTICES = 500000,
    /** How often a batch may be halved, for each half to have a finer surface of its own. */
    MAX_SPLITS = 4,
    SPOTS_PER_TASK = 64,
};

/** Cells across the field's typical detail: how many are wanted, and how many will do. */
#define WANTED_CELLS 12.0
#define ENOUGH_CELLS 3.0
/** Bounds that differ by this share of the distance are the distance. */
#define CLOSE_SHARE 1e-5

/** The surface within a box. */
typedef struct patch {
    fw_arena arena;
    fw_triangle_tree *tree; /**< NULL if there is none. */
    double cell;            /**< Zero until it is extracted. */
} patch;

struct fw_exact {
    fw_exact_params params;
    patch whole;
    bool whole_tried, noted;
    fw_spot *feet;
    /** For the spots in doubt: their rows, copies of them, and points of the patch. */
    uint32_t *rows;
    fw_spot *doubted, *rivals;
};

static void release_whole(void *exact) {
    fw_arena_clear(&((fw_exact *)exact)->whole.arena);
}

fw_exact *fw_exact_create(fw_arena *arena, const fw_exact_params *params, fw_error *error) {
    fw_exact *exact = fw_arena_alloc(arena, 1, sizeof *exact, error);
    if (!exact) {
        return NULL;
    }
    size_t n = params->capacity;
    *exact = (fw_exact){.params = *params,
                        .feet = fw_arena_alloc(arena, n, sizeof(fw_spot), error),
                        .rows = fw_arena_alloc(arena, n, sizeof(uint32_t), error),
                        .doubted = fw_arena_alloc(arena, n, sizeof(fw_spot), error),
                        .rivals = fw_arena_alloc(arena, n, sizeof(fw_spot), error)};
    bool made = exact->feet && exact->rows && exact->doubted && exact->rivals;
    return made ? fw_arena_own(arena, exact, release_whole, error) : NULL;
}

static int longest_axis(const fw_box *box, double *side) {
    int longest = 0;
    *side = 0;
    for (int axis = 0; axis < 3; axis++) {
        longest = box->max[axis] - box->min[axis] > *side ? axis : longest;
        *side = fmax(*side, box->max[axis] - box->min[axis]);
    }
    return longest;
}

/** Extracts in ever finer cells, until they are as wanted or the mesh is as large as it may be. If
 *  they would end too coarse and it may `give_up`, it leaves the patch empty. */
static bool extract_patch(fw_exact *exact, fw_box box, bool give_up, patch *out, fw_error *error) {
    const fw_exact_params *params = &exact->params;
    double side = 0;
    longest_axis(&box, &side);
    double feature = fw_field_feature_size(params->field);
    double wanted = fmax(fmin(feature / WANTED_CELLS, side / WANTED_SIZE), feature / 1024);
    fw_extract_params how = {
        .bounds = box, .cell = fmax(side / FIRST_SIZE, wanted), .open = true, .bare = true};
    fw_seconds start = fw_seconds_now();
    for (;;) {
        fw_mesh *mesh =
            fw_field_extract(fw_probe_field(params->probe)->gpu, params->field, &how, error);
        if (!mesh) {
            return false;
        }
        double affordable = how.cell * sqrt((double)mesh->vertex_count / MAX_VERTICES);
        double finest = fmax(fmax(wanted, affordable), side / MAX_SIZE);
        bool last = finest > 0.7 * how.cell;
        bool hopeless = give_up && finest > feature / ENOUGH_CELLS;
        bool built = true;
        if (last && !hopeless) {
            out->cell = how.cell;
            out->tree =
                mesh->triangle_count ? fw_triangle_tree_create(&out->arena, mesh, error) : NULL;
            built = out->tree || !mesh->triangle_count;
            fw_stats_add_count(params->stats, "surface_triangles", (double)mesh->triangle_count);
        }
        fw_mesh_destroy(mesh);
        if (last || hopeless) {
            fw_stats_add_stage(params->stats, "extract", start);
            fw_probe_restart_clock(params->probe);
            return built;
        }
        how.cell = fmax(finest, how.cell / MAX_REFINEMENT);
    }
}

typedef struct lookup {
    const fw_triangle_tree *tree;
    fw_spot *spots;
    size_t count;
} lookup;

static void move_to_triangles(void *user, size_t task) {
    const lookup *l = user;
    for (size_t i = task * SPOTS_PER_TASK; i < FW_MIN((task + 1) * SPOTS_PER_TASK, l->count); i++) {
        fw_nearest_point nearest = fw_triangle_tree_nearest(l->tree, l->spots[i].position);
        memcpy(l->spots[i].position, nearest.position, sizeof nearest.position);
    }
}

static double gap_of(const fw_spot *foot, const fw_spot *spot) {
    return foot->hit ? fw_spot_separation(foot, spot) : INFINITY;
}

/** Gives each row the nearer of its foot and the one that the patch leads to, then refines that. */
static bool consult(fw_exact *exact, const patch *surface, const fw_spot *spots,
                    const uint32_t *rows, size_t count, fw_error *error) {
    const fw_exact_params *params = &exact->params;
    for (size_t i = 0; i < count; i++) {
        exact->doubted[i] = exact->rivals[i] = spots[rows[i]];
    }
    if (surface->tree) {
        fw_parallel_for((count + SPOTS_PER_TASK - 1) / SPOTS_PER_TASK, move_to_triangles,
                        &(lookup){surface->tree, exact->rivals, count});
    }
    if (!fw_mover_land(params->mover, exact->rivals, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const fw_spot *foot = &exact->feet[rows[i]];
        if (gap_of(foot, &spots[rows[i]]) < gap_of(&exact->rivals[i], &spots[rows[i]])) {
            exact->rivals[i] = *foot;
        }
    }
    if (!fw_creases_descend(params->probe, exact->doubted, exact->rivals, count, 2 * surface->cell,
                            error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        exact->feet[rows[i]] = exact->rivals[i].hit ? exact->rivals[i] : exact->feet[rows[i]];
    }
    double feature = fw_field_feature_size(params->field);
    if (surface->cell > 1.5 * feature / ENOUGH_CELLS && !exact->noted) {
        exact->noted = true;
        fw_note(&params->notes,
                "the points span so much surface that it was searched in cells of %.3g m, and "
                "smaller parts may be missed; query a smaller area at a time",
                surface->cell);
    }
    return true;
}

/** A box that holds the nearest surface to each of the rows. */
static fw_box box_round(const fw_exact *exact, const fw_spot *spots, const uint32_t *rows,
                        size_t count) {
    const fw_field *field = exact->params.field;
    fw_box bounds = fw_field_bounds(field);
    fw_box subject = fw_field_subject(field);
    double margin = fw_field_feature_size(field) / WANTED_CELLS;
    fw_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++) {
            double place = spots[rows[i]].position[axis];
            double gap = gap_of(&exact->feet[rows[i]], &spots[rows[i]]);
            box.min[axis] = fmin(box.min[axis], isinf(gap) ? subject.min[axis] : place - gap);
            box.max[axis] = fmax(box.max[axis], isinf(gap) ? subject.max[axis] : place + gap);
        }
        box.min[axis] = fmax(box.min[axis], bounds.min[axis]) - margin;
        box.max[axis] = fmax(fmin(box.max[axis], bounds.max[axis]), box.min[axis]) + margin;
    }
    return box;
}

/** Puts first the rows that are far from the surface, or failing that those in the lower half of
 *  the box, and returns how many they are. Zero means that halves would gain nothing. */
static size_t split(const fw_exact *exact, const fw_spot *spots, uint32_t *rows, size_t count,
                    const fw_box *box) {
    double side = 0;
    int axis = longest_axis(box, &side);
    size_t first = 0;
    for (int by_place = 0; by_place < 2 && first == 0; by_place++) {
        first = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t row = rows[i];
            if (by_place ? spots[row].position[axis] < box->min[axis] + side / 2
                         : gap_of(&exact->feet[row], &spots[row]) > side / 16) {
                rows[i] = rows[first];
                rows[first++] = row;
            }
        }
    }
    return first % count;
}

/** For a surface that is endless, or too large to have whole. */
static bool consult_patches(fw_exact *exact, const fw_spot *spots, size_t count, fw_error *error) {
    struct group {
        uint32_t *rows;
        size_t count;
        int splits;
    } stack[MAX_SPLITS + 1] = {{exact->rows, count, 0}};
    bool going = true;
    for (int depth = 1; going && depth > 0;) {
        struct group g = stack[--depth];
        fw_box box = box_round(exact, spots, g.rows, g.count);
        size_t first = g.splits < MAX_SPLITS ? split(exact, spots, g.rows, g.count, &box) : 0;
        patch near = {0};
        going = extract_patch(exact, box, first > 0, &near, error);
        if (going && near.cell > 0) {
            going = consult(exact, &near, spots, g.rows, g.count, error);
        } else if (first > 0) {
            stack[depth++] = (struct group){g.rows, first, g.splits + 1};
            stack[depth++] = (struct group){g.rows + first, g.count - first, g.splits + 1};
        }
        fw_arena_clear(&near.arena);
    }
    return going;
}

/** With the whole surface, no row's answer depends on another row. */
static bool try_whole(fw_exact *exact, fw_error *error) {
    fw_box box = fw_field_bounds(exact->params.field);
    double side = 0;
    longest_axis(&box, &side);
    bool wanted = !exact->whole_tried && isfinite(side);
    exact->whole_tried = true;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= side / MAX_SIZE;
        box.max[axis] += side / MAX_SIZE;
    }
    return !wanted || side == 0 || extract_patch(exact, box, true, &exact->whole, error);
}

const fw_spot *fw_exact_find_feet(fw_exact *exact, const fw_spot *spots, size_t count, bool nearest,
                                  fw_error *error) {
    memcpy(exact->feet, spots, count * sizeof *spots);
    if (!fw_mover_project(exact->params.mover, exact->feet, count, error)) {
        return NULL;
    }
    size_t doubted = 0;
    for (size_t i = 0; i < count; i++) {
        if (nearest ? !fw_exact_is_settled(exact, &spots[i], &exact->feet[i])
                    : !exact->feet[i].hit) {
            exact->rows[doubted++] = (uint32_t)i;
        }
    }
    bool found =
        doubted == 0 ||
        (try_whole(exact, error) &&
         (exact->whole.cell > 0 ? consult(exact, &exact->whole, spots, exact->rows, doubted, error)
                                : consult_patches(exact, spots, doubted, error)));
    return found ? exact->feet : NULL;
}

bool fw_exact_is_settled(const fw_exact *exact, const fw_spot *spot, const fw_spot *foot) {
    double rounding = fw_probe_tolerance(exact->params.probe, spot->position) +
                      fw_probe_tolerance(exact->params.probe, foot->position);
    return gap_of(foot, spot) <= fabs(spot->value) * (1 + CLOSE_SHARE) + 4 * rounding;
}
