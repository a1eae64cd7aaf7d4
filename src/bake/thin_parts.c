/** A field's value never overstates the distance, so an octree finds every voxel that the surface
 *  may pass through, however thin it is there. Where the value and its gradient put the surface
 *  nearer than the triangles do, Newton's method goes to see. */
#include "bake/thin_parts.h"

#include "base/parallel.h"
#include "base/vector.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH = FW_THIN_PARTS_BATCH,
    /** A cube of the top level holds FW_MAX_VOLUME_SIDE voxels a side. */
    TOP_LEVEL = 12,
    NEWTON_STEPS = 6,
    SPOTS_PER_TASK = 256,
};

/** All in voxels. */
#define HALF_DIAGONAL 0.87
#define LEAST_GAIN 0.2 /* A point is worth having if it is this much nearer than the triangles. */
#define LONGEST_STEP 1.5
#define ON_SURFACE 0.05
/** Each step goes this far past zero. Where two solids only touch, the sign then stays the same. */
#define OVERSHOOT 2e-3

typedef struct cube {
    int first[3]; /**< Its lowest voxel. */
} cube;

/** What is known of the spot with the same number. */
typedef struct lead {
    bool was_inside, was_outside, wanted;
} lead;

typedef struct hunt {
    fw_thin_parts_params given;
    fw_spot spots[BATCH], *list[BATCH];
    lead leads[BATCH];
    size_t listed;
    cube cubes[TOP_LEVEL + 1][BATCH];
    double (*found)[3];
    size_t found_count, found_capacity;
} hunt;

static lead *lead_of(hunt *work, const fw_spot *spot) {
    return &work->leads[spot - work->spots];
}

/** How far the surface is, if the gradient holds all the way. */
static double distance_by_gradient(const fw_spot *spot) {
    return fabs(spot->value) / fmax(fw_vec_length(fw_vec_of_floats(spot->gradient)), 1e-6);
}

static void compare_with_triangles(void *user, size_t task) {
    hunt *work = user;
    for (size_t i = task * SPOTS_PER_TASK; i < FW_MIN((task + 1) * SPOTS_PER_TASK, work->listed);
         i++) {
        const fw_spot *spot = work->list[i];
        double enough = distance_by_gradient(spot) + LEAST_GAIN * work->given.grid->voxel;
        lead_of(work, spot)->wanted =
            !work->given.extracted ||
            fw_triangle_tree_nearest(work->given.extracted, spot->position).distance > enough;
    }
}

/** Keeps in the list only the spots that seem nearer to the surface than to the triangles. */
static void keep_unexplained(hunt *work) {
    fw_parallel_for((work->listed + SPOTS_PER_TASK - 1) / SPOTS_PER_TASK, compare_with_triangles,
                    work);
    size_t kept = 0;
    for (size_t i = 0; i < work->listed; i++) {
        work->list[kept] = work->list[i];
        kept += lead_of(work, work->list[i])->wanted;
    }
    work->listed = kept;
}

static bool search_list(hunt *work, fw_error *error) {
    return work->listed == 0 ||
           fw_probe_search(work->given.probe, (fw_spots){work->list, work->listed}, error);
}

/** Notes the spot's side, and returns whether it has been on both. */
static bool has_crossed(hunt *work, const fw_spot *spot) {
    lead *known = lead_of(work, spot);
    double rounding = fw_probe_tolerance(work->given.probe, spot->position);
    known->was_inside |= spot->value < -rounding;
    known->was_outside |= spot->value > rounding;
    return known->was_inside && known->was_outside;
}

static void step_toward_surface(const hunt *work, fw_spot *spot) {
    double voxel = work->given.grid->voxel;
    double past = OVERSHOOT * voxel + 4 * fw_probe_tolerance(work->given.probe, spot->position);
    double length = fmin(distance_by_gradient(spot) + past, LONGEST_STEP * voxel);
    fw_vec uphill = fw_vec_unit(fw_vec_of_floats(spot->gradient));
    for (int axis = 0; axis < 3; axis++) {
        spot->position[axis] += (spot->value < 0 ? length : -length) * uphill.at[axis];
    }
}

