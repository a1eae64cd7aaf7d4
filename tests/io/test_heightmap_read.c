#include "base/memory.h"
#include "io/raster_check.h"
#include "io/raster_samples.h"

#include <stdio.h>
#include <unistd.h>

#define FOOT 0.3048
#define SURVEY_FOOT (1200.0 / 3937)
#define GRID_HEADER "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\n"

static test_notes heard;

static fw_heightmap *read_map(const char *name, fw_heightmap_read_params params) {
    fw_error error;
    params.notes = test_listen(&heard);
    fw_heightmap *map = fw_heightmap_read(test_path(name), &params, &error);
    assert_ok(map, error);
    return map;
}

static fw_heightmap *read_plainly(const char *name) {
    return read_map(name, (fw_heightmap_read_params){0});
}

static size_t sample_count(const fw_heightmap *map) {
    return (size_t)map->columns * (size_t)map->rows;
}

static void assert_height(const fw_heightmap *map, size_t i, double expected, const char *what) {
    double height = map->heights[i];
    assert_that(isnan(expected) ? isnan(height) : fabs(height - expected) <= 1e-7 * fabs(expected),
                "%s: height %zu is %.9g, not %.9g", what, i, height, expected);
}

static void real_files_have_the_heights_that_gdal_reads(void **state) {
    (void)state;
    // Cells in degrees are measured with PROJ's geodesics, at the middle of the map.
    static const struct {
        const char *path;
        int columns;
        double cell_x, cell_z, no_data, scale, offset;
    } files[] = {
        {"terrain/white_mountains_utm.tif", 1024, 30, 30, NAN, 1, 0},
        {"terrain/rmnp-dem.tif", 152, 233.608, 234.298, 65535, 1, 0},
        {"terrain/west_bijou_gully.asc", 43, 3, 3, 0, 1, 0},
        {"terrain/bw16bit.png", 1280, 1, 1, NAN, 127.9 / 65535, 0},
        {"terrain/fuji.png", 512, 1, 1, NAN, 0.1, -10000},
        {"terrain/terrarium.png", 256, 1, 1, NAN, 1.0 / 256, -32768},
        {"terrain/N44W072.hgt", 1201, 66.275, 92.602, NAN, 1, 0},
    };
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        const char *name = test_copy(test_data(files[i].path));
        fw_heightmap *map = read_plainly(name);
        assert_int_equal(map->columns, files[i].columns);
        assert_near(map->cell_x, files[i].cell_x, 1e-3);
        assert_near(map->cell_z, files[i].cell_z, 1e-3);
        bool coded = files[i].offset != 0;
        const double *samples = test_gdal_samples(name, coded ? "-b 1 -b 2 -b 3" : "",
                                                  sample_count(map) * (coded ? 3 : 1));
        for (size_t j = 0; j < sample_count(map); j++) {
            double level = *samples++;
            for (int digit = 1; coded && digit < 3; digit++) {
                level = 256 * level + *samples++;
            }
            level = level == files[i].no_data ? NAN : level;
            assert_height(map, j, level * files[i].scale + files[i].offset, name);
        }
        fw_heightmap_destroy(map);
    }
}

static void a_geotiff_states_its_cell_and_the_unit_of_its_heights(void **state) {
    (void)state;
    static const struct {
        const char *options;
        double cell_x, cell_z, scale, offset;
        const char *note;
    } cases[] = {
        {"-a_srs EPSG:32619", 10, 20, 1, 0, ""},
        {"", 10, 20, 1, 0, ""},
        {"-a_srs EPSG:32619 -a_scale 0.25 -a_offset -40", 10, 20, 0.25, -40, ""},
        {"-a_srs EPSG:32619+5703 -a_scale 0.25 -a_offset -40", 10, 20, 0.25, -40, ""},
        {"-a_srs EPSG:32619+8228", 10, 20, FOOT, 0, ""},
        {"-a_srs EPSG:2263+5703", 10 * SURVEY_FOOT, 20 * SURVEY_FOOT, 1, 0, ""},
        {"-a_srs EPSG:2263+6360", 10 * SURVEY_FOOT, 20 * SURVEY_FOOT, SURVEY_FOOT, 0, ""},
        {"-a_srs EPSG:2222", 10 * FOOT, 20 * FOOT, FOOT, 0, "taken as feet"},
        {"-a_srs EPSG:3857", 10, 20, 1, 0, "Web Mercator"},
    };
    float pixels[] = {100, 200, -9, 400, -32768, 600};
    test_write_for_gdal("hill", &(fw_image){3, 2, 1, pixels});
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_tool(
            "gdal_translate -q -ot Int16 -a_nodata -9 -a_ullr 5000 840 5030 800 %s hill a.tif",
            cases[i].options);
        fw_heightmap *map = read_plainly("a.tif");
        assert_near(map->cell_x, cases[i].cell_x, 1e-9);
        assert_near(map->cell_z, cases[i].cell_z, 1e-9);
        for (size_t j = 0; j < FW_COUNT_OF(pixels); j++) {
            double expected = pixels[j] < 0 ? NAN : pixels[j] * cases[i].scale + cases[i].offset;
            assert_height(map, j, expected, cases[i].options);
        }
        assert_true(map->black == map->heights[0] && map->white == map->heights[5]);
        assert_contains(heard.text, cases[i].note);
        assert_int_equal(!*heard.text, !*cases[i].note);
        fw_heightmap_destroy(map);
    }
}

