/** A grid of longitudes and latitudes keeps its datum in the GeoTIFF that is made from it. */
#include "app/program.h"

static void gdal_finds_the_system_that_the_prj_file_gave(void **state) {
    (void)state;
    const struct {
        const char *dialect, *code;
    } cases[] = {{"wkt1", "EPSG:4269"}, {"wkt_esri", "EPSG:4267"}, {"wkt_esri", "EPSG:4326"}};
    test_write("grid.asc",
               "ncols 2\nnrows 2\nxllcorner -105\nyllcorner 40\ncellsize 0.001\n1 2\n3 4\n");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_write(
            "grid.prj",
            test_run_ok(TEST_WORDS("gdalsrsinfo", "-o", cases[i].dialect, cases[i].code)).out);
        test_run_ok(FIELDWORK("terrain", "grid.asc", "--mask", "altitude", "-o", "grid.tif"));
        assert_contains(test_run_ok(TEST_WORDS("gdalsrsinfo", "-o", "epsg", "grid.tif")).out,
                        cases[i].code);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gdal_finds_the_system_that_the_prj_file_gave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
