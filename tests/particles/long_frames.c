/** The program's frames: writing, resuming, scrubbing and showing them. */
#include "app/program.h"
#include "particles/simulations.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/** It has births, deaths, children, and a function that draws random numbers. */
#define SPARKS                                                                                     \
    "local sparks = simulation{ lifetime = 0.4, gravity(), on_death{ spawn{ chance = 0.5 } },\n"   \
    "  emit_point{ rate = 900, speed = 3, spread = 40,\n"                                          \
    "    position = function() return {math.random(), 0, 0} end } }\n"

static void assert_same_frames(const char *first, const char *second, int from, int to) {
    for (int frame = from; frame < to; frame++) {
        assert_string_equal(test_read(frame_path(first, frame), NULL),
                            test_read(frame_path(second, frame), NULL));
    }
}

static void resuming_after_a_kill_gives_the_same_bytes(void **state) {
    (void)state;
    test_write("sparks.lua", SPARKS "return sparks");
    test_run_ok(FIELDWORK("sim", "sparks.lua", "--frames", "0:60", "-o", "whole####.csv"));
    assert_contains(test_read(frame_path("whole", 0), NULL), "id,x,y,z,radius,");
    assert_false(test_exists(test_path(".whole0000.csv.resume")));

    test_process killed = test_start(&(test_command){
        .words = FIELDWORK("sim", "sparks.lua", "--frames", "0:100000", "-o", "cut####.csv")});
    const char *awaited = frame_path("cut", 25);
    for (int wait = 0; wait < 60000 && !test_exists(awaited); wait++) {
        usleep(1000);
    }
    kill(killed.id, SIGKILL);
    assert_int_equal(test_finish(killed).status, 128 + SIGKILL);

    test_outcome other =
        test_run(&(test_command){.words = FIELDWORK("sim", "sparks.lua", "--frames", "0:60", "-o",
                                                    "cut####.csv", "--resume", "--seed", "5")});
    assert_int_equal(other.status, 1);
    assert_contains(other.err, "it is from a run with another script, settings or driver");
    unlink(frame_path("cut", 3));
    test_run_ok(FIELDWORK("sim", "sparks.lua", "--frames", "0:60", "-o", "cut####.csv", "--resume",
                          "--stats", "resumed.json"));
    assert_same_frames("whole", "cut", 0, 60);
    assert_contains(test_read(test_path("resumed.json"), NULL), "frames_kept");
}

static void a_cache_spares_the_steps_and_a_damaged_one_is_passed_over(void **state) {
    (void)state;
    test_write("sparks.lua", SPARKS "return sparks");
    test_run_ok(FIELDWORK("sim", "sparks.lua", "--frames", "0:20", "-o", "first####.csv", "--cache",
                          "cache"));
    test_run_ok(FIELDWORK("sim", "sparks.lua", "--frames", "17:20", "-o", "again####.csv",
                          "--cache", "cache", "--stats", "cached.json"));
    assert_null(strstr(test_read(test_path("cached.json"), NULL), "simulation_steps"));
    assert_same_frames("first", "again", 17, 20);

    test_run_ok(TEST_WORDS("sh", "-c", "truncate -s 3000 cache/*_0018.fwstate"));
    test_outcome mended = test_run_ok(FIELDWORK("sim", "sparks.lua", "--frames", "18:20", "-o",
                                                "mended####.csv", "--cache", "cache"));
    assert_contains(mended.err, "that frame is simulated again");
    assert_same_frames("first", "mended", 18, 20);
    test_run_ok(TEST_WORDS("rm", "-r", "cache"));
}

static void a_state_is_the_same_however_it_is_come_to(void **state) {
    (void)state;
    const double times[] = {0.75, 0.3, 0.9, 0.01, 0.75, 0.3};
    double sums[6] = {0};
    fw_script *script = open_simulation(SPARKS "return sparks", 24);
    for (size_t i = 0; i < 6; i++) {
        const fw_table *now = state_at(script, times[i]);
        const double *x = column_of(now, "x");
        const double *id = column_of(now, "id");
        for (size_t row = 0; row < fw_table_rows(now); row++) {
            sums[i] += x[row] * id[row];
        }
    }
    assert_true(sums[0] == sums[4] && sums[1] == sums[5] && sums[0] != sums[1]);
    close_simulation(script);
}

