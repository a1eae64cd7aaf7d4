/** Exact distances and projections, against closed forms and brute force. */
#include "base/memory.h"
#include "field/blobs_reference.h"
#include "field/query_rows.h"
#include "field/random_tree.h"
#include "support/testing.h"

enum {
    ROWS = 200
};

static query_row rows[ROWS];

/** Checks both ops against the true signed distance. */
static void assert_exact(fw_field *field, fw_box box, double (*truth)(const double p[3]),
                         double tolerance) {
    query_rows_scatter(rows, ROWS, box, 5);
    query_rows(field, (fw_query_params){.op = FW_QUERY_PROJECT, .exact = true}, rows, ROWS);
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        double expected = truth(row->given);
        assert_true(row->hit == 1);
        assert_near(row->distance, expected, tolerance);
        assert_near(distance_between(row->given, row->ended), fabs(expected), tolerance);
        assert_near(truth(row->ended), 0, tolerance);
    }
    query_rows(field, (fw_query_params){.exact = true, .test_clearance = true, .clearance = 0.3},
               rows, ROWS);
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        double foot[3];
        for (int axis = 0; axis < 3; axis++) {
            foot[axis] = row->given[axis] - row->distance * row->normal[axis];
        }
        assert_near(row->distance, truth(row->given), tolerance);
        assert_near(truth(foot), 0, tolerance + 0.01 * fabs(row->distance));
        assert_true(row->fits == (row->distance >= 0.3));
    }
    fw_field_destroy(field);
}

static fw_field *ball_at(double x, double y, double radius) {
    return test_node("sphere", NULL, 0,
                     (fw_arg[]){VECTOR_ARG("center", x, y, 0), NUMBER_ARG("radius", radius), {0}});
}

static fw_field *both(const char *node, fw_field *first, fw_field *second) {
    return test_node(node, (fw_field *[]){first, second}, 2, (fw_arg[]){{0}});
}

/** Half the way between the centres of two unit spheres on the x axis. */
static double half_gap;

static double to_pair(const double p[3]) {
    double x = fabs(p[0]);
    double across = hypot(p[1], p[2]);
    double to_centre = hypot(x - half_gap, across);
    bool buried = half_gap + (x - half_gap) / to_centre < 0;
    return buried ? -hypot(x, across - sqrt(1 - half_gap * half_gap)) : to_centre - 1;
}

static double to_lens(const double p[3]) {
    double x = fabs(p[0]);
    double across = hypot(p[1], p[2]);
    double to_centre = hypot(x + half_gap, across);
    bool past_rim = (x + half_gap) / to_centre < half_gap;
    return past_rim ? hypot(x, across - sqrt(1 - half_gap * half_gap)) : to_centre - 1;
}

static void inside_an_overlap_the_nearest_surface_is_the_crease(void **state) {
    (void)state;
    static const double halves[] = {0.3, 0.7, 0.95};
    for (size_t i = 0; i < FW_COUNT_OF(halves); i++) {
        half_gap = halves[i];
        const double pair[2][4] = {{-half_gap, 0, 0, 1}, {half_gap, 0, 0, 1}};
        double rim = sqrt(1 - half_gap * half_gap);
        fw_box box = {{-half_gap, -rim, -rim}, {half_gap, rim, rim}};
        assert_exact(i == 1 ? both("union", ball_at(-half_gap, 0, 1), ball_at(half_gap, 0, 1))
                            : spheres_field(pair, 2, 0),
                     box, to_pair, 2e-4);
    }
}

static void outside_an_intersection_it_is_the_rim(void **state) {
    (void)state;
    half_gap = 0.8;
    assert_exact(both("intersection", ball_at(-half_gap, 0, 1), ball_at(half_gap, 0, 1)),
                 (fw_box){{-1, -2, -2}, {1, 2, 2}}, to_lens, 2e-4);
}

static double to_cube(const double p[3]) {
    double q[3] = {fabs(p[0]) - 1, fabs(p[1]) - 1, fabs(p[2]) - 1};
    return hypot(hypot(fmax(q[0], 0), fmax(q[1], 0)), fmax(q[2], 0)) +
           fmin(fmax(fmax(q[0], q[1]), q[2]), 0);
}

