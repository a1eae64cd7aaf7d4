#include "bake/volume_checks.h"

fw_grid baked_grid(const fw_field *field, int size, const fw_box *bounds) {
    fw_grid grid;
    fw_error error;
    assert_ok(fw_bake_grid(field, size, bounds, &grid, &error), error);
    return grid;
}

fw_volume *baked_volume(const fw_field *field, fw_volume_params params) {
    fw_error error;
    fw_volume *volume = fw_volume_create(&params.grid, &error);
    assert_ok(volume, error);
    assert_ok(fw_bake_volume(test_gpu(), field, &params, fw_volume_sink(volume), &error), error);
    return volume;
}

void voxel_centre(const fw_grid *grid, size_t index, double centre[3]) {
    for (int axis = 0; axis < 3; axis++) {
        size_t side = (size_t)grid->size[axis];
        centre[axis] = grid->corner[axis] + ((double)(index % side) + 0.5) * grid->voxel;
        index /= side;
    }
}

static double check_bake(const fw_field *field, fw_volume_params params, const fw_mesh *truth,
                         size_t most) {
    const fw_grid grid = params.grid;
    fw_volume *volume = baked_volume(field, params);
    size_t voxels = fw_grid_voxel_count(&grid);
    size_t count = voxels < most ? voxels : most;
    uint64_t seed = 1;
    double inside = 0;
    for (size_t i = 0; i < count; i++) {
        size_t index = count == voxels ? i : (size_t)test_random(&seed, 0, (double)voxels);
        double centre[3];
        voxel_centre(&grid, index, centre);
        inside += mesh_reference_check(truth, centre, volume->values[index], 0.05 * grid.voxel);
    }
    fw_volume_destroy(volume);
    return inside / (double)count;
}

double check_bake_against_mesh(const fw_field *field, fw_grid grid, const fw_mesh *truth,
                               size_t most) {
    return check_bake(field, (fw_volume_params){.grid = grid}, truth, most);
}

double check_raw_bake_against_mesh(const fw_field *field, fw_grid grid, const fw_mesh *truth,
                                   size_t most) {
    return check_bake(field, (fw_volume_params){.grid = grid, .raw = true}, truth, most);
}
