/** `fieldwork terrain`, beside GDAL's tools. */
#include "app/program.h"
#include "fieldwork/io.h"
#include "fieldwork/map_file.h"
#include "terrain/lands.h"

#include <stdio.h>

enum {
    COLUMNS = 60,
    ROWS = 40,
    HOLE = 20, /**< The column and the row of a sample with no data. */
};

/** `utm.tif` has cells of 30 m, and its north-west corner at (300000, 4920720). */
static int write_terrains(void **state) {
    fw_heightmap *hills = make_hills(COLUMNS, ROWS, 1);
    *sample_of(hills, HOLE, HOLE) = NAN;
    assert_true(fw_heightmap_write(hills, test_path("bare.tif"), NULL, NULL));
    fw_heightmap_destroy(hills);
    test_run_ok(TEST_WORDS("gdal_translate", "-a_srs", "EPSG:32619", "-a_ullr", "300000", "4920720",
                           "301800", "4919520", "bare.tif", "utm.tif"));
    return write_inputs(state);
}

static fw_image *mask_of(const char *input, const char *name) {
    test_run_ok(FIELDWORK("terrain", input, "--mask", name, "-o", "mask.tif"));
    return read_image("mask.tif");
}

static void assert_agrees_with_gdaldem(const char *input) {
    const char *const names[] = {"slope", "aspect", "hillshade"};
    fw_image *slopes = mask_of(input, "slope");
    for (int i = 0; i < 3; i++) {
        test_run_ok(TEST_WORDS("gdaldem", names[i], input, "gdal.tif"));
        fw_image *theirs = read_image("gdal.tif");
        fw_image *ours = i ? mask_of(input, names[i]) : slopes;
        int compared = 0;
        for (int at = 0; at < ours->width * ours->height; at++) {
            double expected = i == 2 ? (theirs->pixels[at] - 1) / 254 : theirs->pixels[at];
            // GDAL sums heights in floats, which blurs the aspect of nearly level ground.
            double tolerance = i == 1 ? 0.02 / slopes->pixels[at] + 0.002 : 0.003;
            if (expected >= 0) {
                assert_that(fabs(remainder(ours->pixels[at] - expected, 360)) <= tolerance,
                            "%s is %g, not %g", names[i], ours->pixels[at], expected);
                compared++;
            }
        }
        assert_true(compared > 0.85 * ours->width * ours->height);
        fw_image_destroy(theirs);
        fw_image_destroy(i ? ours : NULL);
    }
    fw_image_destroy(slopes);
}

static void slope_aspect_and_hillshade_agree_with_gdaldem(void **state) {
    (void)state;
    assert_agrees_with_gdaldem("utm.tif");
}

static void a_real_terrains_masks_agree_with_gdaldem(void **state) {
    (void)state;
    test_run_ok(TEST_WORDS("gdal_translate", "-srcwin", "400", "400", "300", "300",
                           test_data("terrain/white_mountains_utm.tif"), "real.tif"));
    assert_agrees_with_gdaldem("real.tif");
}

/** The lines of gdalinfo that give the corners, on the map and in degrees. */
static char *corners_of(const char *path) {
    const char *text = strstr(test_run_ok(TEST_WORDS("gdalinfo", path)).out, "Upper Left");
    assert_non_null(text);
    return strndup(text, (size_t)(strstr(text, "Band 1") - text));
}

static void assert_same_place(const char *input, const char *north_up) {
    fw_image_destroy(mask_of(input, "altitude"));
    char *expected = corners_of(north_up);
    char *written = corners_of("mask.tif");
    assert_string_equal(written, expected);
    free(expected);
    free(written);
}

