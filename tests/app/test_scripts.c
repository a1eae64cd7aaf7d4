/** Scripts through the program: time, frames, cameras and presets. */
#include "app/program.h"
#include "base/memory.h"

#include <jansson.h>
#include <stdio.h>
#include <unistd.h>

#define DEPTH "--pass", "depth", "--size", "9x9"
#define FRONT "--camera", "0,0,10,0,0,0"

static int write_scripts(void **state) {
    test_write("grow.lua",
               "local r = param('r', 1, { min = 0.5, max = 4, help = 'At first.' })\n"
               "return function(t)\n"
               "  return smooth_union{ blend = 0.1, sphere(r + t), box{ center = {40, t, 0} } }\n"
               "end\n");
    test_write("dolly.lua",
               "return function(t)\n"
               "  return scene{ sphere{}, camera = { eye = {0, 0, 5 + t}, fov = 10 } }\n"
               "end\n");
    return write_inputs(state);
}

static float depth_at(const char *name, int x) {
    fw_image *image = read_image(name);
    float depth = pixel_at(image, x, 4, 0);
    fw_image_destroy(image);
    return depth;
}

static double count_of(const char *name) {
    json_t *stats = json_load_file(test_path("stats.json"), 0, NULL);
    json_t *count = json_object_get(json_object_get(stats, "counts"), name);
    assert_non_null(count);
    double number = json_number_value(count);
    json_decref(stats);
    return number;
}

static void each_frame_is_the_script_at_its_time_and_none_compiles_again(void **state) {
    (void)state;
    test_run_ok(FIELDWORK("render", "grow.lua", "-o", "one.exr", DEPTH, FRONT, "--time", "1.5",
                          "-D", "r=2", "--stats", "stats.json"));
    assert_near(depth_at("one.exr", 4), 6.5, 1e-3);
    double programs = count_of("programs_compiled");
    assert_true(programs > 0);

    test_run_ok(FIELDWORK("render", "grow.lua", "-o", "f_###.exr", DEPTH, FRONT, "--frames", "2:5",
                          "--fps", "2", "--stats", "stats.json"));
    assert_near(depth_at("f_002.exr", 4), 8, 1e-3);
    assert_near(depth_at("f_003.exr", 4), 7.5, 1e-3);
    assert_near(depth_at("f_004.exr", 4), 7, 1e-3);
    assert_int_not_equal(access(test_path("f_005.exr"), F_OK), 0);
    assert_near(count_of("frames"), 3, 0);
    assert_near(count_of("programs_compiled"), programs, 0);
}

static void options_win_over_the_scripts_camera(void **state) {
    (void)state;
    test_run_ok(
        FIELDWORK("render", "dolly.lua", "-o", "d_##.exr", DEPTH, "--frames", "0:2", "--fps", "1"));
    assert_near(depth_at("d_00.exr", 4), 4, 1e-3);
    assert_near(depth_at("d_01.exr", 4), 5, 1e-3);
    assert_true(isfinite(depth_at("d_01.exr", 0)));
    test_run_ok(FIELDWORK("render", "dolly.lua", "-o", "d.exr", DEPTH, FRONT, "--fov", "40"));
    assert_near(depth_at("d.exr", 4), 9, 1e-3);
    assert_true(isinf(depth_at("d.exr", 0)));
}

static void a_camera_that_is_not_given_stands_still_and_sees_every_frame(void **state) {
    (void)state;
    test_write("slide.lua", "return function(t) return sphere{ center = {8 * t, 0, 0} } end");
    test_run_ok(FIELDWORK("render", "slide.lua", "-o", "s_##.exr", "--pass", "depth", "--size",
                          "64x32", "--frames", "0:2", "--fps", "1"));
    for (int frame = 0; frame < 2; frame++) {
        fw_image *image = read_image(frame ? "s_01.exr" : "s_00.exr");
        int hits[2] = {0};
        for (int i = 0; i < 64 * 32; i++) {
            hits[i % 64 >= 32] += isfinite(image->pixels[i]) != 0;
        }
        fw_image_destroy(image);
        assert_true(hits[frame] > 10 && hits[!frame] == 0);
    }
}

