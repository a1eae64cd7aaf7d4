/** Colliders of which one part moves while another stays. */
#include "particles/simulations.h"

#include <stdio.h>

/** A ball lies on a floor, and a wall 2 cm thick is at `where` along x. */
static const char *swept_by(const char *where) {
    static char text[512];
    snprintf(text, sizeof text,
             "return simulation{ radius = 0.002, emit_point{ count = 1, position = {0, 0.002, 0} },"
             "  gravity(), collide{ bounce = 0, friction = 1, function(t) return plane{} +\n"
             "    box{ size = {0.02, 2, 2}, center = {%s, 0, 0} } end } }",
             where);
    return text;
}

static double x_at(const char *where, double time) {
    fw_script *script = open_simulation(swept_by(where), 24);
    double x = column_of(state_at(script, time), "x")[0];
    close_simulation(script);
    return x;
}

static void a_floor_does_not_move_with_the_wall_that_it_is_joined_to(void **state) {
    (void)state;
    assert_near(x_at("1 + 0.3 * t", 0.25), 0, 1e-5);
}

static void a_thin_wall_that_goes_many_thicknesses_a_frame_keeps_a_ball_ahead(void **state) {
    (void)state;
    assert_true(x_at("-0.3 + 5 * t", 0.125) > -0.3 + 5 * 0.125);
    assert_true(x_at("-0.1 + 40 * t * t", 0.125) > -0.1 + 40 * 0.125 * 0.125);
}

static void a_wall_that_jumps_over_a_ball_leaves_it(void **state) {
    (void)state;
    assert_near(x_at("t < 0.06 and -1 or 1", 0.125), 0, 1e-5);
}

static void count_warning(void *count, const char *note) {
    assert_contains(note, "particles may pass through");
    ++*(int *)count;
}

static void only_a_wall_that_is_too_fast_to_follow_is_warned_of(void **state) {
    (void)state;
    static const char *const walls[] = {"1 + 5 * t", "t < 0.06 and -9 or 9", "1 + 100 * t"};
    for (int i = 0; i < 3; i++) {
        int count = 0;
        fw_error error;
        const fw_script_params params = {.gpu = test_gpu_source(),
                                         .notes = {count_warning, &count}};
        fw_script *script =
            fw_script_open(test_write("wall.lua", swept_by(walls[i])), &params, &error);
        assert_ok(script, error);
        state_at(script, 2.0 / 24);
        assert_int_equal(count, i == 2);
        close_simulation(script);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_does_not_move_with_the_wall_that_it_is_joined_to),
        cmocka_unit_test(a_thin_wall_that_goes_many_thicknesses_a_frame_keeps_a_ball_ahead),
        cmocka_unit_test(a_wall_that_jumps_over_a_ball_leaves_it),
        cmocka_unit_test(only_a_wall_that_is_too_fast_to_follow_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
