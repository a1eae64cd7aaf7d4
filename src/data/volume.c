#include "data/volume.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/** In metres. Distances in such a box, and across one of its voxels, are ordinary floats. */
#define MIN_VOXEL 1e-20
#define MAX_COORDINATE 1e20

static bool check_sides(const fw_grid *grid, fw_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        if (grid->size[axis] < 1 || grid->size[axis] > FW_MAX_VOLUME_SIDE) {
            return fw_fail(error, FW_ERROR_INPUT, "a side has %d voxels; give from 1 to %d",
                           grid->size[axis], FW_MAX_VOLUME_SIDE);
        }
    }
    return true;
}

fw_box fw_grid_box(const fw_grid *grid) {
    fw_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = grid->corner[axis];
        box.max[axis] = grid->corner[axis] + grid->size[axis] * grid->voxel;
    }
    return box;
}

bool fw_grid_check(const fw_grid *grid, fw_error *error) {
    if (!check_sides(grid, error)) {
        return false;
    }
    fw_box box = fw_grid_box(grid);
    for (int axis = 0; axis < 3; axis++) {
        if (!(grid->voxel >= MIN_VOXEL && box.min[axis] >= -MAX_COORDINATE &&
              box.max[axis] <= MAX_COORDINATE && box.min[axis] < box.max[axis])) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "its voxels of %g run from %g to %g; give them a size of at least %g, "
                           "within %g of the origin",
                           grid->voxel, box.min[axis], box.max[axis], MIN_VOXEL, MAX_COORDINATE);
        }
    }
    return true;
}

int fw_grid_longest_side(const fw_grid *grid) {
    return FW_MAX(grid->size[0], FW_MAX(grid->size[1], grid->size[2]));
}

fw_volume *fw_volume_create(const fw_grid *grid, fw_error *error) {
    if (!check_sides(grid, error)) {
        return NULL;
    }
    fw_volume *volume = fw_alloc(1, sizeof *volume, error);
    float *values = fw_alloc(fw_grid_voxel_count(grid), sizeof *values, error);
    if (!volume || !values) {
        free(volume);
        free(values);
        return NULL;
    }
    *volume = (fw_volume){*grid, values};
    return volume;
}

void fw_volume_destroy(fw_volume *volume) {
    if (volume) {
        free(volume->values);
        free(volume);
    }
}

bool fw_volume_check_finite(const fw_volume *volume, fw_error *error) {
    const fw_grid *grid = &volume->grid;
    for (size_t i = 0; i < fw_grid_voxel_count(grid); i++) {
        if (!isfinite(volume->values[i])) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "voxel %zu,%zu,%zu is %g; give every voxel a finite distance",
                           i % (size_t)grid->size[0],
                           i % fw_grid_layer_size(grid) / (size_t)grid->size[0],
                           i / fw_grid_layer_size(grid), volume->values[i]);
        }
    }
    return true;
}

static bool copy_slab(void *user, int first_z, int layers, const float *values, fw_error *error) {
    (void)error;
    fw_volume *volume = user;
    size_t layer = fw_grid_layer_size(&volume->grid);
    memcpy(volume->values + (size_t)first_z * layer, values,
           (size_t)layers * layer * sizeof *values);
    return true;
}

fw_slab_sink fw_volume_sink(fw_volume *volume) {
    return (fw_slab_sink){copy_slab, volume};
}
