/** Exact distances and projections, against closed forms. */
#include "base/memory.h"
#include "field/exact_checks.h"
#include "field/made_fields.h"
#include "field/query_rows.h"
#include "support/testing.h"

enum {
    ROWS = 200
};

static query_row rows[ROWS];

/** Half the way between the centres of two unit spheres on the x axis. */
#define HALF_GAP 0.95

static double to_pair(const double p[3]) {
    double x = fabs(p[0]);
    double across = hypot(p[1], p[2]);
    double to_centre = hypot(x - HALF_GAP, across);
    bool buried = HALF_GAP + (x - HALF_GAP) / to_centre < 0;
    return buried ? -hypot(x, across - sqrt(1 - HALF_GAP * HALF_GAP)) : to_centre - 1;
}

static void inside_an_overlap_the_nearest_surface_is_the_crease(void **state) {
    (void)state;
    const double pair[2][4] = {{-HALF_GAP, 0, 0, 1}, {HALF_GAP, 0, 0, 1}};
    assert_exact(spheres_field(pair, 2, 0), FW_QUERY_PROJECT,
                 (fw_box){{-1, -0.3, -0.3}, {1, 0.3, 0.3}}, to_pair);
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
    return field_over("union", test_node("plane", NULL, 0, (fw_arg[]){{0}}), ball_field(0, 0, 0, 1),
                      NULL);
}

static void an_endless_field_is_extracted_round_the_points(void **state) {
    (void)state;
    assert_exact(dome(), FW_QUERY_DISTANCE, (fw_box){{-2, -2, -2}, {2, 2, 2}}, to_dome);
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
    fw_field *ball = spheres_field((const double[1][4]){{-1, 0, 0, 1}}, 1, 0);
    query_rows_scatter(rows, ROWS, (fw_box){{-3, -3, -3}, {3, 3, 3}}, 1);
    query_rows(ball, (fw_query_params){.exact = true, .stats = stats}, rows, ROWS);
    assert_true(fw_stats_count(stats, "searches") > 0);
    assert_true(fw_stats_count(stats, "surface_triangles") == 0);
    fw_field_destroy(ball);
    fw_stats_destroy(stats);
}

static void with_no_surface_every_projection_misses(void **state) {
    (void)state;
    fw_field *nothing =
        field_over("difference", ball_field(0, 0, 0, 1), ball_field(0, 0.1, 0, 2), NULL);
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
        cmocka_unit_test(an_endless_field_is_extracted_round_the_points),
        cmocka_unit_test(every_move_finds_an_endless_plane_however_far_out),
        cmocka_unit_test(a_true_distance_needs_no_surface),
        cmocka_unit_test(with_no_surface_every_projection_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
