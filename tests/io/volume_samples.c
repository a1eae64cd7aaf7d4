#include "io/volume_samples.h"

#include "support/process.h"

#include <limits.h>
#include <stdio.h>

const char *const volume_extensions[] = {".npy", ".nrrd", ".vdb", ".ktx2", ".dds",
                                         ".exr", ".png",  ".vf",  NULL};

double lopsided_distance(const double p[3]) {
    return fmin(hypot(hypot(p[0] - 2.5, p[1] + 0.6), p[2] - 6.3) - 1.05,
                hypot(hypot(p[0] - 5.4, p[1] - 0.6), p[2] - 7.1) - 0.55);
}

fw_volume *sampled_volume(fw_grid grid, double (*distance)(const double p[3])) {
    fw_error error;
    fw_volume *volume = fw_volume_create(&grid, &error);
    assert_ok(volume, error);
    for (int z = 0; z < grid.size[2]; z++) {
        for (int y = 0; y < grid.size[1]; y++) {
            for (int x = 0; x < grid.size[0]; x++) {
                const double p[] = {grid.corner[0] + (x + 0.5) * grid.voxel,
                                    grid.corner[1] + (y + 0.5) * grid.voxel,
                                    grid.corner[2] + (z + 0.5) * grid.voxel};
                volume->values[fw_grid_index(&grid, x, y, z)] = (float)distance(p);
            }
        }
    }
    return volume;
}

fw_volume *lopsided_volume(int detail) {
    return sampled_volume(
        (fw_grid){{11 * detail, 7 * detail, 6 * detail}, {1, -2, 5}, 0.5 / detail},
        lopsided_distance);
}

const char *write_volume(const fw_volume *volume, const char *stem, const char *extension,
                         fw_volume_write_params params) {
    char name[NAME_MAX];
    snprintf(name, sizeof name, "%s%s", stem, extension);
    const char *path = test_path(name);
    fw_error error;
    assert_ok(fw_volume_write(volume, path, &params, &error), error);
    return path;
}

const char *sidecar_of(const char *path) {
    char name[NAME_MAX];
    snprintf(name, sizeof name, "%s" FW_SIDECAR_SUFFIX, strrchr(path, '/') + 1);
    return test_path(name);
}

void assert_volume_file(const char *path, const fw_volume *expected, double tolerance) {
    fw_error error;
    fw_volume *volume = fw_volume_read(path, NULL, &error);
    assert_ok(volume, error);
    const fw_grid *grid = &expected->grid;
    assert_memory_equal(volume->grid.size, grid->size, sizeof grid->size);
    assert_near(volume->grid.voxel, grid->voxel, 1e-12);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(volume->grid.corner[axis], grid->corner[axis], 1e-12);
    }
    for (size_t i = 0; i < fw_grid_voxel_count(grid); i++) {
        double off = fabs((double)volume->values[i] - expected->values[i]) / grid->voxel;
        assert_that(off <= tolerance, "%s: value %zu is out by %g voxels", path, i, off);
    }
    fw_volume_destroy(volume);
}

const char *run_volume_peer(const char *action, const char *path) {
    const char *script = FW_SOURCE_DIR "/tests/io/volume_peers.py";
    return test_run_ok(TEST_WORDS("/usr/bin/python3", script, action, path)).out;
}
