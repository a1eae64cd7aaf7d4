/** What the files beside a grid, and a GeoTIFF's codes, say about it. GDAL writes most of them. */
#include "base/memory.h"
#include "fieldwork/cache.h"
#include "fieldwork/map.h"
#include "fieldwork/map_file.h"
#include "io/map_system.h"
#include "io/raster.h"
#include "io/raster_check.h"

#include <limits.h>
#include <stdio.h>

#define GRID "ncols 3\nnrows 2\nxllcorner 5000\nyllcorner 800\ncellsize 10\n1 2 3\n4 5 6\n"
#define DEGREE "0.0174532925199433"

static test_notes heard;

static fw_heightmap *read_map(const char *name) {
    fw_error error;
    fw_heightmap *map = fw_heightmap_read(
        test_path(name), &(fw_heightmap_read_params){.notes = test_listen(&heard)}, &error);
    assert_ok(map, error);
    return map;
}

static void an_aux_xml_makes_a_plain_image_the_same_as_a_geotiff(void **state) {
    (void)state;
    test_write("hill.asc", GRID);
    test_tool("gdal_translate -q -ot UInt16 -a_srs EPSG:2263+8228 -a_nodata 2 -a_scale 0.5 "
              "-a_offset -10 -a_ullr 5000 800 5030 840 hill.asc whole.tif");
    test_tool("gdal_translate -q whole.tif a.png");
    test_tool("gdal_translate -q -co PROFILE=BASELINE whole.tif a.tif");
    for (const char *const *name = (const char *[]){"whole.tif", "a.png", "a.tif", NULL}; *name;
         name++) {
        fw_heightmap *map = read_map(*name);
        const double levels[] = {4, 5, 6, 1, NAN, 3};
        for (size_t i = 0; i < FW_COUNT_OF(levels); i++) {
            double error = map->heights[i] - (levels[i] / 2 - 10) * FOOT_METRES;
            assert_that(isnan(levels[i]) ? isnan(map->heights[i]) : fabs(error) < 1e-6,
                        "%s: height %zu is %g", *name, i, map->heights[i]);
        }
        assert_near(map->cell_x, 10 * SURVEY_FOOT_METRES, 1e-9);
        assert_near(map->cell_z, 20 * SURVEY_FOOT_METRES, 1e-9);
        const fw_map_place *place = fw_heightmap_place(map);
        assert_true(place->known && place->epsg == 2263 && place->x[2] == 5005 &&
                    place->y[2] == 830);
        assert_string_equal(heard.text, "");
        fw_heightmap_destroy(map);
    }
    char companion[PATH_MAX];
    assert_true(fw_companion_path(test_path("a.png"), 1, companion, sizeof companion));
    assert_string_equal(companion, test_path("a.png.aux.xml"));

    test_write("whole.tif.aux.xml",
               "<?xml version='1.0'?><!-- <GeoTransform>0</GeoTransform> -->\n<PAMDataset>"
               "<SRS>PROJCS[&quot;a&quot;,UNIT[&quot;ft&quot;,0.3048006096012192]]</SRS>"
               "<GeoTransform>7, 4, 0, 9, 0, -4</GeoTransform>"
               "<PAMRasterBand band='1'><Metadata><Scale>9</Scale></Metadata><Offset>0</Offset>"
               "<UnitType>cm</UnitType><Empty a='>'/></PAMRasterBand>"
               "<PAMRasterBand band='12'><Scale>7</Scale></PAMRasterBand></PAMDataset>");
    fw_heightmap *map = read_map("whole.tif");
    assert_near(map->heights[0], 0.005, 1e-9);
    assert_near(map->cell_z, 4 * SURVEY_FOOT_METRES, 1e-9);
    assert_true(fw_heightmap_place(map)->epsg == 2263 && fw_heightmap_place(map)->y[2] == 7);
    fw_heightmap_destroy(map);
}

static void a_broken_aux_xml_is_refused_by_name(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"<PAMDataset><GeoTransform>1,2,3</GeoTransform></PAMDataset>", "is not six numbers"},
        {"<PAMDataset><GeoTransform>1,0,0,1,0,0</GeoTransform></PAMDataset>", "no size"},
        {"<PAMDataset><PAMRasterBand band=\"1\"><Scale>0,5</Scale>", "its Scale is not a number"},
        {"<PAMDataset><PAMRasterBand band=\"1\">", "b.asc.aux.xml: it is cut off"},
    };
    test_write("b.asc", GRID);
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_write("b.asc.aux.xml", cases[i][0]);
        test_heightmap_fails("b.asc", cases[i][1]);
    }
}

