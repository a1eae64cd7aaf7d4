/** Crowds, bullets and slow fields. */
#include "particles/simulations.h"

#include <stdio.h>

#define G 9.81
#define RADIUS 0.05

/** So many take the path that flies them apart from their collisions. */
static void each_of_a_crowd_keeps_its_energy_in_a_perfect_bounce(void **state) {
    (void)state;
    fw_script *script = on_a_floor(
        "count = 20011, position = {0, 1, 0}, speed = 4, spread = 180, jitter = 0.5", 1, 0, 24);
    enum {
        COUNT = 20011
    };
    static double energy[COUNT];
    size_t rising = 0;
    for (int end = 0; end < 2; end++) {
        const fw_table *now = state_at(script, end * 0.75);
        const double *y = column_of(now, "y");
        const double *vy = column_of(now, "vy");
        const double *age = column_of(now, "age");
        assert_int_equal(fw_table_rows(now), COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            double own = G * y[i] + vy[i] * vy[i] / 2;
            assert_near(own, end ? energy[i] : own, 2e-3);
            assert_near(age[i], end * 0.75, 1e-5);
            assert_true(y[i] > RADIUS - 1e-4);
            energy[i] = own;
            rising += end && vy[i] > 0;
        }
    }
    assert_true(rising > COUNT / 2);
    close_simulation(script);
}

static void no_bullet_passes_a_thin_wall_whichever_of_them_moves(void **state) {
    (void)state;
    static const char format[] =
        "local wall = box{ size = {0.002, 400, 400} }\n"
        "return simulation{ radius = 0.001,\n"
        "  emit_point{ count = 200, position = {-3, 0, 0}, direction = {1, 0, 0}, speed = %d,\n"
        "    spread = 70, speed_variation = 0.5 },\n"
        "  collide{ function(t) return wall:translate{ -%d * t, 0, 0 } end, bounce = 1 } }";
    for (int moves = 0; moves < 2; moves++) {
        char text[512];
        snprintf(text, sizeof text, format, moves ? 0 : 900, moves ? 500 : 0);
        fw_script *script = open_simulation(text, 24);
        const fw_table *end = state_at(script, 0.125);
        for (size_t i = 0; i < 200; i++) {
            assert_true(column_of(end, "x")[i] < (moves ? -62.5 : 0));
            // Off a wall of endless mass, a particle at rest leaves at twice its speed.
            assert_true(moves ? fabs(column_of(end, "vx")[i] + 1000) < 1
                              : column_of(end, "vx")[i] < 0);
        }
        close_simulation(script);
    }
}

/** A software rasteriser cuts the loops short, and the particles go on in further passes. */
static void a_field_of_long_loops_gives_the_same_bounce(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "local floor = glsl{ bounds = {{-9, -9, -9}, {9, 9, 9}}, code = [[\n"
        "  float field(vec3 p) { float y = p.y;\n"
        "    for (int i = 0; i < 7000; i++) y = min(y, p.y + float(i));\n"
        "    return y; }]] }\n"
        "return simulation{ emit_point{ count = 3, position = {0, 2.05, 0} }, gravity(),\n"
        "  collide{ floor, bounce = 0.8 } }",
        24);
    const fw_table *top = state_at(script, sqrt(2 * 2 / G) * 1.8);
    assert_near(column_of(top, "y")[2] - RADIUS, 2 * 0.8 * 0.8, 1e-3);
    close_simulation(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_a_crowd_keeps_its_energy_in_a_perfect_bounce),
        cmocka_unit_test(no_bullet_passes_a_thin_wall_whichever_of_them_moves),
        cmocka_unit_test(a_field_of_long_loops_gives_the_same_bounce),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
