/** Frames that fail or are stale, and a state as a field. long_frames.c has the rest. */
#include "app/program.h"
#include "field/blobs_spheres.h"
#include "field/gpu_field.h"
#include "fieldwork/io.h"
#include "particles/simulations.h"

#include <stdio.h>
#include <unistd.h>

static void a_failure_names_its_frame_and_keeps_those_before(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"limit = 100, emit_point{ count = 99, start = 0.2 }",
         "bad.lua:2: emit_point: 99 more would make 101 particles, past the limit of 100"},
        {"glsl_force 'vec3 force(Particle p) { return vec3(sqrt(0.17 - time)); }'",
         "bad.lua:2: glsl_force: it gives NaN or infinity for particle 0"},
    };
    for (size_t i = 0; i < 2; i++) {
        char text[256];
        snprintf(text, sizeof text, "return simulation{ emit_point{ count = 2 },\n%s }",
                 cases[i][0]);
        test_write("bad.lua", text);
        unlink(frame_path("bad", 4));
        test_outcome failed = test_run(&(test_command){
            .words = FIELDWORK("sim", "bad.lua", "--frames", "0:10", "-o", "bad####.csv")});
        assert_int_equal(failed.status, 1);
        assert_contains(failed.err, cases[i][1]);
        assert_contains(failed.err, "frame 5 ");
        assert_true(test_exists(frame_path("bad", 4)) && !test_exists(frame_path("bad", 5)));
    }
}

/** The x of the one particle in a run that keeps its frames in the scratch folder. */
static double cached_x(const char *text) {
    test_write("cached.lua", text);
    test_run_ok(
        FIELDWORK("sim", "cached.lua", "--frames", "1:2", "-o", "cached####.csv", "--cache", "."));
    fw_table *table = test_table_read(frame_path("cached", 1), NULL);
    double x = column_of(table, "x")[0];
    fw_table_destroy(table);
    return x;
}

static void a_cache_is_not_used_once_the_script_or_a_file_of_it_changes(void **state) {
    (void)state;
    assert_near(cached_x("return simulation{ emit_point{ count = 1, position = {1, 0, 0} } }"), 1,
                1e-6);
    assert_near(cached_x("return simulation{ emit_point{ count = 1, position = {2, 0, 0} } }"), 2,
                1e-6);
    const char *modular = "return simulation{ emit_point{ count = 1, position = require 'at' } }";
    test_write("at.lua", "return {3, 0, 0}");
    assert_near(cached_x(modular), 3, 1e-6);
    test_write("at.lua", "return {4, 0, 0}");
    assert_near(cached_x(modular), 4, 1e-6);
}

static void a_states_blobs_have_its_bounds_and_upload(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "return simulation{ blend = 0, emit_point{ count = 2, radius = 0.5 } }", 24);
    fw_error error;
    fw_scene scene;
    assert_ok(fw_script_scene(script, 0, &scene, &error), error);
    assert_near(fw_field_bounds(scene.field).min[0], -0.5, 1e-6);
    assert_near(fw_field_bounds(scene.field).max[2], 0.5, 1e-6);
    // The host has only spheres that enclose them, which an export must not take for them.
    assert_null(fw_blobs_spheres_of(scene.field).spheres);
    fw_gpu_field *uploaded =
        fw_gpu_field_create(test_gpu(), scene.field, &(fw_gpu_field_params){0}, &error);
    assert_ok(uploaded, error);
    fw_gpu_field_destroy(uploaded);
    fw_field_destroy(scene.field);
    close_simulation(script);
}

static const char *notes_of_cached_pair(const char *setting) {
    return test_run_ok(FIELDWORK("sim", "pair.lua", "--frames", "0:2", "-o", "pair####.csv",
                                 "--cache", "deep/cache", "-D", setting))
        .err;
}

static void a_cache_of_other_frames_gets_one_note(void **state) {
    (void)state;
    test_write("pair.lua", "local x = param('x', 1)\n"
                           "local function one() return simulation{\n"
                           "  emit_point{ count = 1, position = {x, 0, 0} } } end\n"
                           "local a, b = one(), one()\n"
                           "return function(t) a:at(t) return b:at(t) end");
    assert_string_equal(notes_of_cached_pair("x=1"), "");
    const char *notes = notes_of_cached_pair("x=2");
    assert_contains(notes, "deep/cache: its frames are of another script");
    assert_string_equal(strchr(notes, '\n'), "\n");
    assert_string_equal(notes_of_cached_pair("x=1"), "");
    test_run_ok(TEST_WORDS("rm", "-r", "deep"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_names_its_frame_and_keeps_those_before),
        cmocka_unit_test(a_cache_of_other_frames_gets_one_note),
        cmocka_unit_test(a_cache_is_not_used_once_the_script_or_a_file_of_it_changes),
        cmocka_unit_test(a_states_blobs_have_its_bounds_and_upload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