static void a_south_up_geotiff_is_turned_north_up(void **state) {
    (void)state;
    test_write_for_gdal("hill", &(fw_image){2, 2, 1, (float[]){1, 2, 3, 4}});
    test_tool("gdal_translate -q -a_srs EPSG:32619 -a_ullr 5000 800 5020 820 hill a.tif");
    fw_heightmap *map = read_plainly("a.tif");
    assert_memory_equal(map->heights, ((float[]){3, 4, 1, 2}), sizeof(float[4]));
    fw_heightmap_destroy(map);
}

static void tiles_that_a_sparse_geotiff_leaves_out_have_no_data(void **state) {
    (void)state;
    float pixels[32] = {-1.1F};
    for (size_t i = 1; i < FW_COUNT_OF(pixels); i++) {
        pixels[i] = i < 20 ? pixels[0] : 5;
    }
    test_write_for_gdal("hill", &(fw_image){32, 1, 1, pixels});
    test_tool("gdal_translate -q -a_nodata -1.1 -co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE=16 "
              "hill a.tif");
    fw_heightmap *map = read_plainly("a.tif");
    for (size_t i = 0; i < FW_COUNT_OF(pixels); i++) {
        assert_height(map, i, i < 20 ? NAN : 5, "sparse");
    }
    fw_heightmap_destroy(map);
}

static void colours_are_told_from_codes_and_the_user_can_overrule(void **state) {
    (void)state;
    static const struct {
        float pixels[6];
        const char *encoding;
        double first;
        const char *note;
    } cases[] = {
        {{1, 173, 176, 1, 174, 0}, NULL, 1000, "Terrain-RGB"},
        {{131, 232, 128, 131, 240, 0}, NULL, 1000.5, "Terrarium"},
        {{255, 0, 0, 0, 0, 255}, NULL, 0.2126, "by brightness"},
        {{51, 51, 51, 128, 128, 128}, NULL, 0.2, "terraces"},
        {{128, 128, 128, 128, 128, 128}, "terrarium", 128.5, "does not state its cell"},
        {{131, 0, 0, 131, 9, 0}, "grey", 0.2126 * 131 / 255, "terraces"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        float pixels[6];
        test_write_for_gdal("rgb",
                            &(fw_image){2, 1, 3, memcpy(pixels, cases[i].pixels, sizeof pixels)});
        test_tool("gdal_translate -q -ot Byte rgb a.png");
        fw_heightmap *map = read_map(
            "a.png", (fw_heightmap_read_params){.height = 1, .encoding = cases[i].encoding});
        assert_height(map, 0, cases[i].first, cases[i].note);
        assert_contains(heard.text, cases[i].note);
        fw_heightmap_destroy(map);
    }
}

static void an_r16_is_read_in_its_own_byte_order_and_scaled_as_told(void **state) {
    (void)state;
    uint8_t bytes[2 * 8 * 8];
    for (size_t big = 0; big < 2; big++) {
        for (size_t i = 0; i < sizeof bytes / 2; i++) {
            bytes[2 * i + big] = (uint8_t)(101 * i);
            bytes[2 * i + !big] = (uint8_t)(101 * i >> 8);
        }
        test_write_bytes("a.r16", bytes, sizeof bytes);
        fw_heightmap *map = read_map("a.r16", (fw_heightmap_read_params){.cell = 2, .height = 500});
        assert_true(map->cell_x == 2 && map->cell_z == 2 && map->black == 0 && map->white == 500);
        for (size_t i = 0; i < sizeof bytes / 2; i++) {
            assert_height(map, i, 101.0 * (double)i * 500 / 65535, "a.r16");
        }
        assert_int_equal(strstr(heard.text, "big-endian") != NULL, big);
        fw_heightmap_destroy(map);
    }
}

static void ascii_grids_as_people_save_them_give_the_clean_result(void **state) {
    (void)state;
    const char *const texts[] = {
        GRID_HEADER "1.5 2 3\n4 -9999 6\n",
        GRID_HEADER "NODATA_value nan\n 1.5e0 2 3 4\n\n nan +6",
        "\xef\xbb\xbfNCOLS\t3\r\nNROWS\t2\r\nXLLCENTER 9\r\nYLLCENTER 9\r\nCELLSIZE 2,5\r\n"
        "NODATA_VALUE 0\r\n1,5\t2\t3\r\n4\t0\t6\r\n",
    };
    const double expected[] = {1.5, 2, 3, 4, NAN, 6};
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        test_write("a.asc", texts[i]);
        fw_heightmap *map = read_plainly("a.asc");
        assert_true(map->columns == 3 && map->rows == 2 && map->cell_x == 2.5);
        for (size_t j = 0; j < FW_COUNT_OF(expected); j++) {
            assert_height(map, j, expected[j], texts[i]);
        }
        fw_heightmap_destroy(map);
    }
}

