/** Heights that were rounded to levels, against the smooth ground that they came from. */
#include "base/memory.h"
#include "io/raster_check.h"

enum {
    COLUMNS = 300,
    ROWS = 150,
    COUNT = COLUMNS * ROWS,
};

typedef double shape(double x, double y);

static double ramp(double x, double y) {
    return 3 + x / 23 + y / 61;
}

static double hills(double x, double y) {
    return 100 + 20 * sin(x / 31) * cos(y / 23) + 3 * sin((x + y) / 9);
}

static double noise(double x, double y) {
    uint64_t seed = (uint64_t)(x * ROWS + y);
    return test_random(&seed, 0, 255);
}

static void write_levels(shape *height, const char *options, const char *name) {
    static float levels[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int row = i / COLUMNS;
        levels[i] = (float)round(height(i % COLUMNS, row));
    }
    test_write_for_gdal("levels", &(fw_image){COLUMNS, ROWS, 1, levels});
    test_tool("gdal_translate -q %s levels %s", options, name);
}

/** A level is a metre. */
static fw_heightmap *read_levels(const char *name, double height, bool smooth, test_notes *heard) {
    fw_error error;
    const fw_heightmap_read_params how = {
        .height = height, .smooth = smooth, .notes = test_listen(heard)};
    fw_heightmap *map = fw_heightmap_read(test_path(name), &how, &error);
    assert_ok(map, error);
    return map;
}

/** The root mean square of the error in the slope to the east, which is what shading shows. */
static double slope_error(const fw_heightmap *map, shape *height) {
    double sum = 0;
    for (int i = 0; i < COUNT; i++) {
        int x = i % COLUMNS;
        int y = i / COLUMNS;
        double error =
            x ? map->heights[i] - map->heights[i - 1] - (height(x, y) - height(x - 1, y)) : 0;
        sum += isnan(error) ? 0 : error * error;
    }
    return sqrt(sum / COUNT);
}

static void smoothing_recovers_slopes_and_stays_within_half_a_level(void **state) {
    (void)state;
    const struct {
        shape *height;
        const char *options, *name;
        double white;
        const char *warning;
        double share_left;
    } cases[] = {
        {ramp, "-ot Byte", "a.png", 255, "8 bits or fewer", 0.1},
        {hills, "-ot Byte", "a.png", 255, "set -D smooth=true", 0.15},
        {noise, "-ot Byte", "a.png", 255, "terraces", 1.1},
        {hills, "-ot UInt16 -scale 0 255 0 65535", "a.png", 255, "only 8 of its 16", 0.15},
        {hills, "-ot UInt16 -scale 0 255 0 65280", "a.png", 65535.0 / 256, "only 8 of its 16",
         0.15},
        {hills, "-ot Int16 -a_ullr 0 150 300 0 -a_nodata 117", "a.tif", 0, NULL, 0.4},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        write_levels(cases[i].height, cases[i].options, cases[i].name);
        test_notes warned = {0};
        test_notes heard = {0};
        fw_heightmap *stepped = read_levels(cases[i].name, cases[i].white, false, &warned);
        fw_heightmap *smooth = read_levels(cases[i].name, cases[i].white, true, &heard);
        assert_true(cases[i].warning ? strstr(warned.text, cases[i].warning) != NULL
                                     : !*warned.text);
        assert_string_equal(heard.text, "");
        for (int j = 0; j < COUNT; j++) {
            int row = j / COLUMNS;
            assert_int_equal(isnan(smooth->heights[j]), isnan(stepped->heights[j]));
            if (!isnan(smooth->heights[j])) {
                assert_near(smooth->heights[j], round(cases[i].height(j % COLUMNS, row)), 0.5);
                assert_true(smooth->heights[j] >= smooth->black &&
                            smooth->heights[j] <= smooth->white);
            }
        }
        double share = slope_error(smooth, cases[i].height) / slope_error(stepped, cases[i].height);
        assert_that(share < cases[i].share_left, "case %zu keeps %g of its error", i, share);
        fw_heightmap_destroy(stepped);
        fw_heightmap_destroy(smooth);
    }
}

static void heights_with_no_levels_are_left_alone(void **state) {
    (void)state;
    write_levels(hills, "-scale 0 3 0 1", "thirds.tif");
    test_notes heard = {0};
    fw_heightmap *plain = read_levels("thirds.tif", 0, false, &heard);
    fw_heightmap *smooth = read_levels("thirds.tif", 0, true, &heard);
    assert_contains(heard.text, "smooth does nothing");
    assert_memory_equal(plain->heights, smooth->heights, COUNT * sizeof(float));
    fw_heightmap_destroy(plain);
    fw_heightmap_destroy(smooth);
}

static void an_icon_of_one_colour_has_its_heights_in_alpha(void **state) {
    (void)state;
    test_write_for_gdal("icon", &(fw_image){2, 2, 2, (float[]){9, 0, 9, 255, 9, 51, 9, 0}});
    test_tool("gdal_translate -q -ot Byte icon icon.png");
    test_notes heard = {0};
    fw_heightmap *map = read_levels("icon.png", 255, false, &heard);
    assert_memory_equal(map->heights, ((float[]){0, 255, 51, 0}), sizeof(float[4]));
    assert_contains(heard.text, "alpha is read as height");
    fw_heightmap_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smoothing_recovers_slopes_and_stays_within_half_a_level),
        cmocka_unit_test(an_icon_of_one_colour_has_its_heights_in_alpha),
        cmocka_unit_test(heights_with_no_levels_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
