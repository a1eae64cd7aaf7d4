#include "bake/relief_reference.h"
#include "base/memory.h"
#include "fieldwork/io.h"
#include "support/testing.h"

static void try_size(int width, int height, int samples) {
    static const double ratios[] = {1e-9, 1e-4, 0.03, 0.4, 7, 1e3, 1e9};
    for (int content = 0; content < RELIEF_CONTENTS; content++) {
        fw_image *values = relief_input(width, height, (relief_content)content, (uint64_t)width);
        for (size_t i = 0; i < 2 * FW_COUNT_OF(ratios); i++) {
            fw_relief_params params = {.ratio = ratios[i / 2], .wrap = i % 2, .depth = i % 3 == 1};
            assert_relief_is_exact(values, &params, samples);
        }
        fw_image_destroy(values);
    }
}

static void small_images_match_brute_force_at_every_texel(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1}, {2, 1}, {1, 2}, {2, 2}, {1, 40}, {37, 23}, {16, 33}};
    for (size_t i = 0; i < FW_COUNT_OF(sizes); i++) {
        try_size(sizes[i][0], sizes[i][1], 1000);
    }
}

static void strips_past_the_texture_limit_match_brute_force(void **state) {
    (void)state;
    try_size(65536, 2, 12);
    try_size(2, 65536, 12);
}

static void a_real_terrain_matches_brute_force(void **state) {
    (void)state;
    fw_error error;
    fw_heightmap *map = fw_heightmap_read(test_data("terrain/fuji.png"), NULL, &error);
    assert_ok(map, error);
    fw_image *values = fw_heightmap_values(map, &error);
    assert_ok(values, error);
    assert_relief_is_exact(values, &(fw_relief_params){.ratio = 0.1}, 100);
    assert_relief_is_exact(values, &(fw_relief_params){.ratio = 0.5, .wrap = true}, 100);
    fw_image_destroy(values);
    fw_heightmap_destroy(map);
}

static void by_default_white_is_high_and_the_ratio_is_a_tenth(void **state) {
    (void)state;
    float pixels[100] = {1};
    fw_error error;
    fw_image *baked = fw_bake_relief(test_gpu(), &(fw_image){100, 1, 1, pixels}, NULL, &error);
    assert_ok(baked, error);
    for (int x = 0; x < 100; x++) {
        assert_near(baked->pixels[x], fmin(x / 10.0, 1), 1e-6);
    }
    fw_image_destroy(baked);
}

static void what_cannot_be_baked_is_refused(void **state) {
    (void)state;
    float pixels[] = {NAN, INFINITY};
    fw_error error;
    assert_null(fw_bake_relief(test_gpu(), &(fw_image){2, 1, 1, pixels}, NULL, &error));
    assert_contains(error.message, "no texel has a value");
    assert_null(fw_bake_relief(test_gpu(), &(fw_image){1, 1, 2, pixels}, NULL, &error));
    assert_contains(error.message, "2 channels");
    const double ratios[] = {-1, NAN, INFINITY, 1e-30};
    for (size_t i = 0; i < FW_COUNT_OF(ratios); i++) {
        fw_relief_params params = {.ratio = ratios[i]};
        assert_null(fw_bake_relief(test_gpu(), &(fw_image){2, 1, 1, pixels}, &params, &error));
        assert_int_equal(error.status, FW_ERROR_USAGE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_images_match_brute_force_at_every_texel),
        cmocka_unit_test(strips_past_the_texture_limit_match_brute_force),
        cmocka_unit_test(a_real_terrain_matches_brute_force),
        cmocka_unit_test(by_default_white_is_high_and_the_ratio_is_a_tenth),
        cmocka_unit_test(what_cannot_be_baked_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
