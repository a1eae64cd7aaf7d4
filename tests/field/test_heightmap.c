/** The heightmap leaf, through queries, against every triangle. */
#include "base/memory.h"
#include "field/field_probes.h"
#include "field/made_fields.h"
#include "field/terrain_checks.h"
#include "support/testing.h"

enum {
    ROWS = 120
};

/** Destroys the map. */
static void check_everything(fw_heightmap *map) {
    assert_terrain_matches(map, false, ROWS);
    assert_terrain_matches(map, true, ROWS);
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

static void a_map_millions_of_metres_long_matches_brute_force(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(3, 1400, 9e4, 7);
    map->cell_x = map->cell_z = 3000;
    check_everything(map);
}

static void real_elevations_match_brute_force(void **state) {
    (void)state;
    assert_terrain_file_matches("terrain/west_bijou_gully.asc", 120);
    assert_terrain_file_matches("terrain/rmnp-dem.tif", 24);
}

/** People's points are whole numbers, which lie on edges and corners. */
static void every_sample_and_midpoint_with_a_triangle_takes_a_drop(void **state) {
    (void)state;
    enum {
        COLUMNS = 2 * 27 + 1,
        COUNT = COLUMNS * (2 * 30 + 1)
    };
    static query_row rows[COUNT];
    fw_heightmap *map = hills_with_holes();
    map->cell_x = map->cell_z = 0.7;
    terrain_subject s = terrain_open(map, false);
    for (int i = 0; i < COUNT; i++) {
        int half_row = i / COLUMNS;
        rows[i] = (query_row){
            .given = {0.35 * (i % COLUMNS - 1), i % 3 ? 50 : -50, 0.35 * (half_row - 1)}};
    }
    for (int turn = 0; turn < 2; turn++, terrain_use_shaders(&s)) {
        s.query(s.field, (fw_query_params){.op = FW_QUERY_DROP}, rows, COUNT);
        for (const query_row *row = rows; row < rows + COUNT; row++) {
            const double above[] = {row->given[0], 50, row->given[2]};
            double fall = terrain_reference_ray(s.reference, above, (double[]){0, -1, 0}, NULL);
            assert_that(row->hit == isfinite(fall), "hit is %g at %g, %g", row->hit, above[0],
                        above[2]);
            assert_near(row->ended[1], isfinite(fall) ? 50 - fall : row->given[1], s.rounding);
            assert_true((row->distance < 0) == (isfinite(fall) && row->given[1] < 0));
        }
    }
    terrain_close(&s);
    fw_heightmap_destroy(map);
}

static void rays_along_edges_and_through_corners_hit(void **state) {
    (void)state;
    static const double headings[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {-1, 0}, {-1, -1}};
    query_row rows[6 * 17];
    fw_heightmap *map = terrain_hills(17, 17, 9, 8);
    for (int i = 0; i < 6 * 17; i++) {
        const double *h = headings[i / 17];
        rows[i] = (query_row){.given = {i % 17, 9, i * 5 % 17}, .direction = {h[0], -1.3, h[1]}};
    }
    terrain_subject s = terrain_open(map, false);
    for (int turn = 0; turn < 2; turn++, terrain_use_shaders(&s)) {
        s.query(s.field, (fw_query_params){.op = FW_QUERY_RAY}, rows, FW_COUNT_OF(rows));
        for (const query_row *row = rows; row < rows + FW_COUNT_OF(rows); row++) {
            double t = terrain_reference_ray(s.reference, row->given, row->direction, NULL);
            assert_that(row->hit == isfinite(t), "row %td has hit=%g", row - rows, row->hit);
            assert_near(row->ended[1], isfinite(t) ? 9 - 1.3 * t : 9, 10 * s.rounding);
        }
    }
    terrain_close(&s);
    fw_heightmap_destroy(map);
}

static void balls_fit_where_no_triangle_enters_them(void **state) {
    (void)state;
    static query_row rows[ROWS];
    fw_heightmap *map = terrain_hills(25, 25, 22, 9);
    terrain_subject s = terrain_open(map, false);
    for (int op = FW_QUERY_DISTANCE; op <= FW_QUERY_RAY; op++) {
        fw_query_params params = {(fw_query_op)op, .test_clearance = true, .clearance = 1.5};
        query_rows_scatter(rows, ROWS, s.bounds, 10);
        query_rows(s.field, params, rows, ROWS);
        int verdicts[2] = {0};
        for (const query_row *row = rows; row < rows + ROWS; row++) {
            double centre[3];
            for (int axis = 0; axis < 3; axis++) {
                centre[axis] = row->ended[axis] + (row->hit == 1 ? 1.5 * row->normal[axis] : 0);
            }
            double room = row->hit == 0 ? 0 : terrain_reference_distance(s.reference, centre, NULL);
            double needed = op == FW_QUERY_DISTANCE ? 1.5 : 0.995 * 1.5;
            assert_that(row->fits == (room >= needed) || fabs(room - needed) < s.rounding,
                        "fits is %g with %g of room", row->fits, room);
            verdicts[row->fits == 1] += row->hit != 0;
        }
        assert_true(verdicts[0] >= 5 && verdicts[1] >= 5);
    }
    terrain_close(&s);
    fw_heightmap_destroy(map);
}

/** Asks the shaders about one row, and checks that this took them more than one pass, and that
 *  fw_query() agrees. */
static void query_at_length(fw_heightmap *map, fw_query_op op, query_row *row) {
    fw_error error;
    fw_stats *stats = fw_stats_create(&error);
    assert_ok(stats, error);
    fw_field *field = terrain_field(map, false);
    query_row exact = *row;
    query_rows(field, (fw_query_params){.op = op}, &exact, 1);
    query_rows_by_shaders(field, (fw_query_params){.op = op, .stats = stats}, row, 1);
    assert_true(fw_stats_count(stats, "resumed_passes") > 0 ||
                !fw_gpu_describe(test_gpu())->software);
    assert_near(row->distance, exact.distance, 2e-4);
    assert_near(distance_between(row->ended, exact.ended), 0, 0.01);
    fw_field_destroy(field);
    fw_stats_destroy(stats);
}

static void a_search_that_visits_every_triangle_finishes(void **state) {
    (void)state;
    // The point is the centre of a spherical bowl, in which one sample stands a little proud.
    fw_heightmap *map = terrain_hills(421, 421, 0, 0);
    for (int i = 0; i < 421 * 421; i++) {
        int row = i / 421;
        map->heights[i] = (float)-sqrt(400 * 400 - pow(i % 421 - 210, 2) - pow(row - 210, 2));
    }
    float *proud = &map->heights[409 * 421 + 415];
    *proud += 0.02f;
    query_row row = {.given = {210, 0, 210}};
    double expected = distance_between(row.given, (double[]){415, *proud, 409});
    query_at_length(map, FW_QUERY_DISTANCE, &row);
    assert_near(row.distance, expected, 2e-4);
    fw_heightmap_destroy(map);
}

static void a_ray_that_grazes_every_cell_finishes(void **state) {
    (void)state;
    // It runs along the floor of a ditch, whose banks keep it inside every slab.
    fw_heightmap *map = terrain_hills(30000, 3, 0, 0);
    for (int i = 0; i < 30000 * 3; i++) {
        map->heights[i] = i / 30000 == 1 && i % 30000 < 29000 ? 0 : 2;
    }
    query_row row = {.given = {0.5, 1, 1.25}, .direction = {1, 0, 0}};
    query_at_length(map, FW_QUERY_RAY, &row);
    assert_near(row.ended[0], 28999.5, 0.01);
    fw_heightmap_destroy(map);
}

static double triangles_per_point(int side, bool by_shaders) {
    static query_row rows[1000];
    fw_error error;
    fw_heightmap *map = terrain_hills(side, side, 0.3 * side, 11);
    fw_field *field = terrain_field(map, false);
    query_rows_scatter(rows, FW_COUNT_OF(rows), fw_field_bounds(field), 12);
    query_rows(field, (fw_query_params){.op = FW_QUERY_DROP}, rows, FW_COUNT_OF(rows));
    for (query_row *row = rows; row < rows + FW_COUNT_OF(rows); row++) {
        row->given[1] = row->ended[1] + row->direction[1];
    }
    fw_stats *stats = fw_stats_create(&error);
    assert_ok(stats, error);
    (by_shaders ? query_rows_by_shaders : query_rows)(field, (fw_query_params){.stats = stats},
                                                      rows, FW_COUNT_OF(rows));
    double triangles = fw_stats_count(stats, "primitives") / fw_stats_count(stats, "searches");
    fw_stats_destroy(stats);
    fw_field_destroy(field);
    fw_heightmap_destroy(map);
    return triangles;
}

static void a_larger_map_takes_no_more_triangles_near_the_ground(void **state) {
    (void)state;
    for (int by_shaders = 0; by_shaders < 2; by_shaders++) {
        double few = triangles_per_point(32, by_shaders);
        assert_true(few >= 8 && few < 30);
        assert_true(triangles_per_point(256, by_shaders) < 1.5 * few);
    }
}

/** A caller's own shader may make one. A card, unlike Mesa, would never stop a walk with no end. */
static void a_ray_that_is_no_number_misses(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(9, 9, 1, 0);
    fw_field *field = terrain_field(map, true);
    probed_ray rays[] = {{{4, 5, 4}, .direction = {0.1, -1, 0.1}},
                         {{NAN, 5, 4}, .direction = {0.1, -1, 0.1}},
                         {{4, NAN, 4}, .direction = {0.1, -1, 0.1}}};
    probe_rays(field, FW_EVALUATOR_AUTO, 1e-4, 100, rays, FW_COUNT_OF(rays));
    assert_true(isfinite(rays[0].t) && isinf(rays[1].t) && isinf(rays[2].t));
    fw_field_destroy(field);
    fw_heightmap_destroy(map);
}

/** Destroys the map. */
static void assert_map_is_refused(fw_heightmap *map, const char *cause) {
    fw_error error;
    const fw_arg args[] = {{"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}}, {0}};
    assert_null(fw_field_create("heightmap", args, NULL, &error));
    assert_contains(error.message, cause);
    fw_heightmap_destroy(map);
}

static void a_map_with_no_usable_surface_is_refused(void **state) {
    (void)state;
    assert_map_is_refused(terrain_hills(1, 9, 1, 0), "1 by 9 samples");
    fw_heightmap *map = terrain_hills(2, 2, 1, 0);
    map->heights[0] = NAN;
    assert_map_is_refused(map, "no surface");
    map = terrain_hills(4, 4, 1, 0);
    map->heights[5] = -3.4e38f;
    assert_map_is_refused(map, "mark that as no data");
    map = terrain_hills(4, 4, 1, 0);
    map->cell_z = 0;
    assert_map_is_refused(map, "positive size");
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
        cmocka_unit_test(a_map_millions_of_metres_long_matches_brute_force),
        cmocka_unit_test(real_elevations_match_brute_force),
        cmocka_unit_test(every_sample_and_midpoint_with_a_triangle_takes_a_drop),
        cmocka_unit_test(rays_along_edges_and_through_corners_hit),
        cmocka_unit_test(balls_fit_where_no_triangle_enters_them),
        cmocka_unit_test(a_search_that_visits_every_triangle_finishes),
        cmocka_unit_test(a_ray_that_grazes_every_cell_finishes),
        cmocka_unit_test(a_larger_map_takes_no_more_triangles_near_the_ground),
        cmocka_unit_test(a_ray_that_is_no_number_misses),
        cmocka_unit_test(a_map_with_no_usable_surface_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