static void a_geotiff_may_leave_its_units_to_its_code(void **state) {
    (void)state;
    test_write("hill.asc", GRID);
    test_tool("gdal_translate -q -co GEOTIFF_VERSION=1.1 -a_srs EPSG:2263 hill.asc feet.tif");
    fw_heightmap *map = read_map("feet.tif");
    assert_near(map->cell_x, 10 * SURVEY_FOOT_METRES, 1e-9);
    fw_heightmap_destroy(map);
    test_tool("gdal_translate -q -co GEOTIFF_VERSION=1.1 -a_srs EPSG:4807 -a_ullr 2 50 2.03 49.98 "
              "hill.asc grads.tif");
    map = read_map("grads.tif");
    assert_near(fw_heightmap_place(map)->degrees_per_unit, 0.9, 1e-12);
    fw_heightmap_destroy(map);
}

static void what_a_tiff_has_that_is_not_read_gets_a_note(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"-gcp 0 0 9 9 -gcp 3 0 39 9 -gcp 0 2 9 -11", "control points"},
        {"-mask 1 --config GDAL_TIFF_INTERNAL_MASK YES", "it has a mask"},
    };
    test_write("hill.asc", GRID);
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_tool("gdal_translate -q %s hill.asc noted.tif", cases[i][0]);
        fw_heightmap_destroy(read_map("noted.tif"));
        assert_contains(heard.text, cases[i][1]);
    }
}

static void a_system_has_its_own_unit_and_code_and_not_those_of_its_parts(void **state) {
    (void)state;
    static const struct {
        const char *text;
        fw_map_system system;
    } cases[] = {
        {"GEODCRS[\"a\",ELLIPSOID[\"b\",1,2,LENGTHUNIT[\"m\",1]],AXIS[\"y\",north,ANGLEUNIT["
         "\"d\"," DEGREE "]],AXIS[\"h\",up,LENGTHUNIT[\"m\",1]],ID[\"EPSG\",4979]]",
         {true, 1, 0, 4979}},
        {"projcs (\"CAP_VERT ]\", geogcs(\"b\",unit(\"d\"," DEGREE
         "),authority(\"EPSG\",\"4326\")),\n"
         "unit (\"ft\", 0.3048), authority(\"epsg\",\"9141\"))",
         {false, 0.3048, 0, 9141}},
        {"BOUNDCRS[SOURCECRS[PROJCRS[\"a\",BASEGEOGCRS[\"b\",ID[\"EPSG\",4277]],LENGTHUNIT[\"km\","
         "1000],"
         "ID[\"ESRI\",54]]],TARGETCRS[GEOGCRS[\"c\",ANGLEUNIT[\"d\"," DEGREE
         "],ID[\"EPSG\",4326]]]]",
         {false, 1000, 0, 0}},
        {"PROJCS[\"a\",UNIT[\"m\",1,AUTHORITY[\"EPSG\",\"9001\"]]],VERTCS[\"b\",UNIT[\"ft\",0.3048]"
         "]",
         {false, 1, 0.3048, 0}},
        {"Projection GEOGRAPHIC [old]\nUnits DD\nZunits METERS\n", {true, 1, 1, 0}},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_map_system found = fw_map_system_read(cases[i].text);
        const fw_map_system *right = &cases[i].system;
        assert_that(found.geographic == right->geographic && found.unit == right->unit &&
                        found.height_metres == right->height_metres && found.epsg == right->epsg,
                    "%s has the unit %g and the code %d", cases[i].text, found.unit, found.epsg);
    }
}

static uint16_t hill_at(size_t x, size_t y) {
    return (uint16_t)(30000 + 9000 * sin((double)x / 9) + 9000 * cos((double)y / 11));
}

static void write_hill(const char *name, size_t columns, size_t rows) {
    uint16_t samples[64 * 64];
    for (size_t i = 0; i < columns * rows; i++) {
        samples[i] = hill_at(i % columns, i / columns);
    }
    test_write_bytes(name, samples, columns * rows * sizeof *samples);
}

static void an_oblong_r16_takes_its_size_from_its_name_or_its_json(void **state) {
    (void)state;
    test_write("unreal.json", "\xef\xbb\xbf{\"width\": 5, \"height\": 3, \"bbp\": 16}");
    test_write("biome.json", "{\"columns\": 5, \"rows\": 3, \"x\": 0.5}");
    test_write("2x2_of_5X3.json", "{\"height\": 600}");
    const char *const names[] = {"unreal.raw", "biome.R16", "2x2_of_5X3.r16"};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        write_hill(names[i], 5, 3);
        fw_heightmap *map = read_map(names[i]);
        assert_true(map->columns == 5 && map->rows == 3);
        assert_near(map->heights[13] / map->white * 65535, hill_at(3, 2), 0.01);
        fw_heightmap_destroy(map);
    }
    // Only what states a size is an input, which no output may then replace.
    char companion[PATH_MAX];
    assert_true(fw_companion_path(test_path(names[0]), 1, companion, sizeof companion));
    assert_false(fw_companion_path(test_path(names[2]), 1, companion, sizeof companion));
    write_hill("unreal.raw", 3, 3);
    fw_heightmap *square = read_map("unreal.raw");
    assert_true(square->columns == 3 && square->rows == 3);
    assert_contains(heard.text, "without the JSON file");
    fw_heightmap_destroy(square);
    write_hill("unreal.raw", 4, 3);
    test_heightmap_fails("unreal.raw", "not the 5 by 3 16-bit samples that unreal.json states");
    write_hill("bare.r16", 5, 3);
    test_heightmap_fails("bare.r16", "put its columns and rows in its name");
}

