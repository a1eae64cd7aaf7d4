/** Materials, against the blend's weights by brute force. */
#include "base/colour.h"
#include "field/blobs_reference.h"
#include "field/field_probes.h"
#include "fieldwork/input.h"
#include "fieldwork/material.h"
#include "script/scripts.h"

enum {
    SPHERES = 5,
    POINTS = 200,
    PARTS = 15, /**< The floats of a probed material, before `given`. */
};

#define BLEND 0.6

typedef struct cluster {
    double spheres[SPHERES][4];
    double parts[SPHERES][PARTS]; /**< Colours are sRGB. */
    double points[POINTS][3];
} cluster;

static cluster draw_cluster(uint64_t seed) {
    cluster drawn;
    for (int i = 0; i < SPHERES; i++) {
        for (int part = 0; part < 4; part++) {
            drawn.spheres[i][part] = test_random(&seed, part < 3 ? -0.5 : 0.3, 0.5);
        }
        for (int part = 0; part < PARTS; part++) {
            drawn.parts[i][part] = round(test_random(&seed, 0, 255)) / 255 + (part == 12);
        }
    }
    const double(*spheres)[4] = (const double(*)[4])drawn.spheres;
    for (int i = 0; i < POINTS; i++) {
        double y = test_random(&seed, -1, 1);
        double turn = test_random(&seed, 0, 2 * M_PI);
        const double way[3] = {sqrt(1 - y * y) * cos(turn), y, sqrt(1 - y * y) * sin(turn)};
        const double *from = spheres[i % SPHERES];
        double t = blobs_reference_march(spheres, SPHERES, BLEND, from, way);
        for (int axis = 0; axis < 3; axis++) {
            drawn.points[i][axis] = from[axis] + t * way[axis];
        }
    }
    return drawn;
}

/** Prints each sphere's place and then its parts, with a comma or a piece of `joints` before each.
 */
static void write_spheres(const cluster *drawn, const char *const *joints, fw_text *text) {
    for (int i = 0; i < SPHERES; i++) {
        for (int at = 0; at < 4 + PARTS; at++) {
            fw_text_printf(text, "%s%.17g", joints[at] ? joints[at] : ",",
                           at < 4 ? drawn->spheres[i][at] : drawn->parts[i][at - 4]);
        }
        fw_text_printf(text, "%s", joints[4 + PARTS]);
    }
}

static fw_field *cluster_as_tree(const cluster *drawn) {
    static const char *const joints[] = {"sphere{center={",
                                         NULL,
                                         NULL,
                                         "},radius=",
                                         "}:material{color={",
                                         NULL,
                                         NULL,
                                         "},roughness=",
                                         ",emission={",
                                         NULL,
                                         NULL,
                                         "},metallic=",
                                         ",absorption={",
                                         NULL,
                                         NULL,
                                         "},transmission=",
                                         ",ior=",
                                         ",dispersion=",
                                         ",quick=",
                                         "},\n"};
    fw_text text = {0};
    fw_text_printf(&text, "return smooth_union{ blend = %g,\n", BLEND);
    write_spheres(drawn, joints, &text);
    fw_text_printf(&text, "}");
    fw_field *field = script_field(fw_text_string(&text));
    fw_text_clear(&text);
    return field;
}

static fw_field *cluster_as_rows(const cluster *drawn, const char *script) {
    static const char *const joints[4 + PARTS + 1] = {"", [4 + PARTS] = "\n"};
    fw_text text = {0};
    fw_text_printf(&text, "x,y,z,radius,red,green,blue,Roughness,emission_r,emission_g,emission_b,"
                          "METALLIC,absorption.x,absorption.y,absorption.z,transmission,IOR,"
                          "dispersion,quick\n");
    write_spheres(drawn, joints, &text);
    test_write("rows.csv", fw_text_string(&text));
    fw_text_clear(&text);
    return script_field(script);
}

/** Destroys the field. */
static void check_cluster(fw_field *field, fw_evaluator evaluator, cluster *drawn, bool numbered) {
    probed_material found[POINTS];
    probe_materials(field, evaluator, 0, drawn->points, POINTS, found);
    fw_field_destroy(field);
    int blended = 0;
    for (int i = 0; i < POINTS; i++) {
        double weights[SPHERES];
        blobs_reference_weights((const double(*)[4])drawn->spheres, SPHERES, BLEND,
                                drawn->points[i], weights);
        float parts[PARTS];
        memcpy(parts, &found[i], sizeof parts);
        for (int part = 0; part < PARTS; part++) {
            double expected = 0;
            for (int j = 0; j < SPHERES; j++) {
                double own = drawn->parts[j][part];
                expected += weights[j] * (part < 3 ? fw_linear_from_srgb(own) : own);
            }
            assert_that(fabs(parts[part] - expected) < 5e-4,
                        "evaluator %d, point %d: part %d is %g, not %g", evaluator, i, part,
                        parts[part], expected);
        }
        double most = 0;
        for (int j = 0; j < SPHERES; j++) {
            most = fmax(most, weights[j]);
        }
        blended += most < 0.9;
        assert_near(found[i].given, 1, 0);
        assert_in_range(found[i].id, 1, numbered ? SPHERES : 1);
        assert_that(!numbered || weights[(int)found[i].id - 1] > most - 1e-4, "point %d has id %g",
                    i, found[i].id);
    }
    assert_true(blended > POINTS / 4);
}

