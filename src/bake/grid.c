/** Where a baked volume's voxels lie. */
#include "fieldwork/bake.h"

#include "base/error.h"
#include "base/memory.h"
#include "data/mesh_measure.h"

#include <math.h>

/** A side that is a whole number of voxels, but for rounding, gains no further one. */
#define SIDE_ROUNDING 1e-6

static bool check_bounds(const fw_box *bounds, fw_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        double side = bounds->max[axis] - bounds->min[axis];
        if (!(side > 0 && isfinite(side))) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "the bounds run from %g to %g in %c; give the lower corner, then the "
                           "upper one",
                           bounds->min[axis], bounds->max[axis], "xyz"[axis]);
        }
    }
    return true;
}

bool fw_bake_grid(const fw_field *field, int size, const fw_box *bounds, fw_grid *grid,
                  fw_error *error) {
    size = size ? size : FW_DEFAULT_VOLUME_SIZE;
    int padding = bounds ? 0 : 2 * FW_VOLUME_PADDING;
    if (size <= padding || size > FW_MAX_VOLUME_SIDE) {
        return fw_fail(error, FW_ERROR_USAGE, "the size is %d; give from %d to %d voxels%s", size,
                       padding + 1, FW_MAX_VOLUME_SIDE,
                       size > 0 && size <= padding ? ", or give bounds, which are not padded" : "");
    }
    if (bounds && !check_bounds(bounds, error)) {
        return false;
    }
    fw_box box = bounds ? *bounds : fw_field_subject(field);
    grid->voxel = fw_box_longest_side(&box) / (size - padding);
    if (!isnormal(grid->voxel)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "there is nothing to bake, as the bounds have no size; give larger ones");
    }
    for (int axis = 0; axis < 3; axis++) {
        double voxels = ceil((box.max[axis] - box.min[axis]) / grid->voxel - SIDE_ROUNDING);
        grid->size[axis] = FW_MAX((int)voxels + padding, 1);
        grid->corner[axis] = (box.min[axis] + box.max[axis] - grid->size[axis] * grid->voxel) / 2;
    }
    return true;
}
