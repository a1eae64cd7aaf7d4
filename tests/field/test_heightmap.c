/** The heightmap leaf, through queries, against every triangle. */
#include "base/memory.h"
#include "field/query_rows.h"
#include "field/terrain_reference.h"
#include "fieldwork/io.h"
#include "support/testing.h"

#ifndef ROWS
#define ROWS 120
#endif

typedef struct subject {
    fw_field *field;
    terrain_reference *reference;
    fw_box bounds;
    double size;     /**< The diagonal of the bounds. */
    double rounding; /**< What floats may lose, in metres, at a point within the bounds. */
} subject;

static subject subject_open(fw_heightmap *map, bool solid) {
    subject s = {.field = terrain_field(map, solid)};
    s.bounds = fw_field_bounds(s.field);
    s.reference = terrain_reference_create(map, solid ? s.bounds.min[1] : NAN);
    s.size = distance_between(s.bounds.min, s.bounds.max);
    s.rounding = 2e-6 * s.size;
    return s;
}

static void subject_close(subject *s) {
    terrain_reference_destroy(s->reference);
    fw_field_destroy(s->field);
}

static fw_box widened(fw_box box, double margin) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

static void check_projections(const subject *s, query_row *rows, size_t count) {
    query_rows(s->field, (fw_query_params){.op = FW_QUERY_PROJECT}, rows, count);
    for (query_row *row = rows; row < rows + count; row++) {
        double nearest[3];
        double expected = terrain_reference_distance(s->reference, row->given, nearest);
        double tolerance = s->rounding + 2e-6 * fabs(expected);
        assert_near(row->distance, expected, tolerance);
        assert_true(row->hit == 1);
        assert_near(distance_between(row->ended, row->given), fabs(expected), tolerance);
        assert_near(terrain_reference_distance(s->reference, row->ended, NULL), 0, s->rounding);
        // Sliding sideways by a thousandth of the distance changes it by less than a float shows.
        double apart = distance_between(row->ended, nearest);
        assert_that(apart <= s->rounding + 2e-3 * fabs(expected) || fabs(expected) > 10 * s->size,
                    "row %td ends %g from the nearest point, which is %g away", row - rows, apart,
                    expected);
    }
}

static void check_rays(const subject *s, fw_query_op op, query_row *rows, size_t count) {
    query_rows(s->field, (fw_query_params){.op = op}, rows, count);
    for (query_row *row = rows; row < rows + count; row++) {
        const double vertical[] = {0, row->distance < 0 ? 1 : -1, 0};
        const double *d = op == FW_QUERY_DROP ? vertical : row->direction;
        double n[3];
        double t = terrain_reference_ray(s->reference, row->given, d, n);
        assert_that(row->hit == isfinite(t), "row %td has hit=%g", row - rows, row->hit);
        if (!isfinite(t)) {
            assert_memory_equal(row->ended, row->given, sizeof row->given);
            continue;
        }
        double length = distance_between(d, (double[3]){0});
        double cosine = fabs(n[0] * d[0] + n[1] * d[1] + n[2] * d[2]) / length;
        assert_near(distance_between(row->ended, row->given), t * length, s->rounding / cosine);
        if (op == FW_QUERY_DROP) {
            assert_true(row->ended[0] == row->given[0] && row->ended[2] == row->given[2]);
        }
        assert_near(distance_between(row->normal, n), 0, 1e-4);
    }
}

/** Points in and round the bounds, close to the surface, and far away. Destroys the map. */
static void check_everything(fw_heightmap *map) {
    static query_row rows[ROWS];
    for (int solid = 0; solid < 2; solid++) {
        subject s = subject_open(map, solid);
        query_rows_scatter(rows, ROWS, widened(s.bounds, 0.1 * s.size), 1);
        query_rows_scatter(rows, ROWS / 2, widened(s.bounds, 0.5 * map->cell_x), 2);
        query_rows_scatter(rows, ROWS / 8, widened(s.bounds, 3 * s.size), 3);
        query_rows_scatter(rows, ROWS / 24, widened(s.bounds, 1e4 * s.size), 4);
        for (size_t i = 0; i < ROWS / 8; i++) {
            for (int axis = 0; axis < 3; axis++) {
                rows[i].direction[axis] = rows[i + ROWS / 8].given[axis] - rows[i].given[axis];
            }
        }
        check_rays(&s, FW_QUERY_RAY, rows, ROWS);
        check_rays(&s, FW_QUERY_DROP, rows, ROWS);
        check_projections(&s, rows, ROWS);
        for (size_t i = 0; i < ROWS; i++) {
            for (int axis = 0; axis < 3; axis++) {
                rows[i].given[axis] = rows[i].ended[axis] +
                                      0.2 * map->cell_x * rows[ROWS - 1 - i / 2].direction[axis];
            }
        }
        check_projections(&s, rows, ROWS / 2);
        subject_close(&s);
    }
    fw_heightmap_destroy(map);
}

static void hills_match_brute_force(void **state) {
    (void)state;
    check_everything(terrain_hills(33, 33, 20, 1));
}

static void any_shape_of_grid_matches_brute_force(void **state) {
    (void)state;
    static const int shapes[][2] = {{2, 2}, {3, 2}, {2, 41}, {4, 4}, {6, 11}, {131, 3}, {18, 35}};
    for (size_t i = 0; i < FW_COUNT_OF(shapes); i++) {
        check_everything(terrain_hills(shapes[i][0], shapes[i][1], 6, i));
    }
}

static void oblong_cells_match_brute_force(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(30, 21, 400, 2);
    map->cell_x = 11.3;
    map->cell_z = 37.9;
    check_everything(map);
}

static void cliffs_and_spikes_match_brute_force(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(28, 24, 3, 3);
    for (int i = 0; i < 28 * 24; i++) {
        map->heights[i] +=
            (float)(60 * (i % 28 > 12) - 35 * (i % 28 + i / 28 > 35) + 90 * !(i % 101));
    }
    check_everything(map);
}

static void high_ground_on_small_cells_matches_brute_force(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(24, 24, 1.5, 4);
    map->cell_x = map->cell_z = 0.1;
    for (int i = 0; i < 24 * 24; i++) {
        map->heights[i] += 4000;
    }
    check_everything(map);
}

static fw_heightmap *hills_with_holes(void) {
    fw_heightmap *map = terrain_hills(27, 30, 14, 5);
    uint64_t seed = 6;
    for (int i = 0; i < 27 * 30; i++) {
        int row = i / 27;
        if (hypot(i % 27 - 9, row - 18) < 6 || test_random(&seed, 0, 1) < 0.03) {
            map->heights[i] = NAN;
        }
    }
    return map;
}

static void holes_match_brute_force(void **state) {
    (void)state;
    check_everything(hills_with_holes());
}

static void flat_ground_with_holes_matches_brute_force(void **state) {
    (void)state;
    fw_heightmap *map = hills_with_holes();
    for (int i = 0; i < 27 * 30; i++) {
        map->heights[i] *= 0;
    }
    check_everything(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills_match_brute_force),
        cmocka_unit_test(any_shape_of_grid_matches_brute_force),
        cmocka_unit_test(oblong_cells_match_brute_force),
        cmocka_unit_test(cliffs_and_spikes_match_brute_force),
        cmocka_unit_test(high_ground_on_small_cells_matches_brute_force),
        cmocka_unit_test(holes_match_brute_force),
        cmocka_unit_test(flat_ground_with_holes_matches_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
