/** A shader's function as a field: its bounds, its slope, its looks, lifting and the library. */
#include "app/program.h"
#include "base/colour.h"
#include "base/memory.h"
#include "field/nodes/glsl.h"
#include "field/query_rows.h"
#include "fieldwork/noise.h"
#include "input/shader_inputs.h"

#include <stdio.h>

static fw_input *open_text(const char *name, const char *text, fw_input_params params) {
    return open_with(test_write(name, text), params);
}

/** It runs the shader that the search has compiled already. */
static double value_at(const fw_input *input, float x, float y, float z) {
    fw_error error;
    float point[1][4] = {{x, y, z}};
    assert_ok(fw_glsl_evaluate(fw_input_field(input), test_gpu(), point, 1, &error), error);
    return point[0][3];
}

static void bounds_are_found_at_any_place_size_and_time(void **state) {
    (void)state;
    const char *path = test_write(
        "pair.glsl",
        "uniform vec3 at; uniform float r; uniform float u_time;\n"
        "vec2 map(vec3 p) { p -= at; p.y -= r * u_time;\n"
        "return vec2(min(length(p) - r, length(p - vec3(9. * r, 0, 0)) - .01 * r), 7); }");
    uint64_t seed = 2;
    for (int i = 0; i < 12; i++) {
        double r = pow(10, test_random(&seed, -3, 3));
        double at[3] = {test_random(&seed, -10, 10) * r, test_random(&seed, -10, 10) * r,
                        test_random(&seed, -10, 10) * r};
        char settings[2][128];
        snprintf(settings[0], sizeof *settings, "r=%.9g", r);
        snprintf(settings[1], sizeof *settings, "at=%.9g,%.9g,%.9g", at[0], at[1], at[2]);
        fw_input *input =
            open_with(path, (fw_input_params){.settings = TEST_WORDS(settings[0], settings[1])});
        fw_field *before = fw_field_retain(fw_input_field(input));
        fw_error error;
        assert_ok(fw_input_set_time(input, 3, &error), error);
        const fw_field *field = fw_input_field(input);
        assert_string_equal(before->call.glsl, field->call.glsl);
        at[1] += 3 * r;
        for (int axis = 0; axis < 3; axis++) {
            assert_near((at[axis] - field->bounds.min[axis]) / r, 1.3, 0.3);
            assert_near((field->bounds.max[axis] - at[axis]) / r, axis ? 1.3 : 9.31, 0.3);
        }
        assert_near(fw_field_param(field, "lipschitz").number, 1, 0);
        fw_field_destroy(before);
        fw_input_destroy(input);
    }
}

static void an_endless_field_frames_what_stands_on_its_floor(void **state) {
    (void)state;
    const char *path = test_write(
        "floor.glsl", "float sdf(vec3 p) { return min(p.y, length(p - vec3(3, 1, 0)) - 1.); }");
    fw_input *input = open_with(path, (fw_input_params){0});
    assert_true(isinf(fw_field_bounds(fw_input_field(input)).max[0]));
    fw_box subject = fw_field_subject(fw_input_field(input));
    assert_near(subject.min[0], 1.8, 0.2);
    assert_near(subject.max[1], 2.2, 0.2);
    assert_false(fw_input_moves(input));
    fw_input_destroy(input);

    const fw_box box = {{-1, -2, -3}, {4, 5, 6}};
    input = open_with(path, (fw_input_params){.bounds = box});
    fw_box given = fw_field_bounds(fw_input_field(input));
    assert_memory_equal(&given, &box, sizeof box);
    fw_input_destroy(input);
}

/** Unit steps would pass through a wall this thin. */
static void a_field_that_overstates_has_no_holes(void **state) {
    (void)state;
    fw_input *input =
        open_text("steep.glsl", "float field(vec3 p) { return 9. * (abs(dot(p, p) - .98) - .02); }",
                  (fw_input_params){0});
    fw_image *depth = render_input(
        input, (fw_render_params){
                   .width = 48, .height = 48, .pass = FW_PASS_DEPTH, .camera = {.eye = {0, 0, 4}}});
    for (int i = 0; i < 48 * 48; i++) {
        int row = i / 48;
        double off = hypot(i % 48 - 23.5, row - 23.5) / 24 * tan(M_PI / 9);
        double along = 4 / hypot(1, off);
        double half_chord = along * along - 15;
        if (half_chord > 0.01) {
            assert_near(pixel_at(depth, i % 48, row, 0), along - sqrt(half_chord), 2e-3);
        }
    }
    fw_image_destroy(depth);
    fw_input_destroy(input);
}

