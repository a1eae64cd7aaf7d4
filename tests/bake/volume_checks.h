/** Baking whole volumes in tests. */
#ifndef FW_TESTS_VOLUME_CHECKS_H
#define FW_TESTS_VOLUME_CHECKS_H

#include "data/volume.h"
#include "field/mesh_reference.h"
#include "fieldwork/bake.h"

fw_grid baked_grid(const fw_field *field, int size, const fw_box *bounds);

/** The caller destroys the result. */
fw_volume *baked_volume(const fw_field *field, fw_volume_params params);

void voxel_centre(const fw_grid *grid, size_t index, double centre[3]);

/** Bakes a field, and checks about `most` voxels against a mesh, to 0.05 of a voxel. Returns the
 *  share of them that are inside. */
double check_bake_against_mesh(const fw_field *field, fw_grid grid, const fw_mesh *truth,
                               size_t most);
double check_raw_bake_against_mesh(const fw_field *field, fw_grid grid, const fw_mesh *truth,
                                   size_t most);

#endif