static void broken_grids_are_refused_with_the_cause(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"a.asc", GRID_HEADER "1 2 3\n4 n/a 6\n", "a.asc:7: \"n/a\" is not a number"},
        {"a.asc", GRID_HEADER "1 2 3\r4 n/a 6\r", "a.asc:7: \"n/a\" is not a number"},
        {"a.asc", GRID_HEADER "1 2 3\n4 5 6 7\n", "more heights than the 3 by 2"},
        {"a.asc", GRID_HEADER "1.0 2.0 3.0\n4.0\n", "fewer heights than the 3 by 2"},
        {"a.asc", GRID_HEADER "nodata_value 1\n1 1 1 1 1 1\n", "every sample is marked as no data"},
        {"a.asc", "ncols 1\nnrows 1\n5\n", "lacks a valid cellsize"},
        {"a.r16", "123456", "not a square of 16-bit samples"},
        {"a.hgt", "", "it is empty"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_write(cases[i][0], cases[i][1]);
        test_heightmap_fails(cases[i][0], cases[i][2]);
    }
}

/** With no header, a cut that leaves a square is a whole file. */
static bool is_smaller_square(const char *name, size_t size) {
    return (strstr(name, ".r16") || strstr(name, ".hgt")) && fmod(sqrt((double)size / 2), 1) == 0;
}

static void every_cut_is_reported_or_gives_the_whole_map(void **state) {
    (void)state;
    for (const char *const *name = test_raster_samples(); *name; name++) {
        const char *path = test_path(*name);
        fw_heightmap *whole = read_plainly(*name);
        size_t size;
        test_read(path, &size);
        while (size-- > 0) {
            assert_int_equal(truncate(path, (off_t)size), 0);
            fw_error error;
            fw_heightmap *cut = fw_heightmap_read(
                path, &(fw_heightmap_read_params){.notes = test_listen(&heard)}, &error);
            if (!cut) {
                assert_contains(error.message, *name);
                assert_int_equal(error.status, FW_ERROR_INPUT);
            } else if (!is_smaller_square(*name, size) && !strstr(heard.text, "may be cut off")) {
                assert_that(sample_count(cut) == sample_count(whole) &&
                                cut->cell_x == whole->cell_x,
                            "%s, cut to %zu bytes, has another size", *name, size);
                for (size_t i = 0; i < sample_count(cut); i++) {
                    assert_height(cut, i, whole->heights[i], *name);
                }
            }
            fw_heightmap_destroy(cut);
        }
        fw_heightmap_destroy(whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_files_have_the_heights_that_gdal_reads),
        cmocka_unit_test(a_geotiff_states_its_cell_and_the_unit_of_its_heights),
        cmocka_unit_test(a_south_up_geotiff_is_turned_north_up),
        cmocka_unit_test(tiles_that_a_sparse_geotiff_leaves_out_have_no_data),
        cmocka_unit_test(colours_are_told_from_codes_and_the_user_can_overrule),
        cmocka_unit_test(an_r16_is_read_in_its_own_byte_order_and_scaled_as_told),
        cmocka_unit_test(ascii_grids_as_people_save_them_give_the_clean_result),
        cmocka_unit_test(broken_grids_are_refused_with_the_cause),
        cmocka_unit_test(every_cut_is_reported_or_gives_the_whole_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