static void what_browsers_accept_has_their_values(void **state) {
    (void)state;
    fw_input *input = open_text(
        "loose.glsl",
        "#version 300 es\nprecision highp float;\nuniform int n = 2;\nconst int N = 2;\n"
        "struct S { float sample[N + 1]; vec2 half; } shared;\nfloat twice = 2. * float(n), "
        "count;\n"
        "float noise3(vec3 buffer) { return buffer.x; };\nfloat none(float x) { if (x > 1e20) "
        "return x; }\n"
        "void leave(out float a, out S s) { a += 1.; }\n"
        "float field(vec3 p) { mediump float a = 5., sum, big[3000 * N]; S s, many[2]; s.half.y = "
        "9.; leave(a, s);\n"
        "  for (float i; i < 3.; i++) { float fresh; fresh += i; sum += fresh; }\n"
        "  count++;\n"
        "  return noise3(p) + a + sum + twice + count + none(p.x) + s.half.y + many[1].sample[2] + "
        "shared.half.x\n"
        "      + big[17] + float(HW_PERFORMANCE); }",
        (fw_input_params){.bounds = {{0, 0, 0}, {1, 1, 1}}, .settings = TEST_WORDS("lipschitz=1")});
    assert_near(value_at(input, 0.5F, 0, 0), 0.5 + 1 + 3 + 4 + 1 + 1, 1e-6);
    fw_input_destroy(input);
}

static void a_function_is_lifted_out_of_json_with_what_poses_it(void **state) {
    (void)state;
    const char *path = test_write(
        "whole.json",
        "{\"Shader\": {\"info\": {\"name\": \"mine\"}, \"renderpass\": ["
        "{\"type\": \"common\", \"name\": \"Common\", \"inputs\": [], \"outputs\": [], \"code\": "
        "\"struct Hit { int id; float glow, d; };\\nvec3 centre; float size, seen;\\n"
        "void pose(float t) { centre = vec3(t, 0, 0); }\"},"
        "{\"type\": \"image\", \"name\": \"Image\", \"inputs\": [], \"outputs\": [], \"code\": "
        "\"Hit scene(float t, in vec3 p, out vec4 trap, float swell) { trap.x = p.x;\\n"
        "return Hit(1, 0., length(p - centre) - size - swell - .1 * t - seen + 0. * "
        "texture(iChannel0, p.xy).x); }\\n"
        "void mainImage(out vec4 c, vec2 at) { float half_time = .5 * iTime; vec2 uv = at / "
        "iResolution.xy;\\n"
        "pose(half_time); size = 1.5;\\nseen = uv.x; vec4 trap; c = vec4(scene(iTime, uv.xyy, "
        "trap, 0.).d + broken); }\"}]}}");
    test_notes heard = {0};
    fw_input *input = open_with(path, (fw_input_params){.field_name = "scene",
                                                        .time = 4,
                                                        .settings = TEST_WORDS("swell=0.25"),
                                                        .notes = test_listen(&heard)});
    assert_near(value_at(input, 2, 5, 0), 5 - 1.5 - 0.25 - 0.4, 1e-5);
    assert_contains(heard.text, "[Image]:5: this sets seen for one pixel");
    assert_contains(heard.text, "noise stands in");
    fw_input_destroy(input);

    fw_error error;
    assert_null(fw_input_open(path, &(fw_input_params){.field_name = "map"}, &error));
    assert_contains(error.message, "no function called map; give --field one of scene");
}

