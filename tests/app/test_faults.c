/** A sample of the faults that long_faults.c sweeps, and outputs that are also inputs. */
#include "app/faults/sweep.h"

#include <signal.h>
#include <unistd.h>

static void assert_sound(const char *job, fault trouble) {
    trouble.must_strike = true;
    assert_int_equal(sweep(faulty_job_named(job), trouble), 0);
}

static void a_bake_and_its_sidecar_stay_a_pair_on_a_full_disk(void **state) {
    (void)state;
    assert_sound("sidecar", (fault){"disk"});
}

static void layers_stay_a_set_on_a_full_disk(void **state) {
    (void)state;
    assert_sound("layers", (fault){"disk", .plain_disk = true, .every = 17, .repeats = true});
}

static void an_interrupt_is_reported_and_leaves_whole_files(void **state) {
    (void)state;
    assert_sound("sidecar", (fault){"disk", SIGINT, .plain_disk = true, .every = 5});
    assert_sound("table", (fault){"disk", SIGTERM, .plain_disk = true, .every = 5});
}

static void the_next_run_clears_what_a_kill_left(void **state) {
    (void)state;
    assert_sound("batch", (fault){"disk", SIGKILL, .plain_disk = true, .every = 5});
}

static void a_kill_between_renames_leaves_no_bake_with_the_wrong_sidecar(void **state) {
    (void)state;
    assert_sound("sidecar", (fault){"rename", SIGKILL, .repeats = true});
    test_run(&(test_command){
        TEST_WORDS(FW_FAULTY_PROGRAM, "bake", "other.obj", "--size", "8", "-o", "out/a.npy"),
        TEST_WORDS("FAULT_KIND", "rename", "FAULT_AT", "4", "FAULT_SIGNAL", "9")});
    assert_refused(&(test_command){FIELDWORK("info", "out/a.npy")}, 1,
                   "a run was killed as it replaced this file");
}

static void a_failed_allocation_is_reported(void **state) {
    (void)state;
    assert_sound("gltf", (fault){"memory", .every = 30});
}

static void a_lost_context_is_reported(void **state) {
    (void)state;
    assert_sound("frames", (fault){"context", .every = 2});
}

static void assert_spared(const char *file, test_command command) {
    size_t sizes[2];
    const char *before = test_read(test_path(file), &sizes[0]);
    assert_refused(&command, 2, "it is also an input");
    const char *after = test_read(test_path(file), &sizes[1]);
    assert_true(sizes[0] == sizes[1] && memcmp(before, after, sizes[0]) == 0);
}

#define SPARED(file, ...) assert_spared(file, (test_command){FIELDWORK(__VA_ARGS__)})

static void no_link_or_pipe_hides_an_input(void **state) {
    (void)state;
    assert_int_equal(link(test_path("other.obj"), test_path("solid.npy")), 0);
    SPARED("other.obj", "bake", "solid.obj", "other.obj", "-o", "{name}.npy");
    assert_spared("trio.csv",
                  (test_command){FIELDWORK("place", "-", "-o", "trio.csv"), .input = "trio.csv"});
}

static void what_lies_beside_an_input_is_spared(void **state) {
    (void)state;
    test_write("ramp.exr.json", "{}");
    SPARED("ramp.exr.json", "info", "ramp.exr", "--stats", "ramp.exr.json");
    unlink(test_path("ramp.exr.json"));
    test_write("ramp.tfw", "1\n0\n0\n-1\n0\n0\n");
    SPARED("ramp.tfw", "info", "ramp.tif", "--stats", "./ramp.tfw");
    test_write("f_01.csv", "x,y,z\n0,0,0\n");
    test_write("f_02.csv", "x,y,z\n1,0,0\n");
    SPARED("f_02.csv", "query", "f_##.csv", "--points", "trio.csv", "-o", "f_02.csv");
}

static void what_an_input_leads_to_is_spared(void **state) {
    (void)state;
    test_write("ramp.lua", "return heightmap{ file = 'ramp.exr' }");
    SPARED("ramp.exr", "bake", "ramp.lua", "--mode", "volume", "-o", "{name}.exr");
    SPARED("ramp.exr", "render", "ball.csv", "-D", "panorama=ramp.exr", "-o", "ramp.exr");
    test_write("outer.glsl", "#include \"field.glsl\"\n");
    SPARED("field.glsl", "export", "outer.glsl", "-o", "field.glsl");
    test_write("outer.lua",
               "return glsl{ file = 'outer.glsl', bounds = { { -1, -1, -1 }, { 1, 1, 1 } } }");
    SPARED("field.glsl", "export", "outer.lua", "-o", "field.glsl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_link_or_pipe_hides_an_input),
        cmocka_unit_test(what_lies_beside_an_input_is_spared),
        cmocka_unit_test(what_an_input_leads_to_is_spared),
        cmocka_unit_test(a_bake_and_its_sidecar_stay_a_pair_on_a_full_disk),
        cmocka_unit_test(layers_stay_a_set_on_a_full_disk),
        cmocka_unit_test(an_interrupt_is_reported_and_leaves_whole_files),
        cmocka_unit_test(the_next_run_clears_what_a_kill_left),
        cmocka_unit_test(a_kill_between_renames_leaves_no_bake_with_the_wrong_sidecar),
        cmocka_unit_test(a_failed_allocation_is_reported),
        cmocka_unit_test(a_lost_context_is_reported),
    };
    return cmocka_run_group_tests(tests, write_faulty_inputs, NULL);
}