static void a_stretched_box_measures_as_the_box_that_it_becomes(void **state) {
    (void)state;
    fw_field *box = test_node("box", NULL, 0, (fw_arg[]){VECTOR_ARG("size", 0.1, 2, 1), {0}});
    assert_exact(test_node("scale", &box, 1, (fw_arg[]){VECTOR_ARG("by", 20, 1, 2), {0}}),
                 (fw_box){{-2, -2, -2}, {2, 2, 2}}, to_cube, 2e-4);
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
    assert_exact(spheres_field(dumbbell, 2, DUMBBELL_BLEND),
                 (fw_box){{-1.5, -1.2, -1.2}, {1.5, 1.2, 1.2}}, to_dumbbell, 2e-4);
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

/** A unit sphere sunk to its equator in the ground. */
static double to_dome(const double p[3]) {
    double across = hypot(p[0], p[2]);
    double to_sphere = hypot(across, p[1]) - 1;
    if (p[1] < 0) {
        return across < 1 ? -hypot(1 - across, p[1]) : p[1];
    }
    return fmin(to_sphere, p[1]);
}

static fw_field *dome(void) {
    return both("union", test_node("plane", NULL, 0, (fw_arg[]){{0}}), ball_at(0, 0, 1));
}

static void an_endless_field_is_extracted_round_the_points(void **state) {
    (void)state;
    assert_exact(dome(), (fw_box){{-2, -2, -2}, {2, 2, 2}}, to_dome, 2e-4);
}

static void every_move_finds_an_endless_plane_however_far_out(void **state) {
    (void)state;
    static const fw_box boxes[] = {{{5e5, -1, 4e6}, {5e5 + 100, 1, 4e6 + 100}},
                                   {{-1e5, 50, -1e5}, {1e5, 100, 1e5}}};
    fw_field *field = dome();
    for (size_t i = 0; i < FW_COUNT_OF(boxes); i++) {
        for (fw_query_op op = FW_QUERY_PROJECT; op <= FW_QUERY_RAY; op++) {
            query_rows_scatter(rows, ROWS, boxes[i], 2);
            for (query_row *row = rows; row < rows + ROWS; row++) {
                row->direction[1] =
                    copysign(distance_between(row->direction, (double[3]){0}), row->direction[1]);
            }
            query_rows(field, (fw_query_params){.op = op}, rows, ROWS);
            for (const query_row *row = rows; row < rows + ROWS; row++) {
                bool reaches = op != FW_QUERY_RAY || row->given[1] * row->direction[1] < 0;
                assert_true(row->hit == reaches);
                assert_near(row->distance, row->given[1], 1e-4);
                assert_near(row->ended[1], reaches ? 0 : row->given[1], i ? 0.05 : 1e-4);
            }
        }
    }
    fw_field_destroy(field);
}

static void a_true_distance_needs_no_surface(void **state) {
    (void)state;
    fw_error error;
    fw_stats *stats = fw_stats_create(&error);
    fw_field *ball = spheres_field(dumbbell, 1, 0);
    query_rows_scatter(rows, ROWS, (fw_box){{-3, -3, -3}, {3, 3, 3}}, 1);
    query_rows(ball, (fw_query_params){.exact = true, .stats = stats}, rows, ROWS);
    assert_true(fw_stats_count(stats, "searches") > 0);
    assert_true(fw_stats_count(stats, "surface_triangles") == 0);
    fw_field_destroy(ball);
    fw_stats_destroy(stats);
}

static void with_no_surface_every_projection_misses(void **state) {
    (void)state;
    fw_field *nothing = both("difference", ball_at(0, 0, 1), ball_at(0, 0.1, 2));
    query_rows_scatter(rows, 8, (fw_box){{-3, -3, -3}, {3, 3, 3}}, 1);
    query_rows(nothing, (fw_query_params){.op = FW_QUERY_PROJECT, .exact = true}, rows, 8);
    for (const query_row *row = rows; row < rows + 8; row++) {
        assert_true(row->hit == 0 && row->distance > 0);
        assert_memory_equal(row->ended, row->given, sizeof row->given);
    }
    fw_field_destroy(nothing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inside_an_overlap_the_nearest_surface_is_the_crease),
        cmocka_unit_test(outside_an_intersection_it_is_the_rim),
        cmocka_unit_test(a_stretched_box_measures_as_the_box_that_it_becomes),
        cmocka_unit_test(a_blend_measures_to_its_outline),
        cmocka_unit_test(a_projection_lands_on_a_squashed_ring_with_no_help),
        cmocka_unit_test(an_endless_field_is_extracted_round_the_points),
        cmocka_unit_test(every_move_finds_an_endless_plane_however_far_out),
        cmocka_unit_test(a_true_distance_needs_no_surface),
        cmocka_unit_test(with_no_surface_every_projection_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
