/** Volumes, inside the library. */
#ifndef FW_DATA_VOLUME_H
#define FW_DATA_VOLUME_H

#include "fieldwork/volume.h"

static inline size_t fw_grid_layer_size(const fw_grid *grid) {
    return (size_t)grid->size[0] * (size_t)grid->size[1];
}

static inline size_t fw_grid_voxel_count(const fw_grid *grid) {
    return fw_grid_layer_size(grid) * (size_t)grid->size[2];
}

static inline size_t fw_grid_index(const fw_grid *grid, int x, int y, int z) {
    return ((size_t)z * (size_t)grid->size[1] + (size_t)y) * (size_t)grid->size[0] + (size_t)x;
}

/** Whether the sides are within the limits, and the corner and the voxel make a finite box. */
bool fw_grid_check(const fw_grid *grid, fw_error *error);

fw_box fw_grid_box(const fw_grid *grid);

bool fw_volume_check_finite(const fw_volume *volume, fw_error *error);

/** Gives each infinite voxel its distance from the surface that the finite ones describe. With
 *  `lower_all`, each voxel falls to the least of any other's size plus the way there. Signs stay.
 */
bool fw_volume_spread(fw_volume *volume, bool lower_all, fw_error *error);

#endif