static void a_mask_lies_where_its_terrain_does(void **state) {
    (void)state;
    assert_same_place("utm.tif", "utm.tif");
    const char *const variants[][2] = {
        {"-mo", "AREA_OR_POINT=Point"},
        {"-a_srs", "+proj=lcc +lat_1=33 +lat_2=45 +lon_0=-96 +ellps=GRS80 +units=us-ft"},
        {"-a_srs", "EPSG:2263+6360"}};
    for (int i = 0; i < 3; i++) {
        test_run_ok(
            TEST_WORDS("gdal_translate", variants[i][0], variants[i][1], "utm.tif", "other.tif"));
        assert_same_place("other.tif", "other.tif");
    }
    // Heights in feet became metres, and read back as such.
    fw_heightmap *feet = fw_heightmap_read(test_path("other.tif"), NULL, NULL);
    fw_heightmap *metres = fw_heightmap_read(test_path("mask.tif"), NULL, NULL);
    assert_maps_agree(feet, metres, 0, "altitude");
    fw_heightmap_destroy(feet);
    fw_heightmap_destroy(metres);

    test_run_ok(TEST_WORDS("gdal_translate", "-a_ullr", "300000", "4919520", "301800", "4920720",
                           "utm.tif", "south_up.tif"));
    assert_same_place("south_up.tif", "utm.tif");
    test_write("grid.asc",
               "ncols 2\nnrows 2\nxllcenter 500\nyllcenter 700\ncellsize 4\n1 2\n3 4\n");
    assert_same_place("grid.asc", "grid.asc");
}

static void real_terrains_keep_their_places(void **state) {
    (void)state;
    const char *const names[] = {"terrain/N44W072.hgt", "terrain/rmnp-dem.tif",
                                 "terrain/west_bijou_gully.asc"};
    for (int i = 0; i < 3; i++) {
        assert_same_place(test_data(names[i]), test_data(names[i]));
    }
}

static void latitude_and_longitude_agree_with_gdaltransform(void **state) {
    (void)state;
    const test_command transform = {
        TEST_WORDS("gdaltransform", "-t_srs", "EPSG:4326", "-output_xy", "utm.tif"),
        .input = test_write("pixel.txt", "47.5 13.5\n")};
    char *rest = NULL;
    double longitude = strtod(test_run(&transform).out, &rest);
    fw_image *east = mask_of("utm.tif", "longitude");
    fw_image *north = mask_of("utm.tif", "latitude");
    assert_near(pixel_at(east, 47, 13, 0), longitude, 1e-5);
    assert_near(pixel_at(north, 47, 13, 0), strtod(rest, NULL), 1e-5);
    assert_true(isnan(pixel_at(north, HOLE, HOLE, 0)));
    fw_image_destroy(east);
    fw_image_destroy(north);
}

static void a_model_in_degrees_has_each_rows_true_cell(void **state) {
    (void)state;
    fw_heightmap *plane = make_plane(5, 31, 1, 1, 5000, 0);
    assert_true(fw_heightmap_write(plane, test_path("plane.tif"), NULL, NULL));
    fw_heightmap_destroy(plane);
    test_run_ok(TEST_WORDS("gdal_translate", "-a_srs", "EPSG:4326", "-a_ullr", "0", "60.5", "5",
                           "29.5", "plane.tif", "degrees.tif"));
    fw_image *slopes = mask_of("degrees.tif", "slope");
    // A degree of longitude is 55,800 m at 60 degrees, and 96,486 m at 30.
    assert_near(pixel_at(slopes, 2, 0, 0), atan(5000 / 55800.0) * 180 / M_PI, 1e-3);
    assert_near(pixel_at(slopes, 2, 30, 0), atan(5000 / 96486.0) * 180 / M_PI, 1e-3);
    fw_image_destroy(slopes);
}