static void query_and_info_take_a_script_and_a_time(void **state) {
    (void)state;
    test_write("at.csv", "x,y,z\n0,0,8\n");
    const char *out = test_run_ok(FIELDWORK("query", "grow.lua", "--points", "at.csv", "--op",
                                            "project", "--time", "2", "-o", "-"))
                          .out;
    char *at = strchr(out, '\n');
    const double expected[] = {0, 0, 3, 5};
    for (size_t i = 0; i < FW_COUNT_OF(expected); i++) {
        double number = strtod(at + 1, &at);
        assert_near(number, expected[i], 1e-3);
    }
    out = test_run_ok(FIELDWORK("info", "grow.lua", "-D", "r=3", "-D", "shadow=7")).out;
    assert_contains(out, "a moving scene of 3 nodes");
    assert_contains(out, "= 3                At first. [0.5 to 4]");
    assert_contains(out, "shadow               = 7 ");
}

static void mistakes_are_refused_in_one_line(void **state) {
    (void)state;
    test_write("hill.lua", "return heightmap{ file = 'ramp.png' }");
    test_write("shrink.lua", "return function(t)\n return sphere(1 - t)\nend");
    const struct {
        const char *const *words;
        int status;
        const char *message;
    } cases[] = {
        {FIELDWORK("render", "grow.lua", "-o", "a.png", "--frames", "0:2"), 2, "put #### in it"},
        {FIELDWORK("render", "grow.lua", "-o", "##.png", "--frames", "2:2"), 2, "B above A"},
        {FIELDWORK("render", "grow.lua", "-o", "##.png", "--frames", "0:2", "--time", "1"), 2,
         "give one"},
        {FIELDWORK("render", "grow.lua", "-o", "a.png", "-D", "shadw=2"), 2,
         "did you mean \"shadow\"?"},
        {FIELDWORK("render", "hill.lua", "-o", "./ramp.png"), 2, "it is also an input"},
        {FIELDWORK("render", "absent.lua", "-o", "a.png"), 1, "absent.lua: cannot read it"},
        {FIELDWORK("render", "shrink.lua", "-o", "##.exr", DEPTH, FRONT, "--frames", "23:25"), 1,
         "(at frame 24)"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        assert_refused(&(test_command){.words = cases[i].words}, cases[i].status, cases[i].message);
    }
    test_write("talk.lua", "print('before')\nerror('after')");
    assert_string_equal(test_run(&(test_command){.words = FIELDWORK("info", "talk.lua")}).err,
                        "before\ntalk.lua:2: after\n");
}

static void commands_take_presets_in_order_and_then_settings(void **state) {
    (void)state;
    test_write("sum.lua", "return sphere(param('a', 1) + param('b', 1) + param('c', 1))");
    test_write("first.json", "{\"parameters\": {\"a\": 100, \"b\": 5, \"c\": 5}}");
    test_write("second.json", "{\"b\": 20, \"c\": 6}");
    const char *told = test_run_ok(FIELDWORK("info", "sum.lua", "-D", "c=3", "--preset",
                                             "first.json", "--preset", "second.json"))
                           .out;
    assert_contains(told, "to 123,123,123");
    assert_refused(&(test_command){.words = FIELDWORK("info", "sum.lua", "--preset", "first.json",
                                                      "--stats", "first.json")},
                   2, "it is also an input");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_is_the_script_at_its_time_and_none_compiles_again),
        cmocka_unit_test(options_win_over_the_scripts_camera),
        cmocka_unit_test(a_camera_that_is_not_given_stands_still_and_sees_every_frame),
        cmocka_unit_test(query_and_info_take_a_script_and_a_time),
        cmocka_unit_test(mistakes_are_refused_in_one_line),
        cmocka_unit_test(commands_take_presets_in_order_and_then_settings),
    };
    return cmocka_run_group_tests(tests, write_scripts, NULL);
}
