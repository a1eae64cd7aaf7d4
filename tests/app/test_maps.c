/** Map coordinates, on files that GDAL writes. The ground is a plane, so every answer is known. */
#include "app/program.h"
#include "base/memory.h"
#include "fieldwork/fieldwork.h"
#include "io/raster_check.h"
#include "io/table_check.h"

#include <stdio.h>

enum {
    COLUMNS = 40,
    ROWS = 30,
    POINTS = 50,
};

#define MILLIMETRE 1e-3
#define SURVEY_FOOT (1200.0 / 3937)

typedef struct map {
    const char *name, *system;
    double transform[6]; /**< As GDAL has it, from a pixel's corner. */
    double metres[3];    /**< In a unit east, north and up. */
    const char *options;
} map;

/** A degree at 45 degrees north is from the usual series for the WGS 84 ellipsoid. */
static const map maps[] = {
    {"utm.tif", "EPSG:32619", {500000.25, 30, 0, 5000000.75, 0, -20}, {1, 1, 1}, ""},
    {"vast.tif", "EPSG:32619", {300000, 9000, 0, 5100000, 0, -7000}, {1, 1, 1}, ""},
    {"south_up.tif", "EPSG:32619", {500000, 30, 0, 5000000, 0, 20}, {1, 1, 1}, ""},
    {"point.tif", "EPSG:32619", {500000, -3, 0, 5e6, 0, -2}, {1, 1, 1}, "-mo AREA_OR_POINT=Point"},
    {"turned.tif", "EPSG:32619", {500000, 24, 12, 5000000, 18, -16}, {1, 1, 1}, ""},
    {"feet.tif",
     "EPSG:2263",
     {1e6, 30, 0, 5e6, 0, -20},
     {SURVEY_FOOT, SURVEY_FOOT, SURVEY_FOOT},
     ""},
    {"tall.tif", "EPSG:32619+6360", {500000, 30, 0, 5e6, 0, -20}, {1, 1, SURVEY_FOOT}, ""},
    {"degrees.tif", "EPSG:4326", {-71, 3e-4, 0, 45.003, 0, -2e-4}, {78846.84, 111131.78, 1}, ""},
    {"feet.asc",
     "EPSG:2263",
     {1e6, 30, 0, 5e6, 0, -30},
     {SURVEY_FOOT, SURVEY_FOOT, SURVEY_FOOT},
     ""},
    {"degrees.asc", "EPSG:4326", {9, 0.05, 0, 45.75, 0, -0.05}, {78846.84, 111131.78, 1}, ""},
    {"world.tif",
     "",
     {500000, 24, 12, 5000000, 18, -16},
     {1, 1, 1},
     "-co PROFILE=BASELINE -co TFW=YES -ot UInt16"},
};

static void write_map(const map *given) {
    float heights[ROWS][COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int row = i / COLUMNS;
        heights[row][i % COLUMNS] = (float)(1000 + 3 * (i % COLUMNS) - 2 * row);
    }
    test_write_for_gdal("plane", &(fw_image){COLUMNS, ROWS, 1, heights[0]});
    const double *t = given->transform;
    char text[1024];
    snprintf(text, sizeof text,
             "<VRTDataset rasterXSize='%d' rasterYSize='%d'><SRS>%s</SRS><GeoTransform>%.17g,%.17g,"
             "%.17g,%.17g,%.17g,%.17g</GeoTransform><VRTRasterBand dataType='Float32' band='1'>"
             "<SimpleSource><SourceFilename>plane</SourceFilename></SimpleSource></VRTRasterBand>"
             "</VRTDataset>",
             COLUMNS, ROWS, given->system, t[0], t[1], t[2], t[3], t[4], t[5]);
    test_write("plane.vrt", text);
    test_tool("gdal_translate -q %s plane.vrt %s", given->options, given->name);
}