static void geojson_covers_what_gdal_rasterize_burns(void **state) {
    (void)state;
    test_write("map.geojson",
               "\xef\xbb\xbf{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"name\", "
               "\"properties\": {\"name\": \"urn:ogc:def:crs:EPSG::32619\"}}, \"features\": [\r\n"
               "{\"type\": \"Feature\", \"properties\": {\"KIND\": \"lake\"}, \"geometry\": "
               "{\"type\": \"Polygon\", \"coordinates\": [[[300100, 4920600], [301500, 4920500], "
               "[301000, 4919600], [300100, 4920600]], [[300800, 4920400], [301200, 4920400], "
               "[301000, 4920000], [300800, 4920400]]]}},\r\n"
               "{\"type\": \"Feature\", \"properties\": {\"kind\": \"road\", \"width\": \"3 m\"}, "
               "\"geometry\": {\"type\": \"LineString\", \"coordinates\": [[300045, 4910000], "
               "[300045, 4930000]]}}]}");
    test_run_ok(TEST_WORDS("ogr2ogr", "-lco", "RFC7946=YES", "degrees.geojson", "map.geojson"));
    test_run_ok(TEST_WORDS("gdal_rasterize", "-burn", "1", "-where", "OGR_GEOMETRY='POLYGON'",
                           "-te", "300000", "4919520", "301800", "4920720", "-tr", "30", "30",
                           "map.geojson", "burnt.tif"));
    fw_image *burnt = read_image("burnt.tif");
    const char *const files[] = {"file=map.geojson", "file=degrees.geojson"};
    for (int i = 0; i < 2; i++) {
        test_run_ok(FIELDWORK("terrain", "utm.tif", "--mask", "geojson", "-D", files[i], "-D",
                              "where=kind=sea,Lake", "-o", "lake.tif"));
        fw_image *lake = read_image("lake.tif");
        double area = 0;
        for (int at = 0; at < COLUMNS * ROWS; at++) {
            bool has_data = at != HOLE * COLUMNS + HOLE;
            assert_true(has_data ? fabsf(lake->pixels[at] - burnt->pixels[at]) <= 0.7F
                                 : isnan(lake->pixels[at]));
            area += has_data ? 900 * lake->pixels[at] : 0;
        }
        assert_near(area, 655000 - 80000, 2000);
        fw_image_destroy(lake);
    }
    test_run_ok(
        FIELDWORK("terrain", "utm.tif", "--mask", "geojson", "-D", files[0], "-o", "all.tif"));
    fw_image *all = read_image("all.tif");
    assert_near(pixel_at(all, 1, 30, 0), 3.0 / 30, 1e-6);
    fw_image_destroy(all);

    // A GeoTIFF of a part lies on that part.
    test_run_ok(
        TEST_WORDS("gdal_translate", "-srcwin", "10", "5", "9", "8", "burnt.tif", "part.tif"));
    test_run_ok(FIELDWORK("terrain", "utm.tif", "--mask", "image", "-D", "file=part.tif", "-o",
                          "laid.tif"));
    fw_image *laid = read_image("laid.tif");
    for (int at = 0; at < COLUMNS * 20; at++) {
        bool within =
            at % COLUMNS >= 10 && at % COLUMNS < 19 && at / COLUMNS >= 5 && at / COLUMNS < 13;
        assert_near(laid->pixels[at], within ? burnt->pixels[at] : 0, 1e-6);
    }
    fw_image_destroy(laid);
    fw_image_destroy(burnt);
}

static void scripts_combine_masks_and_return_them_by_name(void **state) {
    (void)state;
    test_write(
        "masks.lua",
        "local land = heightmap{ file = 'ramp.png', cell = 10, height = param('top', 80) }\n"
        "local up = land:mask('altitude')\n"
        "local road = land:mask('line', { {0, 20}, {80, 20}, width = 4 })\n"
        "assert(math.abs(land:mask('slope'):at(30, 7) - 45) < 0.5)\n"
        "assert(math.abs(up:quantile(0.5) - 40) < 0.2 and select(2, up:range()) == 80)\n"
        "assert(road:distance():at(vec(5, 99, 31)) == 9 and (-road):at(1, 19) == -1)\n"
        "assert(up:band(35, 45):at(40, 0) == 1 and up:band(0, 10, 5):at(40, 0) == 0)\n"
        "assert(land:mask('footprint', points{ position = {{5, 0, 5}} }, 3):at(7, 7) == 1)\n"
        "local t = points{ position = {{20, 0, 5}} }:sample_mask('e', mask(land, 'x'))\n"
        "assert(t:row(0).e == 20)\n"
        "local ring = spline{ {0, 0, 0}, {9, 0, 0}, {9, 0, 9}, closed = true, smooth = false }\n"
        "assert(land:mask('line', ring, 2):at(4, 4) == 1 and land:mask('area', ring):at(7, 2) == "
        "1)\n"
        "local cut = (up - 2 * road:distance():below(0)):heightmap()\n"
        "return { cut = cut:mask('altitude'), hump = 1 - up:ramp{ {0, 0}, {40, 1}, {80, 0} } }\n");
    fw_image *cut = mask_of("masks.lua", "cut");
    assert_near(pixel_at(cut, 8, 2, 0), 78, 1e-4);
    assert_near(pixel_at(cut, 8, 1, 0), 80, 1e-4);
    fw_image *hump = mask_of("masks.lua", "hump");
    assert_near(pixel_at(hump, 2, 0, 0), 0.5, 0.01);
    fw_image *east = mask_of("masks.lua", "x");
    assert_near(pixel_at(east, 3, 0, 0), 30, 0);
    fw_image_destroy(cut);
    fw_image_destroy(hump);
    fw_image_destroy(east);
    assert_refused(&(test_command){FIELDWORK("terrain", "masks.lua", "-o", "a.tif")}, 2,
                   "cut, hump");
    assert_refused(
        &(test_command){FIELDWORK("terrain", "masks.lua", "--mask", "cut", "-o", "ramp.png")}, 2,
        "ramp.png");
}

