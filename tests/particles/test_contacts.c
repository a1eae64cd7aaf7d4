/** Particles against each other: closed forms, what is conserved, and brute force. */
#include "base/random.h"
#include "particles/neighbours.h"
#include "particles/overlaps.h"
#include "particles/simulations.h"

#include <stdio.h>
#include <stdlib.h>

static size_t count_pairs(const fw_neighbours *found) {
    size_t count = 0;
    for (size_t i = 0; i < found->list_count; i++) {
        count += found->lists[i].count;
    }
    return count;
}

static bool touch(const fw_ball *a, const fw_ball *b) {
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        squared += (a->centre[axis] - b->centre[axis]) * (a->centre[axis] - b->centre[axis]);
    }
    return a->reach >= 0 && b->reach >= 0 &&
           squared < (a->reach + b->reach) * (a->reach + b->reach);
}

static void the_grid_finds_each_pair_once_at_any_radii(void **state) {
    (void)state;
    enum {
        COUNT = 900
    };
    for (uint64_t seed = 0; seed < 8; seed++) {
        fw_ball balls[COUNT];
        for (uint64_t i = 0; i < COUNT; i++) {
            double size = pow(fw_random_unit(seed, 4 * i + 3), 12);
            balls[i].reach = i == 7 ? -1 : (float)(0.02 * pow(seed % 2 ? 100 : 2, size));
            for (uint64_t axis = 0; axis < 3; axis++) {
                double side = (seed % 2 ? 6 : 1) * (seed & 2 && axis == seed % 3 ? 0.1 : 1);
                balls[i].centre[axis] = (float)(side * fw_random_unit(seed, 4 * i + axis));
            }
        }
        balls[0].centre[seed % 3] = seed & 4 ? -3e7F : 0;
        fw_neighbours found = {0};
        assert_true(fw_neighbours_find(&found, balls, COUNT, NULL));
        bool(*seen)[COUNT] = calloc(COUNT, sizeof *seen);
        for (size_t i = 0; i < found.lists[0].count; i++) {
            uint32_t a = found.order[found.lists[0].pairs[i].a];
            uint32_t b = found.order[found.lists[0].pairs[i].b];
            assert_false(seen[a][b]);
            seen[a][b] = seen[b][a] = true;
        }
        for (size_t a = 0; a < COUNT; a++) {
            for (size_t b = 0; b < a; b++) {
                assert_true(seen[a][b] == touch(&balls[a], &balls[b]));
            }
        }
        assert_true(count_pairs(&found) > 100);
        free(seen);
        fw_neighbours_clear(&found);
    }
}

static fw_script *two_balls(double gap, double speed, const char *part, double fps) {
    char text[512];
    snprintf(
        text, sizeof text,
        "return simulation{ radius = 0.1, %s,\n"
        "  particles{ name = 'a', mass = 1, emit_point{ count = 1, velocity = {%g, 0, 0} } },\n"
        "  particles{ name = 'b', mass = 3, emit_point{ count = 1, position = {%g, 0, 0} } } }",
        part, speed, 0.2 + gap);
    return open_simulation(text, fps);
}

static void two_types_part_as_newton_says_at_any_frame_rate(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        double e = i < 2 ? 1 : 0.5;
        fw_script *script =
            two_balls(1, 12, i < 2 ? "self_collide{ bounce = 1 }" : "self_collide{ bounce = 0.5 }",
                      i % 2 ? 240 : 24);
        const double *vx = column_of(state_at(script, 0.25), "vx");
        assert_near(vx[0], 12 * (1 - 3 * e) / 4, 1e-3);
        assert_near(vx[1], 12 * (1 + e) / 4, 1e-3);
        close_simulation(script);
    }
}