static void frames_come_in_each_format_and_an_engines_axes(void **state) {
    (void)state;
    test_write("one.lua", "return simulation{ emit_point{ count = 1, position = {1, 2, 3} } }");
    assert_contains(test_run_ok(FIELDWORK("sim", "one.lua", "-o", "-", "--target", "unreal")).out,
                    "0,100,300,200,5,");
    test_run_ok(FIELDWORK("sim", "one.lua", "--frames", "2:3", "-o", "one##.usda"));
    assert_contains(test_read(test_path("one02.usda"), NULL), "(1,2,3)");
    test_write("fast.lua", "return simulation{ emit_point{ count = 1, speed = 7 } }");
    test_run_ok(FIELDWORK("sim", "fast.lua", "-o", "fast.usda"));
    assert_contains(test_read(test_path("fast.usda"), NULL), "vector3f[] velocities = [(0,7,0)]");
    test_run_ok(FIELDWORK("sim", "one.lua", "--frames", "2:3", "-o", "one##.ply"));
    assert_contains(test_run_ok(FIELDWORK("info", "one02.ply")).out, "1 ");
    test_outcome unnumbered = test_run(
        &(test_command){.words = FIELDWORK("sim", "one.lua", "--frames", "0:3", "-o", "a.csv")});
    assert_int_equal(unnumbered.status, 2);
}

static void a_mesh_of_no_particles_asks_for_another_time(void **state) {
    (void)state;
    test_write("late.lua", "return simulation{ emit_point{ rate = 10 } }");
    test_outcome empty = test_run(
        &(test_command){.words = FIELDWORK("bake", "late.lua", "--size", "8", "-o", "late.obj")});
    assert_int_equal(empty.status, 1);
    assert_contains(empty.err, "no particle is alive at 0 s");
}

static void blobs_from_the_gpu_are_those_of_the_table_and_may_be_empty(void **state) {
    (void)state;
    test_write("shown.lua",
               SPARKS "local copied = param('copied', false)\n"
                      "return function(t)\n"
                      "  local now = sparks:at(t)\n"
                      "  return blobs{ points = copied and now:set('a', 1) or now, blend = 0.1 }\n"
                      "end");
    const char *runs[][3] = {{"0.5", "copied=false", "direct.exr"},
                             {"0.5", "copied=true", "copied.exr"},
                             {"0", "copied=false", "empty.exr"}};
    fw_image *depths[3];
    for (size_t i = 0; i < 3; i++) {
        test_run_ok(FIELDWORK("render", "shown.lua", "--time", runs[i][0], "-D", runs[i][1], "-o",
                              runs[i][2], "--pass", "depth", "--size", "33x33", "--samples", "1",
                              "--camera", "0.5,0,3,0.5,0,0"));
        depths[i] = read_image(runs[i][2]);
    }
    int hits = 0;
    for (int pixel = 0; pixel < 33 * 33; pixel++) {
        float direct = pixel_at(depths[0], pixel % 33, pixel / 33, 0);
        float copied = pixel_at(depths[1], pixel % 33, pixel / 33, 0);
        assert_true(direct == copied || fabsf(direct - copied) < 2e-3F);
        assert_true(isinf(pixel_at(depths[2], pixel % 33, pixel / 33, 0)));
        hits += !isinf(direct);
    }
    assert_true(hits > 100);
    for (size_t i = 0; i < 3; i++) {
        fw_image_destroy(depths[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resuming_after_a_kill_gives_the_same_bytes),
        cmocka_unit_test(a_cache_spares_the_steps_and_a_damaged_one_is_passed_over),
        cmocka_unit_test(a_state_is_the_same_however_it_is_come_to),
        cmocka_unit_test(frames_come_in_each_format_and_an_engines_axes),
        cmocka_unit_test(a_mesh_of_no_particles_asks_for_another_time),
        cmocka_unit_test(blobs_from_the_gpu_are_those_of_the_table_and_may_be_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