static int write_maps(void **state) {
    (void)state;
    for (size_t i = 0; i < FW_COUNT_OF(maps); i++) {
        write_map(&maps[i]);
    }
    return 0;
}

static double ground(const map *given, double east, double north) {
    const double *t = given->transform;
    double area = t[1] * t[5] - t[2] * t[4];
    double column = ((east - t[0]) * t[5] - (north - t[3]) * t[2]) / area - 0.5;
    double row = ((north - t[3]) * t[1] - (east - t[0]) * t[4]) / area - 0.5;
    return 1000 + 3 * column - 2 * row;
}

static void normal_of(const map *given, double normal[3]) {
    const double *t = given->transform;
    double here = ground(given, t[0], t[3]);
    double east = (here - ground(given, t[0] + 1, t[3])) * given->metres[2] / given->metres[0];
    double north = (here - ground(given, t[0], t[3] + 1)) * given->metres[2] / given->metres[1];
    normal[2] = 1 / sqrt(east * east + north * north + 1);
    normal[0] = east * normal[2];
    normal[1] = north * normal[2];
}

/** Each is 5 units above the ground, with a ray that goes down to the north-east. */
static fw_table *points_over(const map *given) {
    const double *t = given->transform;
    FILE *file = fopen(test_path("points.csv"), "w");
    assert_non_null(file);
    fprintf(file, "x,y,z,dir_x,dir_y,dir_z\n");
    uint64_t seed = 1;
    for (int i = 0; i < POINTS; i++) {
        double u = test_random(&seed, 5, COLUMNS - 5);
        double v = test_random(&seed, 5, ROWS - 5);
        double east = t[0] + u * t[1] + v * t[2];
        double north = t[3] + u * t[4] + v * t[5];
        fprintf(file, "%.17g,%.17g,%.17g,1,2,-8\n", east, north, ground(given, east, north) + 5);
    }
    fclose(file);
    return test_table_read(test_path("points.csv"), NULL);
}

static void assert_answers(const map *given, const fw_table *points, const fw_table *answers,
                           fw_query_op op) {
    double normal[3];
    normal_of(given, normal);
    double distance = 5 * given->metres[2] * normal[2];
    const double ways[][3] = {{0}, {-normal[0], -normal[1], -normal[2]}, {0, 0, -1}, {1, 2, -8}};
    const double *way = ways[op];
    double length = -distance / (way[0] * normal[0] + way[1] * normal[1] + way[2] * normal[2]);
    double tolerance = MILLIMETRE / 10;
    for (size_t row = 0; row < POINTS; row++) {
        assert_near(column_of(answers, "distance")[row], distance, tolerance);
        for (int axis = 0; axis < 3; axis++) {
            const char *name = TEST_WORDS("x", "y", "z")[axis];
            double moved = column_of(answers, name)[row] - column_of(points, name)[row];
            assert_near(moved * given->metres[axis], way[axis] != 0 ? length * way[axis] : 0,
                        op == FW_QUERY_DISTANCE || (op == FW_QUERY_DROP && axis < 2) ? 0
                                                                                     : tolerance);
            assert_near(column_of(answers, TEST_WORDS("nx", "ny", "nz")[axis])[row], normal[axis],
                        fmax(1e-4, tolerance / distance));
        }
    }
}

static void every_op_is_right_to_a_millimetre_on_every_kind_of_map(void **state) {
    (void)state;
    for (size_t i = 0; i < FW_COUNT_OF(maps); i++) {
        print_message("%s\n", maps[i].name);
        fw_error error;
        fw_input *input =
            fw_input_open(test_path(maps[i].name), &(fw_input_params){.top_only = true}, &error);
        assert_ok(input, error);
        const fw_coordinates on_map = {FW_COORDINATES_MAP, fw_input_map(input, &error)};
        fw_table *points = points_over(&maps[i]);
        for (fw_query_op op = 0; op <= FW_QUERY_RAY; op++) {
            fw_table *answers = fw_query_in(test_gpu(), fw_input_field(input), points, on_map,
                                            &(fw_query_params){op}, &error);
            assert_ok(answers, error);
            assert_answers(&maps[i], points, answers, op);
            fw_table_destroy(answers);
        }
        fw_table_destroy(points);
        fw_input_destroy(input);
    }
}

