/** Exports, against the fields that they came from and against glslang's GLSL ES. */
#include "app/program.h"
#include "base/text.h"
#include "field/made_fields.h"
#include "field/random_tree.h"
#include "fieldwork/export.h"
#include "input/shader_inputs.h"

#include <stdio.h>

static const char scene[] =
    "local drops = points{position = {{0, 1, 0}, {.5, 1.2, 0}, {.2, 1, .5}, {-.3, 1.4, .2}}, "
    "radius = {.4, .3, .4, .2}}\n"
    "return scene{ union{\n"
    "  blobs{points = drops, blend = .4, colour = '#ff8000'},\n"
    "  box{size = {1, 1, .4}, colour = '#2040c0'}:twist{angle = 50}:scale{1.2},\n"
    "  polygon{points = {{1, 0}, {2, 0}, {1.6, .8}}}:extrude{.3},\n"
    "  ellipsoid{center = {-1.5, 0, 0}, radius = {.5, .3, .4}}:displace{amplitude = .05},\n"
    "  glsl{code = 'float field(vec3 p) { return length(p + vec3(0, 1, 0)) - r; }', bounds = {-2, "
    "2}, params = {r = .3}},\n"
    "}}";

static const char *export_as(const fw_field *field, fw_glsl_export_params params,
                             const char *name) {
    fw_error error;
    params.gpu = test_gpu_source();
    char *glsl = fw_export_glsl(field, &params, &error);
    assert_ok(glsl && fw_export_write(glsl, test_path(name), &error), error);
    free(glsl);
    return test_path(name);
}

/** The program also goes where tools/check_shaders.py looks, with the files that only an export
 * has. */
static void assert_browsers_take(const char *path, const char *colour) {
    fw_text whole = {0};
    fw_text_printf(&whole,
                   "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                   "uniform vec3 iResolution;\nuniform vec4 iMouse;\nuniform float iTime;\nout "
                   "vec4 result;\n%s\nvoid "
                   "main() { %s; }\n",
                   test_read(path, NULL), colour);
    test_run_ok(TEST_WORDS("glslangValidator", test_write("browser.frag", whole.bytes)));
    const char *dumps = getenv("FIELDWORK_DUMP_SHADERS");
    if (dumps && *dumps && strstr(colour, "mainImage")) {
        char dump[4096];
        fw_error error;
        snprintf(dump, sizeof dump, "%s/exported.frag", dumps);
        fw_text_printf(&whole,
                       "// source 0: bake/export.glsl\n// source 1: bake/export_picture.glsl\n"
                       "// source 2: bake/export_light.glsl\n");
        assert_ok(fw_export_write(whole.bytes, dump, &error), error);
    }
    fw_text_clear(&whole);
}

static void assert_function_matches(const fw_field *field, fw_glsl_export_params params, fw_box box,
                                    double tolerance) {
    params.form = FW_EXPORT_FUNCTION;
    const char *path = export_as(field, params, "function.glsl");
    assert_browsers_take(path, "result = vec4(colour(gl_FragCoord.xyz), field(gl_FragCoord.xyz))");
    fw_input *again = open_with(
        path,
        (fw_input_params){.bounds = box, .unclipped = true, .settings = TEST_WORDS("lipschitz=1")});
    assert_values_match(fw_input_field(again), field, box, tolerance);
    fw_input_destroy(again);
}

static void a_random_tree_keeps_its_values(void **state) {
    (void)state;
    random_tree tree = random_tree_grow(10, 7);
    fw_field *field = random_tree_field(&tree);
    assert_function_matches(field, (fw_glsl_export_params){0}, (fw_box){{-2, -2, -2}, {2, 2, 2}},
                            1e-4);
    fw_field_destroy(field);
    random_tree_free(&tree);
}

static void blobs_warps_outlines_and_code_keep_their_values(void **state) {
    (void)state;
    fw_input *input = open_with(test_write("scene.lua", scene), (fw_input_params){0});
    assert_function_matches(fw_input_field(input), (fw_glsl_export_params){.exact = true},
                            (fw_box){{-2, -1.5, -1}, {2, 2, 1}}, 1e-3);
    fw_input_destroy(input);
}

/** The scene is red and the sky is grey, so the export's picture shows its outline. */
static void the_whole_shader_shows_the_scene_from_its_camera(void **state) {
    (void)state;
    test_write("red.lua", "return scene{union{box{}, torus{radius = 1, tube_radius = .2, center = "
                          "{1, .5, 0}}, colour = '#ff0000'},"
                          "camera = {eye = {1, 2, 5}, target = {.5, 0, 0}, fov = 30}}");
    test_run_ok(FIELDWORK("export", "red.lua", "-o", "red.glsl"));
    assert_browsers_take(test_path("red.glsl"), "mainImage(result, gl_FragCoord.xy)");
    test_run_ok(FIELDWORK("render", "red.glsl", "-o", "seen.png", "--size", "96x64"));
    test_run_ok(
        FIELDWORK("render", "red.lua", "-o", "depth.exr", "--size", "96x64", "--pass", "depth"));
    fw_image *seen = read_image("seen.png");
    fw_image *depth = read_image("depth.exr");
    int hits = 0;
    int differing = 0;
    for (int i = 0; i < 96 * 64; i++) {
        bool hit = isfinite(pixel_at(depth, i % 96, i / 96, 0));
        hits += hit;
        differing +=
            hit != (pixel_at(seen, i % 96, i / 96, 0) > 1.1 * pixel_at(seen, i % 96, i / 96, 2));
    }
    assert_in_range(hits, 800, 3000);
    assert_in_range(differing, 0, 6);
    fw_image_destroy(seen);
    fw_image_destroy(depth);
}