static void an_oblong_with_the_bytes_of_a_square_gets_a_note(void **state) {
    (void)state;
    const char *const advice[] = {"_32x128 in", NULL, "_128x32 in", "_256x16 in"};
    for (size_t i = 0, columns = 32; i < FW_COUNT_OF(advice); i++, columns *= 2) {
        write_hill("square.r16", columns, (size_t)64 * 64 / columns);
        fw_heightmap_destroy(read_map("square.r16"));
        assert_that(advice[i] ? strstr(heard.text, advice[i]) != NULL
                              : !strstr(heard.text, "oblong"),
                    "%zu columns: %s", columns, heard.text);
    }
}

static void a_geotiff_keeps_the_datum_of_arcinfo_keywords(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int epsg;
    } cases[] = {{"Units DD\nDatum NAD27\nSpheroid CLARKE1866\n", 4267},
                 {"Spheroid GRS80\nDatum NAD83\nUnits DD\n", 4269},
                 {"Units DD\nDatum TOY_M\n", 0},
                 {"Units DD\nSpheroid CLARKE1866\n", 0},
                 {"Units DD\n", 4326}};
    test_write("old.asc", "ncols 2\nnrows 2\nxllcorner -99\nyllcorner 40\ncellsize 1\n1 2\n3 4\n");
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_write("old.prj", cases[i].text);
        fw_heightmap *map = read_map("old.asc");
        fw_error error;
        assert_ok(fw_heightmap_write(map, test_path("made.tif"), NULL, &error), error);
        fw_heightmap_destroy(map);
        map = read_map("made.tif");
        assert_int_equal(fw_heightmap_place(map)->epsg, cases[i].epsg);
        assert_near(fw_heightmap_place(map)->degrees_per_unit, 1, 0);
        fw_heightmap_destroy(map);
    }
}

static void a_mask_takes_its_place_from_an_aux_xml(void **state) {
    (void)state;
    test_write("hill.asc", GRID);
    test_tool("gdal_translate -q -ot Byte -a_srs EPSG:2263 -a_scale 9 hill.asc mask.png");
    fw_map_place place;
    fw_error error;
    fw_image *mask = fw_mask_read_placed(test_path("mask.png"), NULL, NULL, &place, &error);
    assert_ok(mask, error);
    assert_true(place.known && place.epsg == 2263 && place.x[2] == 5005 && place.y[2] == 815);
    assert_near(mask->pixels[5], 6 / 255.0, 1e-7);
    fw_image_destroy(mask);
}

static void a_negative_pixel_scale_is_north_up_with_a_note(void **state) {
    (void)state;
    test_write("hill.asc", GRID);
    test_tool("gdal_translate -q -co ENDIANNESS=NATIVE -a_srs EPSG:32618 hill.asc plus.tif");
    fw_arena arena = {0};
    fw_source file;
    fw_error error;
    assert_ok(fw_source_read(&file, test_path("plus.tif"), &arena, &error), error);
    const double scale[] = {10, 10};
    size_t at = 0;
    while (memcmp(file.bytes + at, (const char *)scale, sizeof scale) != 0) {
        at++;
        assert_true(at + sizeof scale <= file.size);
    }
    memcpy(file.bytes + at, (const double[]){10, -10}, sizeof scale);
    test_write_bytes("minus.tif", file.bytes, file.size);
    fw_arena_clear(&arena);
    for (int minus = 0; minus < 2; minus++) {
        fw_heightmap *map = read_map(minus ? "minus.tif" : "plus.tif");
        assert_true(map->heights[0] == 1 && fw_heightmap_place(map)->y[2] == 815);
        assert_int_equal(strstr(heard.text, "pixel scale in y is negative") != NULL, minus);
        fw_heightmap_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_aux_xml_makes_a_plain_image_the_same_as_a_geotiff),
        cmocka_unit_test(a_broken_aux_xml_is_refused_by_name),
        cmocka_unit_test(a_geotiff_may_leave_its_units_to_its_code),
        cmocka_unit_test(what_a_tiff_has_that_is_not_read_gets_a_note),
        cmocka_unit_test(a_system_has_its_own_unit_and_code_and_not_those_of_its_parts),
        cmocka_unit_test(an_oblong_r16_takes_its_size_from_its_name_or_its_json),
        cmocka_unit_test(an_oblong_with_the_bytes_of_a_square_gets_a_note),
        cmocka_unit_test(a_geotiff_keeps_the_datum_of_arcinfo_keywords),
        cmocka_unit_test(a_mask_takes_its_place_from_an_aux_xml),
        cmocka_unit_test(a_negative_pixel_scale_is_north_up_with_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