static void the_names_of_columns_choose_the_coordinates(void **state) {
    (void)state;
    test_write("in.csv", "Site;Place;Place\nid;Northing (m);Easting "
                         "(m)\n007;4999790,75;500315,25\n8;4999790;499999\n");
    const char *out =
        test_run_ok(FIELDWORK("query", "utm.tif", "--points", "in.csv", "--op", "drop", "-o", "-"))
            .out;
    assert_contains(out, "id,Northing (m),Easting (m),elevation,distance,nx,ny,nz,hit\n"
                         "007,4999790.75,500315.25,1010,0,");
    assert_contains(out, "\n8,4999790,499999,nan,nan,");

    test_write("in.txt", "500315.25 4999790.75\n");
    const test_command project = {
        TEST_WORDS("gdaltransform", "-s_srs", "EPSG:32619", "-t_srs", "EPSG:4326", "-output_xy"),
        .input = test_path("in.txt")};
    char text[256];
    snprintf(text, sizeof text, "lon lat\n%s", test_run(&project).out);
    test_write("in.txt", text);
    test_run_ok(
        FIELDWORK("query", "utm.tif", "--points", "in.txt", "--op", "drop", "-o", "out.csv"));
    fw_table *answers = test_table_read(test_path("out.csv"), NULL);
    assert_near(column_of(answers, "elevation")[0], 1010, MILLIMETRE / 100);
    fw_table_destroy(answers);
}

/** On a map a rotation takes +Z to the normal, and +X to the tangent. */
static void place_writes_points_that_stand_on_the_map(void **state) {
    (void)state;
    for (size_t i = 0; i < FW_COUNT_OF(maps); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "local land = heightmap{ file = '%s' }\n"
                 "local t = scatter{ on = land, count = 20, spin = true }\n"
                 "t = t:set('tangent', t:get('rotation') * vec(1, 0, 0))\n"
                 "return t:to_map(land):from_map(land)",
                 maps[i].name);
        test_write("rocks.lua", text);
        test_run_ok(FIELDWORK("place", "rocks.lua", "--coordinates", "map", "-o", "rocks.ply"));
        fw_table *t = test_table_read(test_path("rocks.ply"), NULL);
        double normal[3];
        normal_of(&maps[i], normal);
        assert_int_equal(fw_table_rows(t), 20);
        for (size_t row = 0; row < fw_table_rows(t); row++) {
            assert_near(column_of(t, "z")[row],
                        ground(&maps[i], column_of(t, "x")[row], column_of(t, "y")[row]),
                        MILLIMETRE / 5);
            double x = column_of(t, "qx")[row];
            double y = column_of(t, "qy")[row];
            double z = column_of(t, "qz")[row];
            double w = column_of(t, "qw")[row];
            assert_near(2 * (x * z + w * y), normal[0], 1e-4);
            assert_near(2 * (y * z - w * x), normal[1], 1e-4);
            assert_near(column_of(t, "ny")[row], normal[1], 1e-4);
            assert_near(2 * (x * y + w * z), column_of(t, "tangent.y")[row], 1e-6);
        }
        fw_table_destroy(t);
    }
}

