/** Large and awkward heightmaps against every triangle. */
#include "base/memory.h"
#include "field/terrain_checks.h"
#include "support/testing.h"

static void large_real_elevations_match_brute_force(void **state) {
    (void)state;
    assert_terrain_file_matches("terrain/terrarium.png", 96);
    assert_terrain_file_matches("terrain/fuji.png", 48);
    assert_terrain_file_matches("terrain/white_mountains_utm.tif", 24);
    assert_terrain_file_matches("terrain/bw16bit.png", 24);
    assert_terrain_file_matches("terrain/N44W072.hgt", 24);
}

static void the_longest_side_matches_brute_force(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(131072, 2, 2e5, 1);
    map->cell_x = map->cell_z = 30;
    terrain_subject s = terrain_open(map, false);
    query_row rows[96];
    for (int turn = 0; turn < 2; turn++, terrain_use_shaders(&s)) {
        query_rows_scatter(rows, 96, s.bounds, 1);
        assert_rays_match(&s, FW_QUERY_DROP, rows, 96);
        assert_distances_match(&s, rows, 96);
        for (query_row *row = rows; row < rows + 96; row++) {
            row->direction[2] *= 1e-4;
        }
        assert_rays_match(&s, FW_QUERY_RAY, rows, 96);
    }
    terrain_close(&s);
    fw_heightmap_destroy(map);
}

static void random_maps_match_brute_force(void **state) {
    (void)state;
    for (uint64_t trial = 0; trial < 60; trial++) {
        uint64_t seed = trial;
        int columns = (int)test_random(&seed, 4, 50);
        int rows = (int)test_random(&seed, 4, 50);
        double cell = pow(10, test_random(&seed, -3, 3));
        double holes = test_random(&seed, -0.2, 0.2);
        fw_heightmap *map = terrain_hills(columns, rows, cell * test_random(&seed, 0, 100), trial);
        map->cell_x = cell;
        map->cell_z = cell * test_random(&seed, 0.3, 3);
        for (int i = 0; i < columns * rows; i++) {
            map->heights[i] = test_random(&seed, 0, 1) < holes ? NAN : map->heights[i];
        }
        assert_terrain_matches(map, trial % 2, 120);
        fw_heightmap_destroy(map);
    }
}

static double whole_random(uint64_t *seed, int low, int high) {
    return floor(test_random(seed, low, high + 1));
}

/** They run along edges, rims, walls and terraces, and through corners. */
static void rays_on_the_lattice_match_brute_force(void **state) {
    (void)state;
    static query_row rows[500];
    for (uint64_t trial = 0; trial < 40; trial++) {
        uint64_t seed = trial;
        fw_heightmap *map = terrain_hills(19, 12, 9, trial);
        map->cell_x = map->cell_z = trial % 4 < 2 ? 1 : 32768;
        for (int i = 0; i < 19 * 12; i++) {
            float height = roundf(map->heights[i]) * (float)map->cell_x;
            map->heights[i] = test_random(&seed, 0, 1) < 0.06 ? NAN : height;
        }
        for (query_row *row = rows; row < rows + FW_COUNT_OF(rows); row++) {
            for (int axis = 0; axis < 3; axis++) {
                row->given[axis] = whole_random(&seed, -4, axis ? 24 : 40) * map->cell_x / 2;
                row->direction[axis] = whole_random(&seed, -2, 2);
            }
            row->direction[1] -= row->direction[0] == 0 && row->direction[2] == 0 ? 3 : 0;
        }
        terrain_subject s = terrain_open(map, trial % 2);
        query_rows(s.field, (fw_query_params){.op = FW_QUERY_RAY}, rows, FW_COUNT_OF(rows));
        for (const query_row *row = rows; row < rows + FW_COUNT_OF(rows); row++) {
            double distance = terrain_reference_distance(s.reference, row->given, NULL);
            assert_near(row->distance, distance, s.rounding + s.loss * fabs(distance));
            double t = fabs(distance) < s.rounding
                           ? 0
                           : terrain_reference_ray(s.reference, row->given, row->direction, NULL);
            // The reference passes a triangle whose plane the ray lies in, so a hit may be sooner.
            double most = t * distance_between(row->direction, (double[3]){0}) + s.rounding;
            if (row->hit == 1) {
                assert_true(distance_between(row->ended, row->given) <= most);
                assert_near(terrain_reference_distance(s.reference, row->ended, NULL), 0,
                            s.rounding);
            } else {
                assert_that(isinf(t), "row %td misses map %d", row - rows, (int)trial);
            }
        }
        terrain_close(&s);
        fw_heightmap_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_real_elevations_match_brute_force),
        cmocka_unit_test(the_longest_side_matches_brute_force),
        cmocka_unit_test(random_maps_match_brute_force),
        cmocka_unit_test(rays_on_the_lattice_match_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
