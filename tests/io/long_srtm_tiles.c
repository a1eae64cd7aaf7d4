/** SRTM's tiles of one arc second, which are too large for a quick test. */
#include "fieldwork/map.h"
#include "io/raster_check.h"

static void a_northern_tile_may_have_every_other_column(void **state) {
    (void)state;
    test_write("hill.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3 4\n");
    test_tool("gdal_translate -q -ot Int16 -outsize 1801 3601 -a_srs EPSG:4326 "
              "-a_ullr 7.99972222 61.00013889 9.00027778 59.99986111 hill.asc N60E008.hgt");
    fw_error error;
    fw_heightmap *map = fw_heightmap_read(test_path("N60E008.hgt"), NULL, &error);
    assert_ok(map, error);
    assert_true(map->columns == 1801 && map->rows == 3601);
    const double *column = test_gdal_samples("N60E008.hgt", "-srcwin 1800 0 1 3601", 3601);
    for (size_t row = 0; row < 3601; row++) {
        assert_near(map->heights[row * 1801 + 1800], column[row], 0);
    }
    double corner[2] = {1800, 3600};
    fw_map_from_sample(fw_heightmap_place(map), corner);
    assert_near(corner[0], 9, 1e-12);
    assert_near(corner[1], 60, 1e-12);
    fw_heightmap_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_northern_tile_may_have_every_other_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