static void a_scene_file_keeps_y_up_and_metres_and_a_region_is_on_the_map(void **state) {
    (void)state;
    test_write("one.csv", "x,y,z\n0,7,0\n");
    test_run_ok(FIELDWORK("place", "one.csv", "--map", "feet.tif", "-o", "one.usda"));
    const char *at = strstr(test_read(test_path("one.usda"), NULL), "primvars:position = [(");
    assert_non_null(at);
    const double expected[] = {1000015 * SURVEY_FOOT, 7, -4999990 * SURVEY_FOOT};
    at = strchr(at, '(');
    for (int axis = 0; axis < 3; axis++) {
        char *end;
        assert_near(strtod(at + 1, &end), expected[axis], 1e-6);
        at = end;
    }

    test_write("wood.lua",
               "return biome{ heightmap{ file = 'utm.tif' }, species{ 'fir', radius = 9 } }");
    test_run_ok(FIELDWORK("place", "wood.lua", "--coordinates", "map", "--region",
                          "500100,4999700,500300,4999900", "-o", "wood.csv"));
    fw_table *wood = test_table_read(test_path("wood.csv"), NULL);
    assert_true(fw_table_rows(wood) > 10);
    for (size_t row = 0; row < fw_table_rows(wood); row++) {
        assert_near(column_of(wood, "x")[row], 500200, 100);
        assert_near(column_of(wood, "y")[row], 4999800, 100);
    }
    fw_table_destroy(wood);
}

static void a_map_in_feet_from_a_prj_is_written_in_feet(void **state) {
    (void)state;
    fw_error error;
    fw_heightmap *read = fw_heightmap_read(test_path("feet.asc"), NULL, &error);
    assert_ok(read && fw_heightmap_write(read, test_path("again.tif"),
                                         &(fw_heightmap_write_params){.unit = "m"}, &error),
              error);
    fw_heightmap_destroy(read);
    const char *said = test_run_ok(TEST_WORDS("gdalinfo", "again.tif")).out;
    assert_contains(said, "US survey foot");
    assert_contains(said, "Lambert Conic Conformal");
    assert_contains(said, "Origin = (1000000.000000000000000,5000000.000000000000000)");
}

static void what_has_no_one_place_is_refused(void **state) {
    write_inputs(state);
    test_write(
        "moved.lua",
        "return scatter{ on = heightmap{ file = 'utm.tif' }:translate{ 5, 0, 0 }, count = 1 }");
    test_write("two.lua", "heightmap{ file = 'feet.tif' } return scatter{ on = heightmap{ file = "
                          "'utm.tif' }, count = 1 }");
    test_write("flat.csv", "easting,northing\n1,2\n");
    test_write("ramp.pgw", "1\n0\n0\n");
    const struct {
        const char *const *words;
        int status;
        const char *cause;
    } cases[] = {
        {FIELDWORK("place", "moved.lua", "--coordinates", "map", "-o", "-"), 1, "moves or scales"},
        {FIELDWORK("place", "two.lua", "--coordinates", "map", "-o", "-"), 1, "different places"},
        {FIELDWORK("query", "ball.csv", "--points", "flat.csv", "-o", "-"), 1, "no heightmap"},
        {FIELDWORK("query", "utm.tif", "--points", "flat.csv", "-o", "-"), 1, "has no heights"},
        {FIELDWORK("place", "ball.csv", "--map", "ramp.png", "-o", "-"), 1, "ramp.pgw:4: a world"},
        {FIELDWORK("place", "ball.csv", "--map", "degrees.tif", "-o", "a.glb"), 2, "degrees"},
        {FIELDWORK("place", "ball.csv", "--map", "utm.tif", "--target", "unity", "-o", "-"), 2,
         "give one"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        assert_refused(&(test_command){cases[i].words}, cases[i].status, cases[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_op_is_right_to_a_millimetre_on_every_kind_of_map),
        cmocka_unit_test(the_names_of_columns_choose_the_coordinates),
        cmocka_unit_test(place_writes_points_that_stand_on_the_map),
        cmocka_unit_test(a_scene_file_keeps_y_up_and_metres_and_a_region_is_on_the_map),
        cmocka_unit_test(a_map_in_feet_from_a_prj_is_written_in_feet),
        cmocka_unit_test(what_has_no_one_place_is_refused),
    };
    return cmocka_run_group_tests(tests, write_maps, NULL);
}