static void the_library_gives_the_nodes_values(void **state) {
    (void)state;
    test_write(
        "library.glsl",
        "#define n 3\n#include \"fieldwork/shapes.glsl\"\n#include \"fieldwork/blends.glsl\"\n"
        "#include \"fieldwork/noise.glsl\"\n"
        "uniform int which; uniform float lift; struct Value { int mine; };\n"
        "float field(vec3 p) { float a = sd_sphere(p, .8), b = sd_box(p - .4, vec3(1, 1.2, .7), "
        ".1),\n"
        "c = sd_plane(p, vec3(1, 2, 0));\n"
        "return lift + float[](a, b, sd_box_frame(p, vec3(1, 2, 1.5), .2), sd_torus(p, .8, .2),\n"
        "sd_capsule(p, vec3(0), vec3(1, .5, 0), .3), sd_cylinder(p, .6, 1.5, .1), sd_cone(p, .8, "
        ".2, 1.5),\n"
        "sd_round_cone(p, .6, .2, 1.), sd_ellipsoid(p, vec3(1, .5, .7)), sd_octahedron(p, .9),\n"
        "sd_prism(p, 5, .8, 1.), sd_pyramid(p, vec3(1, 1.5, 2)), sd_link(p, .5, .1, .6),\n"
        "extrude(sd_circle(p.xy, .5), p.z, 2.), extrude(sd_rectangle(p.xy, vec2(1, 2), .2), p.z, "
        "2.),\n"
        "smooth_union(a, b, c, .5), smooth_difference(a, b, .3), smooth_intersection(a, "
        "sd_gyroid(p, 1., .1), .3),\n"
        "sd_box(turned(p, vec3(1, 1, 0), 30.), vec3(1)), noise3(p), noise1(p.x))[which]; }");
    // The nodes lie far apart in one tree, so that one shader serves for all.
    const char *script = test_write(
        "library.lua",
        "local a, b = sphere{radius = .8}, box{center = .4, size = {1, 1.2, .7}, rounding = .1}\n"
        "local nodes = {a, b, box{size = {1, 2, 1.5}, frame = .2}, torus{radius = .8, tube_radius "
        "= .2},\n"
        "capsule{from = 0, to = {1, .5, 0}, radius = .3}, cylinder{radius = .6, height = 1.5, "
        "rounding = .1},\n"
        "cone{radius = .8, top_radius = .2, height = 1.5}, round_cone{radius = .6, top_radius = "
        ".2, height = 1},\n"
        "ellipsoid{radius = {1, .5, .7}}, octahedron{radius = .9}, prism{sides = 5, radius = .8, "
        "height = 1},\n"
        "pyramid{size = {1, 1.5, 2}}, link{radius = .5, tube_radius = .1, height = .6},\n"
        "extrude{circle{radius = .5}, 2}, extrude{rectangle{size = {1, 2}, rounding = .2}, 2},\n"
        "smooth_union{a, b, plane{normal = {1, 2, 0}}, blend = .5}, smooth_difference{a, b, blend "
        "= .3},\n"
        "smooth_intersection{a, gyroid{size = 1, thickness = .1}, blend = .3},\n"
        "box{}:rotate{axis = {1, 1, 0}, angle = 30}}\n"
        "for i = 1, #nodes do nodes[i] = intersection{nodes[i], sphere{radius = 4}}:translate{20 * "
        "i - 20, 0, 0} end\n"
        "return union(nodes)");
    enum {
        SHAPES = 19,
        EACH = 40,
        ROWS = SHAPES * EACH
    };
    static query_row rows[ROWS];
    query_rows_scatter(rows, ROWS, (fw_box){{-1, -1, -1}, {1, 1, 1}}, 4);
    for (size_t i = 0; i < ROWS; i++) {
        size_t shape = i / EACH;
        rows[i].given[0] += 20.0 * (double)shape;
    }
    fw_input *nodes = open_with(script, (fw_input_params){0});
    query_rows(fw_input_field(nodes), (fw_query_params){0}, rows, ROWS);
    fw_input_destroy(nodes);
    for (size_t shape = 0; shape < SHAPES + 2; shape++) {
        char setting[32];
        snprintf(setting, sizeof setting, "which=%zu", shape);
        fw_input *input =
            open_with(test_path("library.glsl"),
                      (fw_input_params){.bounds = {{0, 0, 0}, {1, 1, 1}},
                                        .settings = TEST_WORDS(setting, "lipschitz=1")});
        for (size_t i = 0; i < EACH; i++) {
            const query_row *row = &rows[shape % SHAPES * EACH + i];
            double x = remainder(row->given[0], 20);
            double expected = shape < SHAPES    ? row->distance
                              : shape == SHAPES ? fw_noise3(x, row->given[1], row->given[2], NULL)
                                                : fw_noise1(x, NULL);
            double value = value_at(input, (float)x, (float)row->given[1], (float)row->given[2]);
            assert_that(fabs(value - expected) < 2e-4, "shape %zu is %g, not %g", shape, value,
                        expected);
        }
        fw_input_destroy(input);
    }
}

