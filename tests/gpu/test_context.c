/** Choosing a device and a marcher, timing passes, and losing a context. */
#include "compute/scan.h"
#include "gpu/egl.h"
#include "gpu/timer.h"
#include "support/testing.h"

#include <stdio.h>

enum {
    INVALID_VALUE = 0x0501,
    INVALID_OPERATION = 0x0502,
    OUT_OF_MEMORY = 0x0505,
    CONTEXT_LOST = 0x0507,
};

static void assert_refused(fw_gpu_params params, const char *words) {
    fw_error error;
    assert_null(fw_gpu_create(&params, &error));
    assert_int_equal(error.status, FW_ERROR_USAGE);
    assert_contains(error.message, words);
}

static void the_default_device_is_one_of_those_counted(void **state) {
    (void)state;
    int count = fw_gpu_device_count();
    int matches = 0;
    char name[16];
    for (int number = 0; number < count; number++) {
        snprintf(name, sizeof name, "%d", number);
        fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.device = name}, NULL);
        matches += gpu && strcmp(fw_gpu_describe(gpu)->renderer,
                                 fw_gpu_describe(test_gpu())->renderer) == 0;
        fw_gpu_destroy(gpu);
    }
    assert_true(matches > 0);
    snprintf(name, sizeof name, "%d", count);
    assert_refused((fw_gpu_params){.device = name}, "there is no device");
    assert_refused((fw_gpu_params){.device = "0x"}, "there is no device \"0x\"");
}

static void the_callers_choice_wins_over_the_environment(void **state) {
    (void)state;
    test_gpu();
    setenv("FIELDWORK_DEVICE", "99", 1);
    assert_refused((fw_gpu_params){0}, "there is no device \"99\"");
    setenv("FIELDWORK_MARCHER", "vertex", 1);
    assert_refused((fw_gpu_params){.device = "0"}, "give fragment or compute");
    fw_error error;
    fw_gpu *gpu =
        fw_gpu_create(&(fw_gpu_params){.device = "0", .marcher = FW_MARCHER_COMPUTE}, &error);
    unsetenv("FIELDWORK_DEVICE");
    unsetenv("FIELDWORK_MARCHER");
    assert_ok(gpu, error);
    assert_int_equal(fw_gpu_describe(gpu)->marcher, FW_MARCHER_COMPUTE);
    fw_gpu_destroy(gpu);
}

static bool scan_zeros(fw_gpu *gpu, size_t count, fw_error *error) {
    fw_arena arena = {0};
    fw_buffer *zeros = fw_buffer_create(gpu, &arena, count * FW_SCAN_ELEMENT_BYTES, NULL, error);
    bool done = zeros && fw_scan(gpu, &arena, zeros, count, error);
    fw_arena_clear(&arena);
    return done;
}

static void time_goes_to_the_shaders_that_ran_since_the_start(void **state) {
    (void)state;
    fw_gpu *gpu = test_gpu();
    fw_error error;
    assert_ok(fw_timer_start(gpu, &error) && scan_zeros(gpu, 100000, &error), error);
    double all = fw_timer_seconds(gpu, "");
    assert_true(all > 0);
    assert_true(fw_timer_seconds(gpu, "compute/") == all);
    assert_true(fw_timer_seconds(gpu, "render/") == 0);
    assert_ok(fw_timer_start(gpu, &error), error);
    assert_true(fw_timer_seconds(gpu, "") == 0);
}

static unsigned flags[3];
static size_t flag_count;

static unsigned report_once(void) {
    return flag_count > 0 ? flags[--flag_count] : 0;
}

static fw_gl_function load_with_made_errors(const char *name) {
    return strcmp(name, "glGetError") == 0 ? (fw_gl_function)report_once : fw_egl_load(name);
}

static void after_a_reset_nothing_more_succeeds(void **state) {
    (void)state;
    fw_error error;
    assert_ok(scan_zeros(test_gpu(), 100, &error), error);
    fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.load = load_with_made_errors}, &error);
    assert_ok(gpu && scan_zeros(gpu, 100, &error), error);
    flags[flag_count++] = CONTEXT_LOST;
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_false(scan_zeros(gpu, 100, &error));
        assert_contains(error.message, "the driver reset");
    }
    fw_gpu_destroy(gpu);
}

static void of_several_errors_the_cause_is_told_and_none_is_left(void **state) {
    (void)state;
    fw_error error;
    assert_ok(scan_zeros(test_gpu(), 100, &error), error);
    fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.load = load_with_made_errors}, &error);
    assert_ok(gpu, error);
    flags[flag_count++] = INVALID_VALUE;
    flags[flag_count++] = OUT_OF_MEMORY;
    flags[flag_count++] = INVALID_OPERATION;
    assert_false(scan_zeros(gpu, 100, &error));
    assert_contains(error.message, "ran out of memory");
    assert_ok(scan_zeros(gpu, 100, &error), error);
    fw_gpu_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_device_is_one_of_those_counted),
        cmocka_unit_test(the_callers_choice_wins_over_the_environment),
        cmocka_unit_test(time_goes_to_the_shaders_that_ran_since_the_start),
        cmocka_unit_test(after_a_reset_nothing_more_succeeds),
        cmocka_unit_test(of_several_errors_the_cause_is_told_and_none_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
