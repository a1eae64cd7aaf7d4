/** Exact distances to intersections, blends and warps, each of which extracts a surface. */
#include "base/memory.h"
#include "field/blobs_reference.h"
#include "field/exact_checks.h"
#include "field/made_fields.h"
#include "field/query_rows.h"
#include "field/shape_reference.h"
#include "support/testing.h"

enum {
    ROWS = 200
};

static query_row rows[ROWS];

/** Half the way between the centres of two unit spheres. */
#define HALF_GAP 0.8

static double to_lens(const double p[3]) {
    double x = fabs(p[0]);
    double across = hypot(p[1], p[2]);
    double to_centre = hypot(x + HALF_GAP, across);
    bool past_rim = (x + HALF_GAP) / to_centre < HALF_GAP;
    return past_rim ? hypot(x, across - sqrt(1 - HALF_GAP * HALF_GAP)) : to_centre - 1;
}

static void outside_an_intersection_it_is_the_rim(void **state) {
    (void)state;
    for (fw_query_op op = FW_QUERY_DISTANCE; op <= FW_QUERY_PROJECT; op++) {
        assert_exact(field_over("intersection", ball_field(-HALF_GAP, 0, 0, 1),
                                ball_field(HALF_GAP, 0, 0, 1), NULL),
                     op, (fw_box){{-1, -2, -2}, {1, 2, 2}}, to_lens);
    }
}

static double to_cube(const double p[3]) {
    return box_distance(p, (double[]){1, 1, 1});
}

static void a_stretched_box_measures_as_the_box_that_it_becomes(void **state) {
    (void)state;
    for (fw_query_op op = FW_QUERY_DISTANCE; op <= FW_QUERY_PROJECT; op++) {
        fw_field *box = test_node("box", NULL, 0, (fw_arg[]){VECTOR_ARG("size", 0.1, 2, 1), {0}});
        assert_exact(test_node("scale", &box, 1, (fw_arg[]){VECTOR_ARG("by", 20, 1, 2), {0}}), op,
                     (fw_box){{-2, -2, -2}, {2, 2, 2}}, to_cube);
    }
}

static const double dumbbell[2][4] = {{-1, 0, 0, 1}, {0.9, 0, 0, 0.6}};
#define DUMBBELL_BLEND 0.8

/** Its outline in the plane z = 0, by bisection. */
static double to_dumbbell(const double p[3]) {
    enum {
        POINTS = 6000
    };
    static double outline[POINTS + 1][2];
    for (int i = outline[0][0] == 0 ? 0 : POINTS + 1; i <= POINTS; i++) {
        double ends[2] = {0, 3};
        for (int step = 0; step < 40; step++) {
            double reach = (ends[0] + ends[1]) / 2;
            double at[3] = {reach * cos(M_PI * i / POINTS), reach * sin(M_PI * i / POINTS), 0};
            ends[blobs_reference_value(dumbbell, 2, DUMBBELL_BLEND, at, NULL) > 0] = reach;
            memcpy(outline[i], at, sizeof outline[i]);
        }
    }
    double least = INFINITY;
    for (int i = 0; i < POINTS; i++) {
        double to[2] = {p[0] - outline[i][0], hypot(p[1], p[2]) - outline[i][1]};
        double side[2] = {outline[i + 1][0] - outline[i][0], outline[i + 1][1] - outline[i][1]};
        double t = (to[0] * side[0] + to[1] * side[1]) / (side[0] * side[0] + side[1] * side[1]);
        t = FW_MIN(FW_MAX(t, 0), 1);
        to[0] -= t * side[0];
        to[1] -= t * side[1];
        least = fmin(least, to[0] * to[0] + to[1] * to[1]);
    }
    return copysign(sqrt(least), blobs_reference_value(dumbbell, 2, DUMBBELL_BLEND, p, NULL));
}

static void a_blend_measures_to_its_outline(void **state) {
    (void)state;
    for (fw_query_op op = FW_QUERY_DISTANCE; op <= FW_QUERY_PROJECT; op++) {
        assert_exact(spheres_field(dumbbell, 2, DUMBBELL_BLEND), op,
                     (fw_box){{-1.5, -1.2, -1.2}, {1.5, 1.2, 1.2}}, to_dumbbell);
    }
}

static void a_projection_lands_on_a_squashed_ring_with_no_help(void **state) {
    (void)state;
    fw_field *ring = test_node("torus", NULL, 0, (fw_arg[]){{0}});
    fw_field *field = test_node("scale", &ring, 1, (fw_arg[]){VECTOR_ARG("by", 3, 0.2, 1), {0}});
    query_rows_scatter(rows, ROWS, (fw_box){{-4, -4, -4}, {4, 4, 4}}, 1);
    query_rows(field, (fw_query_params){.op = FW_QUERY_PROJECT}, rows, ROWS);
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        const double *p = row->ended;
        assert_true(row->hit == 1);
        assert_near(hypot(hypot(p[0] / 3, p[2]) - 1, p[1] / 0.2), 0.25, 2e-4);
    }
    fw_field_destroy(field);
}

static double to_cylinder(const double p[3]) {
    double q[2] = {hypot(p[0], p[2]) - 1, fabs(p[1]) - 1};
    return hypot(fmax(q[0], 0), fmax(q[1], 0)) + fmin(fmax(q[0], q[1]), 0);
}

static void a_twisted_cylinder_is_still_that_cylinder(void **state) {
    (void)state;
    fw_field *rod = test_node("cylinder", NULL, 0, (fw_arg[]){{0}});
    assert_exact(test_node("twist", &rod, 1, (fw_arg[]){NUMBER_ARG("angle", 200), {0}}),
                 FW_QUERY_PROJECT, (fw_box){{-3, -3, -3}, {3, 3, 3}}, to_cylinder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outside_an_intersection_it_is_the_rim),
        cmocka_unit_test(a_stretched_box_measures_as_the_box_that_it_becomes),
        cmocka_unit_test(a_blend_measures_to_its_outline),
        cmocka_unit_test(a_projection_lands_on_a_squashed_ring_with_no_help),
        cmocka_unit_test(a_twisted_cylinder_is_still_that_cylinder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