static void nodes_blend_by_their_weights(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        cluster drawn = draw_cluster(seed);
        for (fw_evaluator how = FW_EVALUATOR_COMPILED; how <= FW_EVALUATOR_UNPRUNED; how++) {
            check_cluster(cluster_as_tree(&drawn), how, &drawn, true);
        }
    }
}

static void rows_blend_by_their_weights(void **state) {
    (void)state;
    const char *bare = "return blobs{ points = read_points('rows.csv'), blend = 0.6 }";
    const char *moved =
        "return blobs{ points = read_points('rows.csv'), blend = 0.6 }:translate{0, 0, 0}";
    for (uint64_t seed = 4; seed <= 6; seed++) {
        cluster drawn = draw_cluster(seed);
        check_cluster(cluster_as_rows(&drawn, bare), FW_EVALUATOR_AUTO, &drawn, false);
        check_cluster(cluster_as_rows(&drawn, moved), FW_EVALUATOR_COMPILED, &drawn, false);
        check_cluster(cluster_as_rows(&drawn, moved), FW_EVALUATOR_PRUNED, &drawn, false);
    }
}

/** At the tops of three unit spheres, four apart along x. Destroys the field. */
static void probe_three(fw_field *field, probed_material found[3]) {
    probe_materials(field, FW_EVALUATOR_AUTO, 0, (double[][3]){{0, 1, 0}, {4, 1, 0}, {8, 1, 0}}, 3,
                    found);
    fw_field_destroy(field);
}

#define THREE_BALLS "local a, b, c = sphere{}, sphere{center={4,0,0}}, sphere{center={8,0,0}}\n"

static void the_innermost_wins_and_a_shared_one_has_one_id(void **state) {
    (void)state;
    probed_material found[3];
    probe_three(
        script_field(THREE_BALLS
                     "local gold = material('gold')\n"
                     "return union{ a:material(gold), b, c:paint('#ff0000'):material(gold) }"
                     ":material{ transmission = 1, id = 7 }"),
        found);
    assert_near(found[0].metallic, 1, 0);
    assert_near(found[0].colour[2], 0.34, 1e-6);
    assert_near(found[0].id, 8, 0);
    assert_near(found[1].metallic, 0, 0);
    assert_near(found[1].roughness, 0, 0);
    assert_near(found[1].colour[0], 1, 0);
    assert_near(found[1].id, 7, 0);
    assert_near(found[2].colour[1], 0, 0);
    assert_near(found[2].id, 8, 0);

    probe_three(script_field(THREE_BALLS
                             "local gold = material('gold')\n"
                             "return union{ a:material{ gold, roughness = 0.5 }, b,"
                             "c:material{ emission = '#ff8000', emission_strength = 4 } }"),
                found);
    assert_near(found[0].metallic, 1, 0);
    assert_near(found[0].roughness, 0.5, 0);
    assert_near(found[1].given, 0, 0);
    assert_near(found[1].id, 0, 0);
    assert_near(found[2].emission[1], 4 * fw_linear_from_srgb(128.0 / 255), 1e-6);
    assert_near(found[2].id, 2, 0);
}

static void half_a_material_keeps_its_own_numbers(void **state) {
    (void)state;
    fw_field *field = script_field("return smooth_union{ blend = 1, sphere{center={1,0,0}},"
                                   "sphere{center={-1,0,0}}:material('diamond') }");
    assert_int_equal(fw_field_material_uses(field), FW_USES_MATERIAL | FW_USES_DEFAULT |
                                                        FW_USES_TRANSMISSION | FW_USES_DISPERSION);
    probed_material found;
    probe_materials(field, FW_EVALUATOR_AUTO, 0, (double[][3]){{0, 0.75, 0}}, 1, &found);
    assert_near(found.given, 0.5, 1e-6);
    assert_near(found.ior, 2.42, 1e-6);
    fw_field_destroy(field);
}

static void columns_settings_and_presets_fill_each_others_gaps(void **state) {
    (void)state;
    const char *path = test_write("three.csv", "x,y,z,radius,roughness,material_id\n"
                                               "0,0,0,1,0.1,5\n4,0,0,1,0.2,6\n8,0,0,1,0.3,5\n");
    probed_material found[3];
    probe_three(field_of_file(path, (const char *[]){"preset=water", "ior=1.4", NULL}, NULL),
                found);
    assert_near(found[1].roughness, 0.2, 1e-6);
    assert_near(found[1].ior, 1.4, 1e-6);
    assert_near(found[1].transmission, 1, 0);
    assert_near(found[1].colour[0], 1, 1e-6);
    assert_near(found[1].id, 6, 0);

    probe_three(
        script_field("return blobs{ points = points{ position = {{0,0,0},{4,0,0},{8,0,0}},"
                     "radius = 1, material = {'Gold', 'glass', 'gold'}, emission = {0, 2, 0} } }"),
        found);
    assert_near(found[0].metallic, 1, 1e-6);
    assert_near(found[0].colour[2], 0.34, 0.005);
    assert_near(found[1].transmission, 1, 1e-6);
    assert_near(found[1].emission[2], 2, 1e-6);
    assert_true(found[0].id == found[2].id && found[0].id != found[1].id);

    probe_three(
        script_field("return blobs{ points = read_points('three.csv') }:material('copper')"),
        found);
    assert_near(found[2].roughness, 0.3, 1e-6);
    assert_near(found[2].metallic, 1, 0);
    assert_near(found[2].colour[1], 0.64, 1e-6);
}

