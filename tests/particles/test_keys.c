/** Keyed particles: their trips against closed forms, and their matching against SciPy's. */
#include "app/program.h"
#include "base/random.h"
#include "particles/matching.h"
#include "particles/overlaps.h"
#include "particles/simulations.h"

#include <stdio.h>
#include <stdlib.h>

static const char scipy_script[] =
    "import numpy, scipy.optimize as o, scipy.spatial.distance as d\n"
    "both = numpy.loadtxt('sites.txt')\n"
    "cost = d.cdist(both[:, :3], both[:, 3:], 'sqeuclidean')\n"
    "print(cost[o.linear_sum_assignment(cost)].sum())\n";

/** From a flat ring to a box about it, over SciPy's least. */
static double travel_over_least(size_t count) {
    fw_site *from = calloc(count, sizeof *from);
    fw_site *to = calloc(count, sizeof *to);
    FILE *file = fopen(test_path("sites.txt"), "w");
    for (uint32_t i = 0; i < count; i++) {
        float turn = 6.283F * (float)fw_random_unit(1, i);
        float reach = 0.7F + 0.3F * (float)fw_random_unit(2, i);
        from[i] = (fw_site){{reach * cosf(turn), reach * sinf(turn), 0}, i};
        to[i].name = i;
        for (uint32_t axis = 0; axis < 3; axis++) {
            to[i].at[axis] = (float)(fw_random_unit(3 + axis, i) - 0.5) * (axis == 2 ? 0.3F : 2);
        }
        fprintf(file, "%.9g %.9g 0 %.9g %.9g %.9g\n", from[i].at[0], from[i].at[1], to[i].at[0],
                to[i].at[1], to[i].at[2]);
    }
    fclose(file);
    assert_true(fw_match(from, to, count, NULL));
    double travel = 0;
    int *uses = calloc(count, sizeof *uses);
    for (size_t i = 0; i < count; i++) {
        uses[from[i].name] += 1;
        uses[to[i].name] += 1000;
        for (int axis = 0; axis < 3; axis++) {
            travel += pow((double)from[i].at[axis] - to[i].at[axis], 2);
        }
    }
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(uses[i], 1001);
    }
    free(from);
    free(to);
    free(uses);
    return travel /
           strtod(test_run_ok(TEST_WORDS("/usr/bin/python3", "-c", scipy_script)).out, NULL);
}

static void few_are_matched_as_well_as_can_be_and_many_nearly(void **state) {
    (void)state;
    assert_near(travel_over_least(300), 1, 1e-6);
    assert_near(travel_over_least(1500), 1, 0.02);
}

/** Particles at 0, 1, 2... along x. `row(n, y)` is such a table, at a height. */
static fw_script *from_a_row(int count, const char *keys, double fps) {
    char text[1024];
    snprintf(text, sizeof text,
             "local function row(n, y, radius)\n  local rows = {}\n"
             "  for i = 1, n do rows[i] = { i - 1, y, 0 } end\n"
             "  return points{ position = rows, radius = radius }\nend\n"
             "return simulation{ emit_table{ row(%d, 0) }, gravity(), %s }",
             count, keys);
    return open_simulation(text, fps);
}

static void exact_keys_are_met_in_turn_whatever_the_forces(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        fw_script *script = from_a_row(3,
                                       "key{ row(3, 4, 0.25), time = 1 },\n"
                                       "key{ row(3, 6), start = 1.5, time = 2, ease = 'linear', "
                                       "stop = 2.5 }",
                                       i ? 60 : 24);
        const double expected[][4] = {
            {0.25, 0.625, 4.5, 0.08125}, {1, 4, 0, 0.25},   {1.25, 4, 0, 0.25},
            {1.75, 5, 4, 0.25},          {2.5, 6, 0, 0.25}, {3.5, 6 - 9.81 / 2, -9.81, 0.25}};
        for (size_t j = 0; j < FW_COUNT_OF(expected); j++) {
            const fw_table *now = state_at(script, expected[j][0]);
            assert_near(column_of(now, "x")[2], 2, 1e-5);
            assert_near(column_of(now, "y")[2], expected[j][1], 1e-4);
            assert_near(column_of(now, "vy")[2], expected[j][2], 1e-4);
            assert_near(column_of(now, "radius")[2], expected[j][3], 1e-5);
        }
        close_simulation(script);
    }
}

