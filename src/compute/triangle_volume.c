#include "compute/triangle_volume.h"

#include "base/parallel.h"
#include "compute/brick.h"

#include <math.h>

/** Away from the triangles the winding number is harmonic. If a brick is this many voxels clear of
 *  them, and the number at its centre is this far from a half, it crosses a half nowhere in it. */
#define CLEAR_VOXELS 2.5
#define CLEAR_WINDING 0.4

/** On a buried face the winding number means nothing, and the distance is not zero. So with a skin,
 *  signs are taken this many voxels beside each point, in a direction that no likely face holds. */
static const double beside[3] = {0.0031, 0.0053, 0.0097};
static const double in_place[3] = {0};

static size_t bricks_along(int voxels) {
    return (size_t)(voxels + FW_BRICK_SIDE - 1) / FW_BRICK_SIDE;
}

/** `index` counts voxels, from the centre of the first. */
static double coordinate(const fw_grid *grid, int axis, double index) {
    return grid->corner[axis] + (index + 0.5) * grid->voxel;
}

static float tolerance_in(const fw_grid *grid, const fw_triangle_tree *tree) {
    return (float)(FW_TRIANGLE_VOLUME_TOLERANCE * grid->voxel / tree->unit);
}

static void place_brick(const fw_grid *grid, const fw_triangle_tree *tree, const int first[3],
                        const double shift[3], fw_brick *brick) {
    float ticks[3][FW_BRICK_SIDE];
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < FW_BRICK_SIDE; i++) {
            double world = coordinate(grid, axis, first[axis] + i + shift[axis]);
            ticks[axis][i] = (float)((world - tree->origin[axis]) / tree->unit);
        }
    }
    for (unsigned i = 0; i < FW_BRICK_POINTS; i++) {
        brick->x[i] = ticks[0][i % FW_BRICK_SIDE];
        brick->y[i] = ticks[1][i / FW_BRICK_SIDE % FW_BRICK_SIDE];
        brick->z[i] = ticks[2][i / FW_BRICK_SIDE / FW_BRICK_SIDE];
    }
}

/** A bit for each of the brick's points that is within the tree's bounds. */
static uint64_t points_in_bounds(const fw_triangle_slab *slab, const int first[3]) {
    static const uint64_t first_plane[3] = {0x1111111111111111, 0x000f000f000f000f, 0xffff};
    _Static_assert(FW_BRICK_SIDE == 4, "the planes are those of four points a side");
    const fw_box *bounds = &slab->tree->bounds;
    uint64_t within = UINT64_MAX;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < FW_BRICK_SIDE; i++) {
            double world = coordinate(slab->grid, axis, first[axis] + i);
            if (world < bounds->min[axis] || world > bounds->max[axis]) {
                within &= ~(first_plane[axis] << (i << 2 * axis));
            }
        }
    }
    return within;
}

/** A bit for each of the brick's points that is inside. */
static uint64_t points_inside(const fw_triangle_slab *slab, const int first[3],
                              const float *distances) {
    uint64_t within = points_in_bounds(slab, first);
    if (!within) {
        return 0;
    }
    float clearance = (float)(CLEAR_VOXELS * slab->grid->voxel / slab->tree->unit);
    int crowded = 0;
    for (int i = 0; i < FW_BRICK_POINTS; i++) {
        crowded |= distances[i] < clearance;
    }
    const double *shift = slab->skin ? beside : in_place;
    if (!crowded) {
        double centre[3];
        for (int axis = 0; axis < 3; axis++) {
            centre[axis] =
                coordinate(slab->grid, axis, first[axis] + (FW_BRICK_SIDE - 1) / 2.0 + shift[axis]);
        }
        double winding = fw_triangle_tree_winding(slab->tree, centre);
        if (fabs(winding - 0.5) > CLEAR_WINDING) {
            return winding > 0.5 ? within : 0;
        }
    }
    float windings[FW_BRICK_POINTS];
    fw_brick brick;
    place_brick(slab->grid, slab->tree, first, shift, &brick);
    fw_brick_windings(slab->tree, &brick, windings);
    uint64_t inside = 0;
    for (int i = 0; i < FW_BRICK_POINTS; i++) {
        inside |= (uint64_t)(windings[i] > 0.5f) << i;
    }
    return inside & within;
}

/** Lowers the distances, which are in the space of the slab's own tree, to those of `tree`. */
static void measure_to(const fw_triangle_slab *slab, const fw_triangle_tree *tree,
                       const int first[3], float *distances) {
    fw_brick brick;
    place_brick(slab->grid, tree, first, in_place, &brick);
    float scale = (float)(slab->tree->unit / tree->unit);
    for (int i = 0; i < FW_BRICK_POINTS; i++) {
        distances[i] *= scale;
    }
    fw_brick_distances(tree, &brick, tolerance_in(slab->grid, tree), distances);
    for (int i = 0; i < FW_BRICK_POINTS; i++) {
        distances[i] /= scale;
    }
}

static void fill_brick(const fw_triangle_slab *slab, const int first[3]) {
    const fw_grid *grid = slab->grid;
    float distances[FW_BRICK_POINTS];
    for (int i = 0; i < FW_BRICK_POINTS; i++) {
        distances[i] = INFINITY;
    }
    measure_to(slab, slab->skin ? slab->skin : slab->tree, first, distances);
    uint64_t inside = slab->keep_signs ? 0 : points_inside(slab, first, distances);
    if (slab->more) {
        measure_to(slab, slab->more, first, distances);
    }

    int layer = first[2] - slab->first_z;
    for (int z = 0; z < FW_MIN(FW_BRICK_SIDE, slab->layers - layer); z++) {
        for (int y = 0; y < FW_MIN(FW_BRICK_SIDE, grid->size[1] - first[1]); y++) {
            size_t row = (size_t)(layer + z) * (size_t)grid->size[1] + (size_t)(first[1] + y);
            float *values = slab->values + row * (size_t)grid->size[0] + first[0];
            for (int x = 0; x < FW_MIN(FW_BRICK_SIDE, grid->size[0] - first[0]); x++) {
                int point = (z * FW_BRICK_SIDE + y) * FW_BRICK_SIDE + x;
                float metres = (float)(distances[point] * slab->tree->unit);
                bool negative = slab->keep_signs ? values[x] < 0 : inside >> point & 1;
                values[x] = negative ? -metres : metres;
            }
        }
    }
}

static void fill_row(void *user, size_t index) {
    const fw_triangle_slab *slab = user;
    size_t rows = bricks_along(slab->grid->size[1]);
    int first[3] = {0, (int)(index % rows) * FW_BRICK_SIDE,
                    slab->first_z + (int)(index / rows) * FW_BRICK_SIDE};
    for (; first[0] < slab->grid->size[0]; first[0] += FW_BRICK_SIDE) {
        fill_brick(slab, first);
    }
}

void fw_triangle_slab_fill(const fw_triangle_slab *slab) {
    fw_triangle_slab shared = *slab;
    fw_parallel_for(bricks_along(slab->grid->size[1]) * bricks_along(slab->layers), fill_row,
                    &shared);
}