static void a_scripts_file_takes_params_time_and_a_material(void **state) {
    (void)state;
    test_write("tint.glsl", "vec3 colour(vec3 p) { return vec3(.5 + .25 * p.z, .2, .1); }");
    test_write(
        "ball.glsl",
        "#include \"tint.glsl\"\n#include \"fieldwork/material.glsl\"\nuniform float r = 9.;\n"
        "float field(vec3 p) { return length(p) - r - iTime; }\n"
        "void material(vec3 p, inout Material m) { m.metallic = 1.; m.colour.b = .9; }");
    fw_input *input =
        open_text("ball.lua",
                  "return union{glsl{file = 'ball.glsl', params = {r = 0.75}, time = 0.25},"
                  "sphere{center = {5, 0, 0}}}",
                  (fw_input_params){0});
    assert_contains(fw_input_path_read(input, 2), "tint.glsl");
    assert_true(fw_field_material_uses(fw_input_field(input)) & FW_USES_METAL);
    assert_false(fw_field_material_uses(fw_input_field(input)) & FW_USES_TRANSMISSION);
    fw_image *albedo = render_input(
        input, (fw_render_params){
                   .width = 3, .height = 3, .pass = FW_PASS_ALBEDO, .camera = {.eye = {0, 0, 4}}});
    assert_near(pixel_at(albedo, 1, 1, 0), fw_linear_from_srgb(0.75), 1e-3);
    assert_near(pixel_at(albedo, 1, 1, 2), fw_linear_from_srgb(0.9), 1e-3);
    fw_image_destroy(albedo);
    fw_input_destroy(input);
}

static void shade_replaces_the_lighting(void **state) {
    (void)state;
    fw_input *input = open_text(
        "shade.glsl",
        "float field(vec3 p) { return length(p) - 1.; }\n"
        "vec3 shade(vec3 p, vec3 n, vec3 ray) { return vec3(.8 * n.x, -.5 * ray.x, .25 * p.x); }",
        (fw_input_params){0});
    assert_int_equal(fw_input_look(input)->tone_map, FW_TONE_MAP_NONE);
    fw_image *seen = render_input(
        input, (fw_render_params){.width = 3, .height = 3, .camera = {.eye = {4, 0, 0}}});
    for (int channel = 0; channel < 3; channel++) {
        assert_near(pixel_at(seen, 1, 1, channel),
                    fw_linear_from_srgb((double[]){0.8, 0.5, 0.25}[channel]), 3e-3);
    }
    fw_image_destroy(seen);
    fw_input_destroy(input);
}

static void faults_name_the_line_in_the_included_file(void **state) {
    (void)state;
    test_write("wrong.glsl", "\n\nfloat part(vec3 p) {\n return lenght(p); }");
    static const char *const cases[][2] = {
        {"#include \"wrong.glsl\"\nfloat field(vec3 p) { return part(p); }",
         "wrong.glsl:4: the GLSL does not compile"},
        {"\nfloat map(vec2 p) { return p.x; }", "bad.glsl:2: map has the wrong form"},
        {"float field(vec3 p) {\n\n while (p.x < 1e30) {}\n return 1.; }",
         "bad.glsl:3: the loops here"},
        {"", "bad.glsl: it defines no function called field"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_error error;
        assert_null(fw_input_open(test_write("bad.glsl", cases[i][0]),
                                  &(fw_input_params){.gpu = test_gpu_source()}, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_are_found_at_any_place_size_and_time),
        cmocka_unit_test(an_endless_field_frames_what_stands_on_its_floor),
        cmocka_unit_test(a_field_that_overstates_has_no_holes),
        cmocka_unit_test(what_browsers_accept_has_their_values),
        cmocka_unit_test(a_function_is_lifted_out_of_json_with_what_poses_it),
        cmocka_unit_test(the_library_gives_the_nodes_values),
        cmocka_unit_test(a_scripts_file_takes_params_time_and_a_material),
        cmocka_unit_test(shade_replaces_the_lighting),
        cmocka_unit_test(faults_name_the_line_in_the_included_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