static void a_column_of_other_names_is_left_alone(void **state) {
    (void)state;
    test_notes heard;
    fw_notes notes = test_listen(&heard);
    const char *path = test_write("wood.csv", "x,y,z,radius,material\n0,0,0,1,gold\n4,0,0,1,oak\n");
    fw_field *field = field_of_file(path, NULL, &notes);
    assert_int_equal(fw_field_material_uses(field), FW_USES_DEFAULT);
    assert_contains(heard.text, "wood.csv:3");
    probed_material found[3];
    probe_three(field, found);
    assert_near(found[0].given, 0, 0);
    assert_near(found[0].colour[2], fw_linear_from_srgb(0.95), 1e-6);
}

static fw_text shader_of(const char *script, fw_evaluator evaluator, bool materials) {
    fw_error error;
    fw_field *field = script_field(script);
    fw_gpu_field *on_gpu = fw_gpu_field_create(
        test_gpu(), field, &(fw_gpu_field_params){.evaluator = evaluator, .materials = materials},
        &error);
    assert_ok(on_gpu, error);
    fw_text text = on_gpu->glsl;
    on_gpu->glsl = (fw_text){0};
    fw_gpu_field_destroy(on_gpu);
    fw_field_destroy(field);
    return text;
}

static void assert_same_shader(const char *first, const char *second, bool materials) {
    for (fw_evaluator how = FW_EVALUATOR_COMPILED; how <= FW_EVALUATOR_PRUNED; how++) {
        fw_text a = shader_of(first, how, materials);
        fw_text b = shader_of(second, how, materials);
        assert_string_equal(fw_text_string(&a), fw_text_string(&b));
        fw_text_clear(&a);
        fw_text_clear(&b);
    }
}

static void numbers_change_no_shader_and_unasked_materials_add_none(void **state) {
    (void)state;
    const char *first = THREE_BALLS
        "return a:material('gold') + b:material{ ior = 1.2, noise = { roughness = 0 } }";
    assert_same_shader(first,
                       THREE_BALLS "return a:material('water') + b:material{ color = '#123456',"
                                   "noise = { colour = '#ffffff', octaves = 2, seed = 9 } }",
                       true);
    assert_same_shader(first, THREE_BALLS "return a + b", false);
}

static void faults_name_their_place(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"a.lua", "\nreturn sphere{}:material{ texture = 'gone.png' }", "a.lua:2", "gone.png"},
        {"a.lua", "return sphere{}:material('gild')", "a.lua:1", "did you mean \"gold\""},
        {"a.lua", "return sphere{}:material{ ior = 0/0 }", "a.lua:1", "from 1 up to 10"},
        {"a.lua", "return material{ sphere{}, box{} }", "a.lua:1", "union"},
        {"a.lua", "return material{ noise = { size = 1 } }", "a.lua:1", "colour or a roughness"},
        {"a.lua", "return material{ noise = { color = 'red' } }", "a.lua:1", "#rrggbb"},
        {"a.lua", "return terrain{ samples = 4, ramp = {{2, '#fff'}, {1, '#000'}} }", "a.lua:1",
         "stop 2"},
        {"a.lua", "return terrain{ samples = 4, ramp = {'#fff'} }", "a.lua:1", "stop 1"},
        {"a.csv", "x,y,z,metallic\n0,0,0,1\n1,0,0,3\n", "a.csv:3", "from 0 to 1"},
        {"a.csv", "x,y,z,ior\n0,0,0,1.5\n1,0,0,n/a\n", "a.csv:3", "ior"},
        {"a.csv", "x,y,z,emission_r\n0,0,0,1\n", "a.csv", "all three"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_error error;
        assert_null(fw_input_open(test_write(cases[i][0], cases[i][1]), NULL, &error));
        assert_contains(error.message, cases[i][2]);
        assert_contains(error.message, cases[i][3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_blend_by_their_weights),
        cmocka_unit_test(rows_blend_by_their_weights),
        cmocka_unit_test(the_innermost_wins_and_a_shared_one_has_one_id),
        cmocka_unit_test(half_a_material_keeps_its_own_numbers),
        cmocka_unit_test(columns_settings_and_presets_fill_each_others_gaps),
        cmocka_unit_test(a_column_of_other_names_is_left_alone),
        cmocka_unit_test(numbers_change_no_shader_and_unasked_materials_add_none),
        cmocka_unit_test(faults_name_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
