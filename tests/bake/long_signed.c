#include "bake/signed_reference.h"
#include "data/image.h"
#include "support/testing.h"

static void a_huge_mask_with_far_apart_texels_is_exact(void **state) {
    (void)state;
    fw_image *mask = random_mask(16384, 16384, 0, 0);
    uint64_t seed = 1;
    for (int i = 0; i < 5; i++) {
        mask->pixels[(size_t)test_random(&seed, 0, (double)fw_image_pixel_count(mask))] = 1;
    }
    assert_signed_is_exact(mask, false, 12);
    fw_image_destroy(mask);
}

static void the_longest_sides_and_a_tile_past_the_texture_limit_are_exact(void **state) {
    (void)state;
    const int sizes[][2] = {{FW_MAX_IMAGE_SIDE, 3}, {3, FW_MAX_IMAGE_SIDE}, {17000, 900}};
    for (unsigned i = 0; i < 3; i++) {
        fw_image *mask = random_mask(sizes[i][0], sizes[i][1], 1 - 2e-6, i);
        assert_signed_is_exact(mask, i > 0, 40);
        fw_image_destroy(mask);
    }
}

static void a_huge_anti_aliased_disc_is_right_at_every_texel(void **state) {
    (void)state;
    const double disc[] = {3000.3, 2500.6, 2400.2};
    fw_image *mask = covered_mask(6000, 5000, disc_distance, disc);
    fw_image *field = bake_signed(mask, NULL);
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            assert_near(*fw_image_at(field, x, y), disc_distance(disc, x, y), 0.025);
        }
    }
    fw_image_destroy(field);
    fw_image_destroy(mask);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_mask_with_far_apart_texels_is_exact),
        cmocka_unit_test(the_longest_sides_and_a_tile_past_the_texture_limit_are_exact),
        cmocka_unit_test(a_huge_anti_aliased_disc_is_right_at_every_texel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
