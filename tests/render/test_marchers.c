/** The fragment marcher, whose samples the host adds up, beside the compute one. `tools/test
 * --long` also runs the other tests of pictures on the one that the driver does not choose. */
#include "render/pictures.h"
#include "support/testing.h"

enum {
    /** Neither is a whole number of work groups. */
    WIDTH = 45,
    HEIGHT = 27,
};

static void render_with(fw_marcher marcher, const fw_input *input,
                        fw_image *images[FW_PASS_COUNT]) {
    fw_error error;
    fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.debug = true, .marcher = marcher}, &error);
    assert_ok(gpu, error);
    fw_renderer *renderer = fw_renderer_create(gpu, fw_input_field(input), &error);
    fw_pass passes[FW_PASS_COUNT];
    for (fw_pass pass = 0; pass < FW_PASS_COUNT; pass++) {
        passes[pass] = pass;
    }
    const fw_render_params params = {.width = WIDTH,
                                     .height = HEIGHT,
                                     .samples = 3,
                                     .for_display = true,
                                     .camera = {.eye = {0, 0, 5}}};
    assert_ok(renderer && fw_renderer_render_passes(renderer, &params, passes, FW_PASS_COUNT,
                                                    images, &error),
              error);
    fw_renderer_destroy(renderer);
    fw_gpu_destroy(gpu);
}

static void both_marchers_agree_in_every_pass_of_a_lit_ball(void **state) {
    (void)state;
    fw_input *input = open_scene("return sphere{ radius = 1 }");
    fw_image *fragment[FW_PASS_COUNT];
    fw_image *compute[FW_PASS_COUNT];
    render_with(FW_MARCHER_FRAGMENT, input, fragment);
    render_with(FW_MARCHER_COMPUTE, input, compute);
    assert_near(compute[FW_PASS_DEPTH]->pixels[WIDTH * HEIGHT / 2], 4, 5e-3);
    for (fw_pass pass = 0; pass < FW_PASS_COUNT; pass++) {
        for (int i = 0; i < WIDTH * HEIGHT * compute[pass]->channels; i++) {
            float a = fragment[pass]->pixels[i];
            float b = compute[pass]->pixels[i];
            assert_that(a == b || fabsf(a - b) < 2e-3F, "%s, value %d: %g and %g",
                        fw_pass_names[pass], i, a, b);
        }
        fw_image_destroy(fragment[pass]);
        fw_image_destroy(compute[pass]);
    }
    fw_input_destroy(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_marchers_agree_in_every_pass_of_a_lit_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
