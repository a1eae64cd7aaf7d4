/** The scenes in assets/scenes. long_examples.c draws each of them. */
#include "base/memory.h"
#include "script/scripts.h"
#include "support/process.h"

#include <glob.h>
#include <stdio.h>

#define SCENES FW_SOURCE_DIR "/assets/scenes/"

static fw_script *open_example(const char *path, const char *setting, double time,
                               fw_scene *scene) {
    test_notes heard = {0};
    fw_error error = {0};
    fw_script *script = fw_script_open(
        path, &(fw_script_params){.settings = TEST_WORDS(setting), .notes = test_listen(&heard)},
        &error);
    assert_that(script && fw_script_scene(script, time, scene, &error), "%s (with %s)",
                error.message, setting ? setting : "no setting");
    assert_string_equal(heard.text, "");
    return script;
}

static void assert_runs_with(const char *path, const char *name, const fw_value *value) {
    char setting[256];
    int length = snprintf(setting, sizeof setting, "%s=", name);
    fw_value_format(value, setting + length, sizeof setting - (size_t)length);
    fw_scene scene;
    fw_script_destroy(open_example(path, setting, 2.3, &scene));
    fw_field_destroy(scene.field);
}

static void each_runs_at_the_ends_of_its_ranges_and_with_every_choice(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(SCENES "*.lua", 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 12);
    for (char **path = found.gl_pathv; *path; path++) {
        assert_contains(test_read(FW_SOURCE_DIR "/docs/scripts.md", NULL), strrchr(*path, '/') + 1);
        fw_scene scene;
        fw_script *script = open_example(*path, NULL, 0, &scene);
        fw_field_destroy(scene.field);
        fw_value value;
        const fw_param *param = NULL;
        for (size_t i = 0; (param = fw_script_param(script, i, &value)) != fw_look_params(); i++) {
            bool numeric = param->type == FW_TYPE_NUMBER || param->type == FW_TYPE_INTEGER;
            for (int end = 0; (numeric || param->type == FW_TYPE_BOOLEAN) && end < 2; end++) {
                value.number = !numeric ? end : end ? param->max : param->min;
                assert_runs_with(*path, param->name, &value);
            }
            for (const char *const *choice = param->choices; choice && *choice; choice++) {
                value.text = *choice;
                assert_runs_with(*path, param->name, &value);
            }
        }
        fw_script_destroy(script);
    }
    globfree(&found);
}

static void a_new_parameter_or_time_changes_the_picture_and_compiles_nothing(void **state) {
    (void)state;
    const struct {
        const char *setting;
        double time;
    } runs[] = {{"blend=24", 0}, {"blend=50", 0}, {"blend=50", 7}, {"refraction=0.9", 7}};
    double last_sum = 0;
    for (size_t i = 0; i < FW_COUNT_OF(runs); i++) {
        fw_scene scene;
        fw_script_destroy(
            open_example(SCENES "metaballs.lua", runs[i].setting, runs[i].time, &scene));
        fw_error error;
        fw_stats *stats = fw_stats_create(&error);
        fw_renderer *renderer = fw_renderer_create(test_gpu(), scene.field, &error);
        assert_ok(renderer, error);
        const fw_render_params params = {
            16, 16, 1, .camera = scene.camera, .look = &scene.look, .stats = stats};
        fw_image *image = fw_renderer_render(renderer, &params, &error);
        assert_ok(image, error);
        double sum = 0;
        for (int at = 0; at < 16 * 16 * 3; at++) {
            sum += image->pixels[at];
        }
        assert_true(fabs(sum - last_sum) > 0.1);
        assert_int_equal(fw_stats_count(stats, "programs_compiled") > 0, i == 0);
        last_sum = sum;
        fw_image_destroy(image);
        fw_renderer_destroy(renderer);
        fw_stats_destroy(stats);
        fw_field_destroy(scene.field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_runs_at_the_ends_of_its_ranges_and_with_every_choice),
        cmocka_unit_test(a_new_parameter_or_time_changes_the_picture_and_compiles_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
