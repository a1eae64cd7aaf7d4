/** The library inside a program that has set a locale. Turkish has decimal commas, and its lower
 *  case of I is not i. */
#include "base/memory.h"
#include "fieldwork/fieldwork.h"
#include "support/process.h"

#include <locale.h>
#include <stdio.h>

#define LOCALE "tr_TR.ISO-8859-9"

static int make_locale(void **state) {
    (void)state;
    test_run_ok(TEST_WORDS("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", test_path(LOCALE)));
    return setenv("LOCPATH", test_path(""), 1);
}

static fw_input *open_input(const char *name, const char *text, const char *setting,
                            test_notes *heard) {
    fw_error error;
    const fw_input_params how = {.settings = TEST_WORDS(setting),
                                 .notes = test_listen(heard),
                                 .tables = FW_TABLES_IF_PLACED};
    fw_input *input = fw_input_open(text ? test_write(name, text) : test_path(name), &how, &error);
    assert_ok(input, error);
    return input;
}

/** Runs `write` in both locales, and returns the one file that it gives. */
static const char *assert_same_in_both(void (*write)(const char *path), const char *name) {
    const char *bytes[2];
    size_t sizes[2];
    for (int turkish = 0; turkish < 2; turkish++) {
        assert_non_null(setlocale(LC_ALL, turkish ? LOCALE : "C"));
        write(test_path(name));
        char half[8];
        snprintf(half, sizeof half, "%.1f", 0.5);
        setlocale(LC_ALL, "C");
        assert_string_equal(half, turkish ? "0,5" : "0.5");
        bytes[turkish] = test_read(test_path(name), &sizes[turkish]);
    }
    assert_that(sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0,
                "%s differs:\n%s", name, bytes[1]);
    return bytes[0];
}

static void place(const char *path) {
    fw_error error;
    test_notes heard = {0};
    test_write("IN.XYZ", "1\nPROPERTIES=SPECIES:S:1:POS:R:3:RADIUS:R:1\nSI 0.5 1.25 -2.5 0.75\n");
    fw_input *input = open_input(
        "in.lua",
        "local k = param('k', 0.25)\n"
        "return read_points('IN.XYZ'):set('said', k .. (' %.2f '):format(1.5) .. ('I'):lower())\n"
        ":set('heard', tonumber('2.5') + (tonumber('1,5') or 0))",
        "k=0.125", &heard);
    assert_ok(fw_table_export(fw_input_table(input, &error), path, NULL, &error), error);
    fw_input_destroy(input);
}

static void scripts_and_tables_keep_their_decimal_points(void **state) {
    (void)state;
    const char *table = assert_same_in_both(place, "out.csv");
    assert_contains(table, "\n0.5,1.25,-2.5,0.75,");
    assert_contains(table, ",Si,0.125 1.50 i,2.5\n");
    for (const char *const *name = TEST_WORDS("out.json", "out.gltf", "out.usda", "out.ply"); *name;
         name++) {
        assert_same_in_both(place, *name);
    }
}

static const char scene[] =
    "local r = 0.75\n"
    "return smooth_union{ blend = 0.25, sphere{ center = {-2.5, 0, 0}, radius = 0.5 },\n"
    "  sphere{ center = {-4.5, 0, 0}, radius = 0.5 },\n"
    "  glsl{ code = 'float field(vec3 p) { return length(p) - ' .. r .. '; }',\n"
    "        bounds = {{-1, -1, -1}, {1, 1, 1}} } }";

static void export_glsl(const char *path) {
    fw_error error;
    test_notes heard = {0};
    fw_input *input = open_input("scene.lua", scene, NULL, &heard);
    char *glsl = fw_export_glsl(fw_input_field(input), &(fw_glsl_export_params){0}, &error);
    assert_ok(glsl && fw_export_write(glsl, path, &error), error);
    free(glsl);
    fw_input_destroy(input);
}

static void query(const char *path) {
    fw_error error;
    test_notes heard = {0};
    fw_input *input = open_input("scene.lua", scene, NULL, &heard);
    fw_table *points = fw_table_read(test_write("points.csv", "X;Y;Z\n0;0,5;0\n"), NULL, &error);
    fw_table *answers = fw_query(test_gpu(), fw_input_field(input), points, NULL, &error);
    assert_ok(answers && fw_table_write(answers, path, &error), error);
    fw_table_destroy(answers);
    fw_table_destroy(points);
    fw_input_destroy(input);
}

static void shaders_keep_their_decimal_points(void **state) {
    (void)state;
    assert_contains(assert_same_in_both(export_glsl, "out.glsl"), "0.75");
    assert_contains(assert_same_in_both(query, "out.csv"), "\n0,0.5,0,-0.25,");
}

static void write_volume(const char *path) {
    fw_error error;
    fw_volume *volume = fw_volume_create(
        &(fw_grid){.size = {2, 2, 2}, .corner = {0.5, 1.5, 2.5}, .voxel = 0.25}, &error);
    assert_ok(volume && fw_volume_write(volume, path, NULL, &error), error);
    fw_volume_destroy(volume);
    test_notes heard = {0};
    fw_input *input = open_input(strrchr(path, '/') + 1, NULL, NULL, &heard);
    fw_box box = fw_field_bounds(fw_input_field(input));
    assert_near(box.min[1] + box.max[1], 3.5, 1e-9);
    fw_input_destroy(input);
}

static void write_sidecar(const char *path) {
    (void)path;
    write_volume(test_path("a.npy"));
}

static void convert_map(const char *path) {
    fw_error error;
    const char *grid = test_write(
        "a.asc", "NCOLS 2\nNROWS 2\nXLLCORNER 0.5\nYLLCORNER 9\nCELLSIZE 2.5\n1.5 2\n3 4\n");
    fw_heightmap *map = fw_heightmap_read(grid, NULL, &error);
    assert_ok(map && fw_heightmap_write(map, path, &(fw_heightmap_write_params){0}, &error), error);
    fw_heightmap_destroy(map);
    map = fw_heightmap_read(path, NULL, &error);
    assert_ok(map, error);
    assert_true(map->cell_x == 2.5 && map->heights[0] == 1.5);
    fw_heightmap_destroy(map);
}

static void convert_mesh(const char *path) {
    fw_error error;
    fw_mesh *mesh = fw_mesh_read(test_write("a.obj", "v 0.5 0 0\nv 0 1.5 0\nv 0 0 2.5\nf 1 2 3\n"),
                                 NULL, &error);
    assert_ok(mesh && fw_mesh_write(mesh, path, NULL, &error), error);
    fw_mesh_destroy(mesh);
    mesh = fw_mesh_read(path, NULL, &error);
    assert_ok(mesh, error);
    assert_near(mesh->positions[mesh->triangles[0][0]][0], 0.5, 1e-6);
    fw_mesh_destroy(mesh);
}

static void other_files_keep_their_decimal_points(void **state) {
    (void)state;
    assert_contains(assert_same_in_both(write_sidecar, "a.npy.json"), "\"voxel_size\": 0.25");
    assert_same_in_both(write_volume, "a.nrrd");
    assert_same_in_both(convert_map, "MAP.TIF");
    assert_same_in_both(convert_mesh, "b.obj");
    assert_same_in_both(convert_mesh, "b.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_and_tables_keep_their_decimal_points),
        cmocka_unit_test(shaders_keep_their_decimal_points),
        cmocka_unit_test(other_files_keep_their_decimal_points),
    };
    return cmocka_run_group_tests(tests, make_locale, NULL);
}