static void crowds_of_shapes_and_long_outlines_keep_their_values(void **state) {
    (void)state;
    fw_input *input = open_with(
        test_write(
            "crowd.lua",
            "local r, rods, beads, star = math.random, {}, {}, {}\n"
            "for i = 1, 300 do\n"
            "  local at, turn = vec(r(), r(), r()) * 4, i * 1.2\n"
            "  rods[i] = box{size = {.05, .1 + .2 * r(), .05}}:rotate(i):translate(at)\n"
            "  beads[i] = vec(r(), r(), r()) * 4\n"
            "  star[i] = vec(1 + .3 * r(), 0):rotate({0, 0, 1}, turn)\n"
            "end\n"
            "return union{smooth_union{rods, blend = .05}, polygon{points = star}:extrude{1},"
            "blobs{points = points{position = beads}, radius = .1, blend = .1}}"),
        (fw_input_params){0});
    assert_function_matches(fw_input_field(input), (fw_glsl_export_params){.exact = true},
                            (fw_box){{-1.5, -1.5, -1}, {3, 3, 3}}, 1e-3);
    fw_input_destroy(input);
}

static void a_hard_union_of_many_shapes_leaves_exactly(void **state) {
    (void)state;
    fw_input *input = open_with(
        test_write(
            "many.lua",
            "local r, all = math.random, {torus{}}\n"
            "for i = 1, 300 do\n"
            "  local one = i <= 200 and box{size = {.05, .1 + .2 * r(), .05}} or sphere{.1}\n"
            "  all[i + 1] = one:rotate(i):translate(vec(r(), r(), r()) * 4)\n"
            "end\n"
            "return union(all)"),
        (fw_input_params){0});
    assert_function_matches(fw_input_field(input), (fw_glsl_export_params){.exact = true},
                            (fw_box){{-1, -1, -1}, {4, 4, 4}}, 1e-3);
    fw_input_destroy(input);
}

static void code_may_include_and_may_overload_a_built_in(void **state) {
    (void)state;
    test_write("own.glsl", "float max(vec3 v) { return max(v.x, max(v.y, v.z)); }\n"
                           "struct Hit { float d; };\n"
                           "Hit min(Hit a, Hit b) { return Hit(min(a.d, b.d)); }\n");
    fw_input *input = open_with(
        test_write("own.lua",
                   "return glsl{params = {r = .5}, code = [[\n"
                   "#include \"own.glsl\"\n"
                   "float field(vec3 p) {\n"
                   "  return min(Hit(length(p) - max(vec3(.1, r, .2))), Hit(9.)).d; }]]}"),
        (fw_input_params){.gpu = test_gpu_source()});
    assert_true(fw_field_bounds(fw_input_field(input)).max[0] < 0.6);
    fw_field *ball = spheres_field((const double[][4]){{0, 0, 0, 0.5}}, 1, 0);
    assert_values_match(fw_input_field(input), ball, (fw_box){{-1, -1, -1}, {1, 1, 1}}, 1e-4);
    fw_field_destroy(ball);
    fw_input_destroy(input);
}

/** The ball gives off its light, and is in the middle of the picture after half a second. */
static void motion_and_emission_leave(void **state) {
    (void)state;
    test_write(
        "glow.lua",
        "return function(t) return scene{sphere{center = {8 * t - 4, 0, 0}}:material{"
        "colour = '#000000', ior = 1, emission = {0, .25, 0}}, environment = '#000000', "
        "tone_map = 'none', exposure = 1, camera = {eye = {0, 0, 9}, target = {0, 0, 0}}} end");
    test_run_ok(FIELDWORK("export", "glow.lua", "-o", "glow.glsl", "--seconds", "1"));
    assert_browsers_take(test_path("glow.glsl"), "mainImage(result, gl_FragCoord.xy)");
    for (int late = 0; late < 2; late++) {
        test_run_ok(FIELDWORK("render", "glow.glsl", "-o", "glow.exr", "--size", "9x9", "--time",
                              late ? "0.51" : "0.1"));
        fw_image *seen = read_image("glow.exr");
        assert_near(pixel_at(seen, 4, 4, 1), late ? 0.7354 : 0, 1e-3);
        fw_image_destroy(seen);
    }
}

static void too_many_spheres_leave_as_a_grid_or_are_refused(void **state) {
    (void)state;
    static double spheres[FW_MAX_EXPORT_VECTORS][4];
    for (int i = 0; i < FW_MAX_EXPORT_VECTORS; i++) {
        memcpy(spheres[i], (double[]){3 + cos(i), 2 + 0.00015 * i, sin(i), 0.4}, sizeof *spheres);
    }
    fw_field *field = spheres_field((const double(*)[4])spheres, FW_MAX_EXPORT_VECTORS, 0);
    test_notes heard = {0};
    assert_function_matches(field,
                            (fw_glsl_export_params){.voxels = 12000, .notes = test_listen(&heard)},
                            fw_field_bounds(field), 0.07);
    assert_contains(heard.text, "voxels of 0.1");
    fw_error error;
    assert_null(fw_export_glsl(field, &(fw_glsl_export_params){.exact = true}, &error));
    assert_contains(error.message, "cannot leave exactly");
    fw_field_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_tree_keeps_its_values),
        cmocka_unit_test(blobs_warps_outlines_and_code_keep_their_values),
        cmocka_unit_test(the_whole_shader_shows_the_scene_from_its_camera),
        cmocka_unit_test(crowds_of_shapes_and_long_outlines_keep_their_values),
        cmocka_unit_test(a_hard_union_of_many_shapes_leaves_exactly),
        cmocka_unit_test(code_may_include_and_may_overload_a_built_in),
        cmocka_unit_test(motion_and_emission_leave),
        cmocka_unit_test(too_many_spheres_leave_as_a_grid_or_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