static void cohesion_joins_two_and_viscosity_evens_their_speeds(void **state) {
    (void)state;
    fw_script *script = two_balls(0.08, 0, "liquid{ viscosity = 0 }", 24);
    const double *x = column_of(state_at(script, 1), "x");
    assert_near(x[1] - x[0], 0.2, 0.005);
    assert_near(x[0] + 3 * x[1], 3 * 0.28, 1e-5);
    close_simulation(script);

    // Half way out to its reach, viscosity has half its strength.
    script = two_balls(0.08, 0.001, "liquid{ cohesion = 0, viscosity = 2 }", 240);
    const double *vx = column_of(state_at(script, 0.5), "vx");
    assert_near((vx[0] - vx[1]) / 0.001, exp(-0.5), 0.01);
    close_simulation(script);
}

static double total(const fw_table *table, const char *name, int power) {
    double sum = 0;
    for (size_t i = 0; i < fw_table_rows(table); i++) {
        sum += column_of(table, "mass")[i] * pow(column_of(table, name)[i], power);
    }
    return sum;
}

static void a_crowd_keeps_its_momentum_and_loses_energy(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "return simulation{ radius = 0.01, self_collide{ friction = 0.3, cohesion = 1, viscosity = "
        "2 },\n"
        "  particles{ name = 'a', emit_point{ count = 400, jitter = 0.1, velocity = {2, 0.3, 0},\n"
        "    radius_variation = 0.5 } },\n"
        "  particles{ name = 'b', radius = 1, mass = 300,\n"
        "    emit_point{ count = 1, position = {1.3, 0, 0.2} } } }",
        24);
    for (int frame = 0; frame <= 12; frame++) {
        const fw_table *now = state_at(script, frame / 24.0);
        assert_near(total(now, "vx", 1), 800, 0.02);
        assert_near(total(now, "vy", 1), 120, 0.02);
        assert_near(total(now, "vz", 1), 0, 0.02);
        assert_true(worst_overlap(now) < 0.05);
    }
    const fw_table *end = state_at(script, 0.5);
    assert_true(column_of(end, "vx")[400] > 0.5);
    assert_true(total(end, "vx", 2) + total(end, "vy", 2) + total(end, "vz", 2) < 400 * 4.09);
    close_simulation(script);
}

static void a_pile_rests_inside_a_thin_bowl(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "return simulation{ radius = 0.05, emit_point{ count = 200, jitter = 0.4 }, gravity(),\n"
        "  collide{ sphere{ radius = 0.5 }:shell(0.002), bounce = 0 }, self_collide{ bounce = 0 } "
        "}",
        24);
    for (int frame = 1; frame <= 72; frame++) {
        const fw_table *now = state_at(script, frame / 24.0);
        assert_that(worst_overlap(now) < 0.06, "frame %d: %g", frame, worst_overlap(now));
        for (size_t i = 0; i < 200; i++) {
            double across = hypot(column_of(now, "x")[i], column_of(now, "z")[i]);
            assert_true(hypot(across, column_of(now, "y")[i]) < 0.455);
        }
    }
    const fw_table *end = state_at(script, 3);
    assert_true(total(end, "y", 1) / 200 < -0.2);
    assert_that(total(end, "vy", 2) / 200 < 0.01, "it shakes: %g", total(end, "vy", 2) / 200);
    close_simulation(script);
}

static void a_burst_in_one_place_spreads_and_does_not_explode(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "return simulation{ emit_point{ count = 300 }, self_collide{ iterations = 500 } }", 24);
    const fw_table *now = state_at(script, 0.25);
    assert_true(worst_overlap(now) < 0.05);
    assert_near(total(now, "vx", 2), 0, 1e-9);
    assert_true(total(now, "x", 2) / 300 < 0.25);
    close_simulation(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_finds_each_pair_once_at_any_radii),
        cmocka_unit_test(two_types_part_as_newton_says_at_any_frame_rate),
        cmocka_unit_test(cohesion_joins_two_and_viscosity_evens_their_speeds),
        cmocka_unit_test(a_crowd_keeps_its_momentum_and_loses_energy),
        cmocka_unit_test(a_pile_rests_inside_a_thin_bowl),
        cmocka_unit_test(a_burst_in_one_place_spreads_and_does_not_explode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