static void starts_are_staggered_and_trips_follow_a_path(void **state) {
    (void)state;
    fw_script *script =
        from_a_row(3,
                   "key{ row(3, 4), time = 2, stagger = 0.5, order = {1, 0, 0}, ease = 'linear',\n"
                   "  path = { {0, 0, 0}, {0, 2, 3}, {0, 4, 0} } }",
                   24);
    const fw_table *now = state_at(script, 1);
    for (int i = 0; i < 3; i++) {
        assert_near(column_of(now, "y")[i], 4 - 2 * i, 1e-3);
        assert_near(column_of(now, "z")[i], i == 1 ? 3 : 0, 1e-3);
    }
    close_simulation(script);
}

static void a_loose_key_sags_as_its_spring_does(void **state) {
    (void)state;
    fw_script *script = from_a_row(1, "key{ row(1, 4), time = 0.5, weight = 0.5 }", 240);
    assert_near(column_of(state_at(script, 2), "y")[0], 4 - 9.81 / 100, 1e-3);
    close_simulation(script);
}

static void unequal_counts_share_the_goals_evenly(void **state) {
    (void)state;
    fw_script *script =
        from_a_row(10, "key{ row(4, 1), time = 0.25 }, key{ row(100, 2), time = 0.5 }", 24);
    int sharing[4] = {0};
    const fw_table *now = state_at(script, 0.25);
    for (size_t i = 0; i < 10; i++) {
        sharing[lround(column_of(now, "x")[i])]++;
    }
    for (size_t i = 0; i < 4; i++) {
        assert_in_range(sharing[i], 2, 3);
    }
    unsigned tenths = 0;
    now = state_at(script, 0.5);
    for (size_t i = 0; i < 10; i++) {
        tenths |= 1U << lround(column_of(now, "x")[i]) / 10;
    }
    assert_int_equal(tenths, 1023);
    close_simulation(script);
}

static void a_flow_fills_a_field_with_a_goal_for_each(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "return simulation{ emit_point{ rate = 100, stop = 0.5 },\n"
        "  key{ box{ size = 2, center = {5, 0, 0} }, time = 0.5, count = 50, fill = 1 } }",
        24);
    const fw_table *end = state_at(script, 1.25);
    assert_int_equal(fw_table_rows(end), 50);
    assert_true(worst_overlap(end) < 1e-4 && column_of(end, "radius")[0] > 0.2);
    for (size_t i = 0; i < 50; i++) {
        double across = fmax(fabs(column_of(end, "y")[i]), fabs(column_of(end, "z")[i]));
        assert_near(fmax(fabs(column_of(end, "x")[i] - 5), across), 1, 1e-4);
    }
    close_simulation(script);
}

static void a_key_draws_nothing_through_a_wall(void **state) {
    (void)state;
    fw_script *script = from_a_row(1, "key{ row(1, -4), time = 0.25 }, collide{ plane{} }", 24);
    assert_near(column_of(state_at(script, 0.5), "y")[0], 0.05, 3e-3);
    close_simulation(script);
}

static void bad_keys_say_what_is_wrong(void **state) {
    (void)state;
    assert_simulation_fails("return simulation{ key{ time = 1 } }", 0, "needs one target");
    assert_simulation_fails("return simulation{ key{ box{}, time = 1, path = {1, 2} } }", 0,
                            "item 1 of path");
    assert_simulation_fails("return simulation{ emit_point{ count = 1 },\n"
                            "key{ box{}, time = 2 }, key{ box{}, time = 1 } }",
                            0, "sim.lua:2: key: it begins before");
    assert_simulation_fails(
        "return simulation{ emit_point{ count = 1 }, key{ plane{}, time = 0 } }", 0, "no end");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_are_matched_as_well_as_can_be_and_many_nearly),
        cmocka_unit_test(exact_keys_are_met_in_turn_whatever_the_forces),
        cmocka_unit_test(starts_are_staggered_and_trips_follow_a_path),
        cmocka_unit_test(a_loose_key_sags_as_its_spring_does),
        cmocka_unit_test(unequal_counts_share_the_goals_evenly),
        cmocka_unit_test(a_flow_fills_a_field_with_a_goal_for_each),
        cmocka_unit_test(a_key_draws_nothing_through_a_wall),
        cmocka_unit_test(bad_keys_say_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