static void sixteen_bit_files_span_the_levels(void **state) {
    (void)state;
    const char *const paths[] = {"x.png", "x.r16"};
    fw_heightmap *square = make_plane(4, 4, 1, 1, 1, 0);
    assert_true(fw_heightmap_write(square, test_path("square.tif"), NULL, NULL));
    fw_heightmap_destroy(square);
    for (int i = 0; i < 2; i++) {
        test_run_ok(
            FIELDWORK("terrain", "square.tif", "--mask", "x", "--levels", "-1,2", "-o", paths[i]));
        fw_image *levels = read_image(paths[i]);
        assert_near(pixel_at(levels, 0, 1, 0), 1.0 / 3, 1e-6);
        assert_near(pixel_at(levels, 3, 1, 0), 1, 0);
        fw_image_destroy(levels);
    }
}

static void faults_name_their_cause(void **state) {
    (void)state;
    test_write("cut.geojson", "{\"type\": \"Point\",\n\"coordinates\": [1, ");
    test_write("odd.geojson", "{\"type\": \"Polygon\", \"coordinates\": [[1, 2]]}");
    test_write("spot.geojson", "{\"type\": \"Point\", \"coordinates\": [-71, 44]}");
    test_write("ball.lua", "\nreturn sphere{}:mask('slope')");
    test_write("ramp.lua",
               "local up = terrain{ samples = 4 }:mask('x')\nreturn up:ramp{ {2, 0}, {1, 1} }");
    test_write("deep.lua",
               "local up = terrain{ samples = 4 }:mask('x')\nwhile up do up = up + 1 end");
    const struct {
        const char *input, *mask, *setting;
        int status;
        const char *words;
    } cases[] = {
        {"utm.tif", "slop", "cell=1", 2, "did you mean \"slope\""},
        {"utm.tif", "blur", "radius=1", 2, "changes a mask"},
        {"utm.tif", "wind", "directon=3", 2, "help wind"},
        {"utm.tif", "illumination", "latitude=100", 2, "latitude"},
        {"bare.tif", "latitude", "cell=1", 1, "where on the Earth"},
        {"ball.csv", "slope", "cell=1", 1, "ball.csv"},
        {"utm.tif", "geojson", "file=cut.geojson", 1, "cut.geojson:2:"},
        {"utm.tif", "geojson", "file=odd.geojson", 1, "do not suit its type"},
        {"bare.tif", "geojson", "file=spot.geojson", 1, "set `space`"},
        {"utm.tif", "image", "file=absent.png", 1, "absent.png"},
        {"ball.lua", "slope", "detail=9", 1, "ball.lua:2:"},
        {"ramp.lua", "slope", "detail=9", 1, "list them rising"},
        {"deep.lua", "slope", "detail=9", 1, "over 1000 steps"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(&(test_command){FIELDWORK("terrain", cases[i].input, "--mask", cases[i].mask,
                                                 "-D", cases[i].setting, "-o", "never.tif")},
                       cases[i].status, cases[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slope_aspect_and_hillshade_agree_with_gdaldem),
        cmocka_unit_test(a_real_terrains_masks_agree_with_gdaldem),
        cmocka_unit_test(a_mask_lies_where_its_terrain_does),
        cmocka_unit_test(real_terrains_keep_their_places),
        cmocka_unit_test(latitude_and_longitude_agree_with_gdaltransform),
        cmocka_unit_test(a_model_in_degrees_has_each_rows_true_cell),
        cmocka_unit_test(geojson_covers_what_gdal_rasterize_burns),
        cmocka_unit_test(scripts_combine_masks_and_return_them_by_name),
        cmocka_unit_test(sixteen_bit_files_span_the_levels),
        cmocka_unit_test(faults_name_their_cause),
    };
    return cmocka_run_group_tests(tests, write_terrains, NULL);
}
