/** Forces and collisions, against closed forms. */
#include "particles/simulations.h"

#include <stdio.h>

#define G 9.81
#define RADIUS 0.05

static const double rates[] = {24, 240};

static void a_thrown_particle_follows_its_parabola(void **state) {
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        fw_script *script =
            on_a_floor("count = 1, position = {1, 20, 3}, velocity = {2, 5, -1}", 0, 0, rates[i]);
        // The last is between two frames.
        const double times[] = {0, 0.5, 2, 2.013};
        for (size_t j = 0; j < 4; j++) {
            double t = times[j];
            const fw_table *now = state_at(script, t);
            assert_near(column_of(now, "x")[0], 1 + 2 * t, 1e-4);
            assert_near(column_of(now, "y")[0], 20 + 5 * t - G * t * t / 2, 2e-4);
            assert_near(column_of(now, "z")[0], 3 - t, 1e-4);
            assert_near(column_of(now, "age")[0], t, 2e-5);
        }
        close_simulation(script);
    }
}

static void it_bounces_to_e_squared_of_its_height_and_comes_to_rest(void **state) {
    (void)state;
    for (size_t i = 0; i < 4; i++) {
        double e = i < 2 ? 0.8 : 0.3;
        fw_script *script = on_a_floor("count = 1, position = {0, 2.05, 0}", e, 0, rates[i % 2]);
        double fall = sqrt(2 * 2 / G);
        assert_near(column_of(state_at(script, fall * (1 + e)), "y")[0] - RADIUS, 2 * e * e, 5e-4);
        assert_near(column_of(state_at(script, fall * (1 + 2 * e + e * e)), "y")[0] - RADIUS,
                    2 * pow(e, 4), 5e-4);
        if (e < 0.5) {
            const fw_table *end = state_at(script, 1.5);
            assert_near(column_of(end, "y")[0], RADIUS, 1e-4);
            assert_near(column_of(end, "vy")[0], 0, 1e-4);
        }
        close_simulation(script);
    }
}

static void friction_stops_a_slide_where_coulomb_says(void **state) {
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        fw_script *script = on_a_floor("count = 1, position = {0, 0.05, 0}, velocity = {3, 0, 0}",
                                       0.5, 0.5, rates[i]);
        const fw_table *end = state_at(script, 1);
        assert_near(column_of(end, "x")[0], 3 * 3 / (2 * 0.5 * G), 3e-3);
        assert_near(column_of(end, "vx")[0], 0, 1e-5);
        close_simulation(script);
    }
}

static void drag_and_wind_give_the_terminal_velocity(void **state) {
    (void)state;
    const double drags[] = {1.5, 1e6};
    for (size_t i = 0; i < 2; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "return simulation{ emit_point{ count = 1 }, gravity(), drag(%g),\n"
                 "  wind{ velocity = {4, 0, 0}, drag = 0.5 }, integrator 'midpoint' }",
                 drags[i]);
        fw_script *script = open_simulation(text, 24);
        const fw_table *end = state_at(script, 1);
        double k = drags[i] + 0.5;
        assert_near(column_of(end, "vx")[0], 2 / k * (1 - exp(-k)), 1e-5);
        assert_near(column_of(end, "vy")[0], -G / k * (1 - exp(-k)), 1e-5);
        assert_near(column_of(end, "y")[0], -G / k * (1 - (1 - exp(-k)) / k), 2e-3);
        close_simulation(script);
    }
}

static void a_vortex_turns_and_curl_noise_has_no_divergence(void **state) {
    (void)state;
    // A cross of six about (2, 0.3, 0.1). One short step turns their velocities into the forces.
    static const char format[] = "local at = {}\n"
                                 "for i = 0, 5 do\n"
                                 "  local p = {2, 0.3, 0.1}\n"
                                 "  p[i // 2 + 1] = p[i // 2 + 1] + (i %% 2 - 0.5) * 0.02\n"
                                 "  at[i + 1] = p\n"
                                 "end\n"
                                 "return simulation{ emit_table(points{ position = at }),\n"
                                 "  vortex{ strength = %d, radius = 2 }, curl_noise(%d) }";
    for (int curl = 0; curl < 2; curl++) {
        char text[512];
        snprintf(text, sizeof text, format, 3 * !curl, 3 * curl);
        fw_script *script = open_simulation(text, 1000);
        const fw_table *end = state_at(script, 0.001);
        const double *v[] = {column_of(end, "vx"), column_of(end, "vy"), column_of(end, "vz")};
        double divergence = 0;
        double slopes = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            divergence += v[axis][2 * axis + 1] - v[axis][2 * axis];
            slopes += fabs(v[axis][2 * axis + 1] - v[axis][2 * axis]);
        }
        assert_true(slopes > 0 && fabs(divergence) < 0.05 * slopes);
        assert_true(curl || fabs(v[2][2] / 0.001 + 3) < 0.01);
        close_simulation(script);
    }
}

static void a_swelling_field_pushes_and_a_spring_holds_to_it(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "local function ball(t) return sphere{ radius = 1 + math.min(t, 1) } end\n"
        "return simulation{ emit_point{ count = 1, position = {1.2, 0, 0} },\n"
        "  collide{ ball, bounce = 0 }, attract_to{ sphere(3), strength = 30, damping = 8,\n"
        "    reach = function(t) return t < 1 and 0.1 or 10 end } }",
        24);
    const fw_table *pushed = state_at(script, 0.5);
    assert_near(column_of(pushed, "x")[0], 1.5 + RADIUS, 5e-3);
    assert_near(column_of(pushed, "vx")[0], 1, 1e-2);
    assert_near(column_of(state_at(script, 4), "x")[0], 3, 1e-3);
    close_simulation(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thrown_particle_follows_its_parabola),
        cmocka_unit_test(it_bounces_to_e_squared_of_its_height_and_comes_to_rest),
        cmocka_unit_test(friction_stops_a_slide_where_coulomb_says),
        cmocka_unit_test(drag_and_wind_give_the_terminal_velocity),
        cmocka_unit_test(a_vortex_turns_and_curl_noise_has_no_divergence),
        cmocka_unit_test(a_swelling_field_pushes_and_a_spring_holds_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
