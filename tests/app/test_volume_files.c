/** `bake --mode volume`, and its files as inputs of the other commands. */
#include "app/program.h"
#include "base/memory.h"
#include "field/query_rows.h"
#include "io/table_check.h"
#include "io/volume_samples.h"

#include <stdio.h>
#include <unistd.h>

enum {
    POINTS = 3000
};

#define BAKE(...) (&(test_command){.words = FIELDWORK("bake", __VA_ARGS__)})

static int write_more_inputs(void **state) {
    test_write("pair.csv", "x,y,z,radius\n2.5,-0.6,6.3,1.05\n5.4,0.6,7.1,0.55\n");
    test_write("wedge.obj",
               "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    return write_inputs(state);
}

static void bake_pair(const char *output, const char *target) {
    test_run_ok(FIELDWORK("bake", "pair.csv", "-D", "blend=0", "--raw", "--size", "22", "--bounds",
                          "1,-2,5,6.5,1.5,8", "--target", target, "-o", output));
}

static void a_lopsided_bake_comes_back_from_each_engines_space(void **state) {
    (void)state;
    const char *outputs[][3] = {{"pair.vf", "unity", "\"min\": [\n      -6.5,\n      -2.0,"},
                                {"pair.dds", "unreal", "\"min\": [\n      100.0,\n      500.0,"},
                                {"pair.exr", "godot", "\"min\": [\n      1.0,\n      -2.0,"}};
    fw_volume *expected = lopsided_volume(2);
    for (size_t i = 0; i < FW_COUNT_OF(outputs); i++) {
        bake_pair(outputs[i][0], outputs[i][1]);
        assert_volume_file(test_path(outputs[i][0]), expected, 1e-3);
        assert_contains(test_read(sidecar_of(test_path(outputs[i][0])), NULL), outputs[i][2]);
    }
    fw_volume_destroy(expected);
}

static void an_atlas_is_a_volume_in_every_command(void **state) {
    (void)state;
    bake_pair("atlas.png", "unity");
    assert_contains(test_run_ok(FIELDWORK("info", "atlas.png")).out,
                    "a volume of 22 by 14 by 12 voxels\nbounds: 1,-2,5 to 6.5,1.5,8");
    test_run_ok(FIELDWORK("render", "atlas.png", "--pass", "depth", "--size", "9x9", "--camera",
                          "2.5,-0.6,16.3,2.5,-0.6,6.3", "-o", "depth.exr"));
    fw_image *depth = read_image("depth.exr");
    assert_near(pixel_at(depth, 4, 4, 0), 10 - 1.05, 0.03);
    assert_true(isinf(pixel_at(depth, 0, 0, 0)));
    fw_image_destroy(depth);
    test_run_ok(FIELDWORK("bake", "atlas.png", "--size", "11", "--bounds", "1,-2,5,6.5,1.5,8", "-o",
                          "again.exr"));
    fw_volume *expected = lopsided_volume(1);
    assert_volume_file(test_path("again.exr"), expected, 0.25);
    fw_volume_destroy(expected);
}

static fw_table *query_file(const char *input) {
    test_run_ok(FIELDWORK("query", input, "--points", "points.csv", "-o", "answers.csv"));
    return test_table_read(test_path("answers.csv"), NULL);
}

/** At points all over the map, from the bottom of the volume to well above its top. */
static void assert_bake_agrees(const char *terrain, const char *output, const char *size) {
    test_run_ok(FIELDWORK("bake", terrain, "--mode", "volume", "--size", size, "-o", output));
    fw_error error;
    fw_volume *volume = fw_volume_read(test_path(output), NULL, &error);
    assert_ok(volume, error);
    double voxel = volume->grid.voxel;
    fw_box box = fw_grid_box(&volume->grid);
    fw_volume_destroy(volume);
    for (int axis = 0; axis < 3; axis += 2) {
        box.max[axis] += box.min[axis];
        box.min[axis] = 0;
    }
    box.max[1] += 6 * voxel;
    static query_row rows[POINTS];
    query_rows_scatter(rows, POINTS, box, 3);
    fw_table *points = query_rows_table(rows, POINTS);
    assert_ok(fw_table_write(points, test_path("points.csv"), &error), error);
    fw_table_destroy(points);
    fw_table *answers[] = {query_file(terrain), query_file(output)};
    const double *exact = column_of(answers[0], "distance");
    const double *baked = column_of(answers[1], "distance");
    double worst = 0;
    for (size_t i = 0; i < POINTS; i++) {
        worst = fmax(worst, fabs(baked[i] - exact[i]) / voxel);
    }
    print_message("%s: within %.3f voxels\n", output, worst);
    assert_near(worst, 0, 0.5);
    fw_table_destroy(answers[0]);
    fw_table_destroy(answers[1]);
}

static void a_baked_terrain_agrees_with_its_heightmap(void **state) {
    (void)state;
    FILE *file = fopen(test_path("hills.asc"), "w");
    assert_non_null(file);
    fputs("ncols 40\nnrows 29\nxllcorner 0\nyllcorner 0\ncellsize 10\n", file);
    for (int row = 0; row < 29; row++) {
        for (int column = 0; column < 40; column++) {
            fprintf(file, "%g ", 900 + 30 * sin(0.3 * column) * cos(0.2 * row) + row);
        }
    }
    fclose(file);
    assert_bake_agrees("hills.asc", "hills.npy", "48");
    assert_bake_agrees("hills.asc", "hills.vdb", "48");
}

static void a_real_terrains_bake_agrees_with_its_heightmap(void **state) {
    (void)state;
    assert_bake_agrees(test_data("terrain/rmnp-dem.tif"), "mountains.nrrd", "64");
}

static void wrong_options_are_refused_before_any_work(void **state) {
    (void)state;
    assert_refused(BAKE("absent.csv", "-o", "a.tif"), 2, ".ktx2");
    assert_refused(BAKE("absent.csv", "-o", "-"), 2, "this is a volume");
    assert_refused(BAKE("absent.csv", "-o", "a.vf", "--half"), 2, "no half floats");
    assert_refused(BAKE("absent.csv", "-o", "a.npy", "--range", "4"), 2, "leave out --range");
    assert_refused(BAKE("absent.csv", "-o", "a.npy", "--size", "5000"), 2, "up to 4096");
    assert_refused(BAKE("absent.csv", "-o", "a.npy", "--bounds", "0,0,0,1,1"), 2, "six numbers");
    assert_refused(BAKE("ball.csv", "-o", "a.png", "--size", "2000"), 2, "past the limit");
}

static void a_full_disk_leaves_no_file(void **state) {
    (void)state;
    const char *outputs[] = {"full.npy", "full.exr", "full.png", "full.vdb"};
    for (size_t i = 0; i < FW_COUNT_OF(outputs); i++) {
        const test_command command = {
            .words = FIELDWORK("bake", "wedge.obj", "--size", "32", "-o", outputs[i]),
            .max_file_bytes = 3000};
        assert_refused(&command, 1, "free some");
        assert_int_not_equal(access(test_path(outputs[i]), F_OK), 0);
        assert_int_not_equal(access(sidecar_of(test_path(outputs[i])), F_OK), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lopsided_bake_comes_back_from_each_engines_space),
        cmocka_unit_test(an_atlas_is_a_volume_in_every_command),
        cmocka_unit_test(a_baked_terrain_agrees_with_its_heightmap),
        cmocka_unit_test(a_real_terrains_bake_agrees_with_its_heightmap),
        cmocka_unit_test(wrong_options_are_refused_before_any_work),
        cmocka_unit_test(a_full_disk_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, write_more_inputs, NULL);
}
