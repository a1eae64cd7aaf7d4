/** Each scene in assets/scenes, drawn at two moments. */
#include "fieldwork/input.h"
#include "support/testing.h"

#include <glob.h>

static void assert_draws(const char *path, fw_input *input, fw_renderer *renderer, bool first) {
    fw_error error;
    fw_stats *stats = fw_stats_create(&error);
    const fw_render_params params = {
        160,           90, 1, .camera = *fw_input_camera(input), .look = fw_input_look(input),
        .stats = stats};
    fw_image *image = fw_renderer_render(renderer, &params, &error);
    assert_ok(image, error);
    assert_that(fw_stats_count(stats, "hits") > 0.08 * 160 * 90, "%s shows little", path);
    assert_that(fw_stats_count(stats, "rays_out_of_steps") == 0, "%s runs out of steps", path);
    assert_that(first || fw_stats_count(stats, "programs_compiled") == 0, "%s compiles again",
                path);
    fw_image_destroy(image);
    fw_stats_destroy(stats);
}

static void each_fills_its_picture_and_compiles_once(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(FW_SOURCE_DIR "/assets/scenes/*.lua", 0, NULL, &found), 0);
    for (char **path = found.gl_pathv; *path; path++) {
        fw_error error;
        fw_input *input = fw_input_open(*path, NULL, &error);
        assert_ok(input, error);
        fw_renderer *renderer = fw_renderer_create(test_gpu(), fw_input_field(input), &error);
        assert_ok(renderer, error);
        assert_draws(*path, input, renderer, true);
        assert_ok(fw_input_set_time(input, 1.7, &error), error);
        fw_renderer_set_field(renderer, fw_input_field(input));
        assert_draws(*path, input, renderer, false);
        fw_renderer_destroy(renderer);
        fw_input_destroy(input);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fills_its_picture_and_compiles_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
