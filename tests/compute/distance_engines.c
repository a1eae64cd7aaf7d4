#include "compute/distance_engines.h"

#include "base/memory.h"
#include "support/testing.h"

size_t grid_texels(const fw_distance_grid *grid) {
    size_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        count *= (size_t)FW_MAX(grid->size[axis], 1);
    }
    return count;
}

float *transformed(const fw_distance_grid *grid, fw_distance_engine engine) {
    fw_error error;
    fw_distance_grid copy = *grid;
    copy.engine = engine;
    copy.squares = fw_alloc(grid_texels(grid), sizeof(float), &error);
    assert_ok(copy.squares, error);
    memcpy(copy.squares, grid->squares, grid_texels(grid) * sizeof(float));
    assert_ok(fw_distance_transform(test_gpu(), &copy, &error), error);
    return copy.squares;
}

void assert_same_square(double got, double expected, size_t texel) {
    assert_that(got == expected || fabs(got - expected) <= 1e-6 * fmin(got, expected),
                "texel %zu is %.9g, not %.9g", texel, got, expected);
}

void assert_engines_agree(const fw_distance_grid *grid) {
    float *by_shader = transformed(grid, FW_DISTANCE_SHADER);
    float *by_threads = transformed(grid, FW_DISTANCE_THREADS);
    for (size_t i = 0; i < grid_texels(grid); i++) {
        assert_same_square(by_shader[i], by_threads[i], i);
    }
    free(by_shader);
    free(by_threads);
}
