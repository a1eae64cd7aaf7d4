#include "bake/relief_reference.h"
#include "compute/distance_engines.h"
#include "compute/gpu_grid.h"
#include "support/testing.h"

static void try_size(int width, int height, relief_content content, bool wrap) {
    fw_image *values = relief_input(width, height, content, 1);
    assert_relief_is_exact(values, &(fw_relief_params){.ratio = 0.3, .wrap = wrap}, 12);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        values->pixels[i] = powf((1 - values->pixels[i]) * (float)(width + height), 2);
    }
    fw_distance_grid grid = {.squares = values->pixels, .size = {width, height}, .wrap = wrap};
    assert_engines_agree(&grid);
    fw_image_destroy(values);
}

static void the_longest_sides_are_exact(void **state) {
    (void)state;
    try_size(FW_MAX_IMAGE_SIDE, 3, RELIEF_HILLS, false);
    try_size(3, FW_MAX_IMAGE_SIDE, RELIEF_SPIKES, true);
    // Longer lines than these never go to the shader.
    try_size(FW_MAX_GPU_LINE, 3, RELIEF_HILLS, false);
    try_size(3, FW_MAX_GPU_LINE, RELIEF_SPIKES, true);
}

static void an_image_past_the_texture_and_storage_limits_is_exact(void **state) {
    (void)state;
    try_size(17000, 2100, RELIEF_HILLS, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_sides_are_exact),
        cmocka_unit_test(an_image_past_the_texture_and_storage_limits_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
