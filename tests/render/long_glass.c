/** Glass with things in it and under it. Each scene compiles shaders of its own. */
#include "data/image.h"
#include "render/pictures.h"
#include "support/testing.h"

#define WATER ":material{ transmission = 1, ior = 1, absorption = {0, 0.5, 2} }"
#define EMBER ":material{ colour = '#000000', ior = 1, emission = 1 }"
#define BALLS(radius) "blobs{ points = points{ position = {{0, 0, 0}}, radius = " #radius " } }"

static void assert_seen_through(const char *parts, const char *mode, double metres) {
    fw_input *input = open_scene("return scene{ %s, mode = '%s', environment = '#000000',"
                                 " camera = { eye = {0, 0, 5}, height = 0.01 } }",
                                 parts, mode);
    fw_image *image = render_scene(input, (fw_render_params){8, 8, 4});
    for (int part = 0; part < 3; part++) {
        double expected = exp(-(double[]){0, 0.5, 2}[part] * metres);
        assert_near(mean_of(image, part), expected, 0.01 * expected);
    }
    fw_image_destroy(image);
    fw_input_destroy(input);
}

static void a_sunken_part_is_seen_through_the_glass_before_it(void **state) {
    (void)state;
    const char *block = "sphere{ radius = 0.25 }" EMBER ", box{ size = 2 }" WATER;
    assert_seen_through(block, "direct", 0.75);
    assert_seen_through(block, "path", 0.75);
    assert_seen_through("box{ size = 2 }" WATER ", " BALLS(0.5) EMBER, "direct", 0.5);
    assert_seen_through(BALLS(1) WATER ", box{ size = 0.5 }" EMBER, "direct", 0.75);
    assert_seen_through("(box{ size = 2 }" WATER " - sphere{ radius = 0.25 }" WATER
                        " + sphere{ radius = 0.25 }" EMBER "):rotate{ axis = 'y', angle = 90 }",
                        "direct", 0.75);
}

static void bare_parts_of_clear_glass_have_no_surface_within_each_other(void **state) {
    (void)state;
    fw_input *input =
        open_scene("return scene{ box{ size = 2, colour = '#ffffff' }, %s, material = 'clear',"
                   " environment = '#ffffff', camera = { eye = {0, 0, 5}, height = 0.5 } }",
                   BALLS(0.5) ":paint('#ff0000')");
    fw_image *image = render_scene(input, (fw_render_params){8, 8, 1});
    assert_near(mean_of(image, 2), 1, 0.01);
    fw_image_destroy(image);
    fw_input_destroy(input);
}

static void the_studios_floor_is_even_under_a_block(void **state) {
    (void)state;
    fw_input *input = open_scene("return scene{ box{ size = {4, 0.5, 4} }:material('glass'),"
                                 " occlusion = 0, sun_size = 1,"
                                 " camera = { eye = {3, 5, 2}, height = 0.3 } }");
    fw_image *image = render_scene(input, (fw_render_params){16, 16, 1});
    double mean = mean_of(image, 1);
    assert_true(mean > 0.1);
    for (size_t at = 0; at < fw_image_pixel_count(image); at++) {
        assert_near(image->pixels[3 * at + 1], mean, 0.02 * mean);
    }
    fw_image_destroy(image);
    fw_input_destroy(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sunken_part_is_seen_through_the_glass_before_it),
        cmocka_unit_test(bare_parts_of_clear_glass_have_no_surface_within_each_other),
        cmocka_unit_test(the_studios_floor_is_even_under_a_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