/** Follows the listed spots, whose values are known, and keeps the new points that they reach. */
static bool follow_leads(hunt *work, fw_error *error) {
    keep_unexplained(work);
    for (size_t i = 0; i < work->listed; i++) {
        *lead_of(work, work->list[i]) = (lead){0};
        has_crossed(work, work->list[i]);
    }
    for (int step = 0; step < NEWTON_STEPS && work->listed > 0; step++) {
        for (size_t i = 0; i < work->listed; i++) {
            step_toward_surface(work, work->list[i]);
        }
        double(*found)[3] = fw_grow(work->found, &work->found_capacity,
                                    work->found_count + work->listed, sizeof *found, error);
        work->found = found ? found : work->found;
        if (!found || !search_list(work, error)) {
            return false;
        }
        size_t going = 0;
        for (size_t i = 0; i < work->listed; i++) {
            fw_spot *spot = work->list[i];
            if (has_crossed(work, spot) &&
                distance_by_gradient(spot) < ON_SURFACE * work->given.grid->voxel) {
                memcpy(found[work->found_count++], spot->position, sizeof *found);
            } else {
                work->list[going++] = spot;
            }
        }
        work->listed = going;
    }
    return true;
}

/** Leaves listed the centres of the level's cubes that the surface may enter, and those cubes. */
static bool sift_cubes(hunt *work, int level, size_t count, fw_error *error) {
    const fw_grid *grid = work->given.grid;
    cube *cubes = work->cubes[level];
    double side = 1 << level;
    for (size_t i = 0; i < count; i++) {
        work->list[i] = &work->spots[i];
        for (int axis = 0; axis < 3; axis++) {
            work->spots[i].position[axis] =
                grid->corner[axis] + (cubes[i].first[axis] + side / 2) * grid->voxel;
        }
    }
    work->listed = count;
    if (!search_list(work, error)) {
        return false;
    }
    work->listed = 0;
    for (size_t i = 0; i < count; i++) {
        if (fabs(work->spots[i].value) <= HALF_DIAGONAL * side * grid->voxel) {
            cubes[work->listed] = cubes[i];
            work->list[work->listed++] = &work->spots[i];
        }
    }
    return true;
}

/** Depth first, so that only a batch of each level is in memory. */
static bool descend(hunt *work, int level, size_t count, fw_error *error) {
    if (!sift_cubes(work, level, count, error)) {
        return false;
    }
    if (level == 0) {
        return follow_leads(work, error);
    }
    size_t parents = work->listed;
    size_t children = 0;
    for (size_t i = 0; i < parents; i++) {
        for (int octant = 0; octant < 8; octant++) {
            cube child = work->cubes[level][i];
            bool within = true;
            for (int axis = 0; axis < 3; axis++) {
                child.first[axis] += (octant >> axis & 1) << (level - 1);
                within &= child.first[axis] < work->given.grid->size[axis];
            }
            work->cubes[level - 1][children] = child;
            children += within;
        }
        if (children + 8 > BATCH || i + 1 == parents) {
            if (!descend(work, level - 1, children, error)) {
                return false;
            }
            children = 0;
        }
    }
    return true;
}

static const fw_triangle_tree *tree_of_points(const hunt *work, fw_arena *arena, fw_error *error) {
    fw_mesh mesh = {work->found_count, work->found_count, work->found,
                    .triangles = fw_alloc(work->found_count, sizeof(uint32_t[3]), error)};
    for (uint32_t i = 0; mesh.triangles && i < mesh.triangle_count; i++) {
        mesh.triangles[i][0] = mesh.triangles[i][1] = mesh.triangles[i][2] = i;
    }
    const fw_triangle_tree *tree =
        mesh.triangles ? fw_triangle_tree_create(arena, &mesh, error) : NULL;
    free(mesh.triangles);
    return tree;
}

bool fw_thin_parts_find(const fw_thin_parts_params *params, fw_arena *arena,
                        const fw_triangle_tree **points, fw_error *error) {
    _Static_assert(1 << TOP_LEVEL >= FW_MAX_VOLUME_SIDE, "one cube holds any grid");
    *points = NULL;
    hunt *work = fw_alloc(1, sizeof *work, error);
    if (!work) {
        return false;
    }
    work->given = *params;
    bool done = descend(work, TOP_LEVEL, 1, error);
    if (done && work->found_count > 0) {
        fw_stats_add_count(params->stats, "thin_points", (double)work->found_count);
        *points = tree_of_points(work, arena, error);
        done = *points != NULL;
    }
    free(work->found);
    free(work);
    return done;
}
