/** Large and awkward heightmaps against every triangle. */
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_real_elevations_match_brute_force),
        cmocka_unit_test(the_longest_side_matches_brute_force),
        cmocka_unit_test(random_maps_match_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
