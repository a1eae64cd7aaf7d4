/** The `glsl` node, and through it the noises' shaders. */
#include "field/field_samples.h"
#include "field/made_fields.h"
#include "field/shape_reference.h"
#include "field/true_field.h"
#include "fieldwork/noise.h"
#include "fieldwork/render.h"
#include "support/testing.h"

#include <stdio.h>

enum {
    POINTS = 512
};

static double points[POINTS][3];
static field_sample samples[POINTS];

static fw_field *try_code(const char *code, double half, const fw_arg *params, fw_error *error) {
    const fw_value corners[] = {{FW_TYPE_NUMBER, .number = -half},
                                {FW_TYPE_NUMBER, .number = half}};
    const fw_arg args[] = {{"code", {FW_TYPE_TEXT, .text = code}},
                           {"bounds", {FW_TYPE_LIST, .list = {corners, 2}}},
                           {"params", {FW_TYPE_RECORD, .record = params}},
                           NUMBER_ARG("lipschitz", 3),
                           {"source", {FW_TYPE_TEXT, .text = "mine.lua"}},
                           NUMBER_ARG("line", 10),
                           {0}};
    return fw_field_create("glsl", args, NULL, error);
}

static fw_field *from_code(const char *code, double half, const fw_arg *params) {
    fw_error error;
    fw_field *field = try_code(code, half, params, &error);
    assert_ok(field, error);
    return field;
}

/** Fills `samples` from random points within `reach` of the origin, and far inside the bounds. */
static void sample_code(const char *code, double reach, const fw_arg *params) {
    uint64_t seed = 3;
    for (size_t at = 0; at < 3 * (size_t)POINTS; at++) {
        points[at / 3][at % 3] = (float)test_random(&seed, -reach, reach);
    }
    fw_field *field = from_code(code, 1000, params);
    sample_field(field, &(fw_gpu_field_params){.band = 1000}, points, POINTS, samples);
    fw_field_destroy(field);
}

static void noises_are_the_same_in_glsl_and_c(void **state) {
    (void)state;
    static const char code[] =
        "float field(vec3 p) {\n"
        "    Noise how = NOISE_DEFAULTS;\n"
        "    if (!plain) how = Noise(3, 0.6, 77u, int(kind), 1.7, true, 0.3);\n"
        "    return axes == 1.0 ? noise1(p.x, how) : axes == 2.0 ? noise2(p.xy, how) : noise3(p, "
        "how);\n"
        "}";
    for (int i = 0; i < 12; i++) {
        int axes = 1 + i / 4;
        bool plain = i % 4 == 3;
        const fw_noise_params own = {3, 0.6, 77, (fw_noise_kind)(i % 4), 1.7, true, 0.3};
        const fw_noise_params *how = plain ? NULL : &own;
        sample_code(code, 10,
                    (fw_arg[]){NUMBER_ARG("axes", axes),
                               NUMBER_ARG("kind", i % 4),
                               {"plain", {FW_TYPE_BOOLEAN, .number = plain}},
                               {0}});
        for (size_t at = 0; at < POINTS; at++) {
            const double *p = points[at];
            assert_near(samples[at].value,
                        axes == 1   ? fw_noise1(p[0], how)
                        : axes == 2 ? fw_noise2(p[0], p[1], how)
                                    : fw_noise3(p[0], p[1], p[2], how),
                        3e-5);
        }
    }
    sample_code("float field(vec3 p) { return noise1(p.x); }", 1000 - 2, NULL);
    for (size_t at = 0; at < POINTS; at++) {
        assert_near(samples[at].value, fw_noise1(points[at][0], NULL), 1e-6);
    }
}

static double to_cube(fw_vec p, double half) {
    return box_distance(p.at, (double[]){half, half, half});
}

static double three_at(fw_vec p) {
    double left =
        fmax(3 * (fw_vec_length(fw_vec_sub(p, (fw_vec){{-1, 0, 0}})) - 0.7), to_cube(p, 2));
    double right =
        fmax(3 * (fw_vec_length(fw_vec_sub(p, (fw_vec){{1, 0.5, 0}})) - 0.4), to_cube(p, 2));
    return fmin(fmin(left, right), fmax(p.at[1] - 0.2 * sin(5 * p.at[0]), to_cube(p, 0.8)));
}

static void nodes_with_the_same_names_share_a_tree(void **state) {
    (void)state;
    // Value, Ray and tree_low are the library's names too.
    static const char ball[] =
        "#define GAIN 3.0\r\n"
        "struct Value { vec3 centre; float r, radius; };\r\n"
        "float helper(Value v, vec3 p) { return length(p - v.centre) - v.radius; }\r\n"
        "float field(in vec3 p) { return GAIN * helper(Value(centre, 0., radius), p); } // }";
    static const char sheet[] = "\xEF\xBB\xBF/* caf\xC3\xA9 {\n#include \"x\" */\n"
                                "#define GAIN(x) \\\n (5.0 * (x))\n"
                                "#define max min\n"
                                "const float tree_low = 2e-1;\n"
                                "float noise3(vec3 Ray) { return sin(GAIN(Ray.x)); }\n"
                                "float helper(vec3 p) { return tree_low * noise3(p); }\n"
                                "#ifdef GL_ES\nprecision mediump float;\n#else\n"
                                "float field(vec3 p) { return max(p.y - helper(p), 1e9); }\n#endif";
    fw_field *parts[] = {
        from_code(ball, 2,
                  (fw_arg[]){VECTOR_ARG("centre", -1, 0, 0), NUMBER_ARG("radius", 0.7), {0}}),
        from_code(sheet, 0.8, NULL),
        from_code(ball, 2,
                  (fw_arg[]){NUMBER_ARG("radius", 0.4), VECTOR_ARG("centre", 1, 0.5, 0), {0}}),
    };
    assert_field_is(test_node("union", parts, 3, NULL), (true_field){three_at, .slope = 3});
}

static void a_new_value_leaves_the_shader_as_it_was(void **state) {
    (void)state;
    fw_gpu_field *uploads[2];
    for (int i = 0; i < 2; i++) {
        fw_error error;
        fw_field *field = from_code("float field(vec3 p) { return length(p) - r; }", 1 + i,
                                    (fw_arg[]){NUMBER_ARG("r", 0.5 + i), {0}});
        uploads[i] = fw_gpu_field_create(test_gpu(), field, &(fw_gpu_field_params){0}, &error);
        assert_ok(uploads[i], error);
        fw_field_destroy(field);
    }
    assert_string_equal(fw_text_string(&uploads[0]->glsl), fw_text_string(&uploads[1]->glsl));
    fw_gpu_field_destroy(uploads[0]);
    fw_gpu_field_destroy(uploads[1]);
}

/** Neighbouring points leave each of these after different numbers of turns. */
static void loops_of_every_form_give_the_right_value(void **state) {
    (void)state;
    static const char *const loops[] = {
        "for (int i = 0; i < 99; i++) { y = x * 1.5; x = y + 1.0; if (x > 40.0) break; }",
        "for (;;) { y = x * 1.5; x = y + 1.0; if (x > 40.0) break; }",
        "while (true) { y = x * 1.5; if (y + 1.0 > 40.0) return y; x = y + 1.0; }",
        "while (x <= 40.0) y = x * 1.5, x = y + 1.0;",
        "while ((y = x * 1.5) <= 39.0) x = y + 1.0;",
        "do do x = (y = x * 1.5) + 1.0; while (false); while (x <= 40.0);",
        "float z; do { z = x * 1.5; x = z + 1.0; } while (x <= 40.0); y = z;",
        "if (x > 26.0) y = x * 1.5; else for (; x <= 40.0; x = y + 1.0) y = x * 1.5;",
        "do { y = x * 1.5; x = y + 1.0; } while (x <= 40.0);",
        "while (true) { y = x * 1.5; x = y + 1.0; if (x <= 40.0) continue; break; }",
    };
    for (size_t form = 0; form < sizeof loops / sizeof *loops; form++) {
        char code[256];
        snprintf(code, sizeof code,
                 "float field(vec3 p) { float x = abs(p.x), y = 0.0; %s return y; }", loops[form]);
        sample_code(code, 30, NULL);
        for (size_t at = 0; at < POINTS; at++) {
            double y = fabs(points[at][0]) * 1.5;
            while (y + 1 <= 40) {
                y = (y + 1) * 1.5;
            }
            assert_that(fabs(samples[at].value - y) < 1e-3, "%s gives %g, not %g", loops[form],
                        samples[at].value, y);
        }
    }
}

/** The message from making the node, or else from rendering it. */
static fw_error refusal(const char *code) {
    fw_error error = {0};
    fw_field *field = try_code(code, 1, (fw_arg[]){NUMBER_ARG("r", 1), {0}}, &error);
    fw_renderer *renderer = field ? fw_renderer_create(test_gpu(), field, &error) : NULL;
    const fw_render_params params = {16, 12, .pass = FW_PASS_DEPTH};
    assert_that(!renderer || !fw_renderer_render(renderer, &params, &error), "%s renders", code);
    fw_renderer_destroy(renderer);
    fw_field_destroy(field);
    return error;
}

static void faults_name_the_line_in_the_users_file(void **state) {
    (void)state;
    // These shaders are wrong on purpose. This test goes last, so that the others' are checked.
    unsetenv("FIELDWORK_DUMP_SHADERS");
    // The code, how the message starts, and a name that each driver quotes in its own way.
    static const char *const cases[][3] = {
        {"/* a\nb */ float field(vec3 p) {\n return lenght(p); }", "12: the GLSL does not compile"},
        {"#define A \\\n 1.0\nfloat field(vec3 p) {\n return A + missing;\n}",
         "13: the GLSL does not compile: ", "missing"},
        {"float field(vec3 p) {\n float a = 1.0\n return a; }", "12: the GLSL does not compile"},
        {"float field(vec3 p) { return field(p); }", "10: the GLSL does not compile"},
        {"float field(vec3 p) { field_primitives = 0; return 0.; }",
         "10: the GLSL does not compile: ", "field_primitives"},
        {"float field(vec2 p) { return p.x; }", "10: field has the wrong form"},
        {"float map(vec3 p) { return p.x; }", "10: the code has no function called field"},
        {"", "10: the code has no function called field"},
        {"\n  #pragma once\n", "11: \"pragma\" cannot follow #"},
        {"#version 300 es\n", "10: \"version\" cannot follow #"},
        {"#define GLUE(a, b) a##b\n", "10: \"#\" is not supported"},
        {"\nuniform float time;", "11: \"uniform\" has no place"},
        {"float field(vec3 p) { return 1.0; }\n}", "11: \"}\" closes nothing"},
        {"\nfloat field(vec3 p) {\n return 1.0;", "11: \"{\" is not closed"},
        {"float field(vec3 p) { return 1.0; }\n/* ", "11: \"/*\" starts a comment"},
        {"float field(vec3 p) { return 1.0; }\n#if 0\n", "11: \"#if\" is not closed"},
        {"#endif\n", "10: \"endif\" has no #if"},
        {"float field(vec3 p) { return 1.0; }\nconst", "11: \"const\" ends the code"},
        {"float field(vec3 p) { return \xE2\x88\x92p.x; }", "10: \"\xE2\x88\x92\" is not GLSL"},
        {"float twice = 2.0 * r;", "10: \"r\" has no value outside a function"},
        {"#define LOOP while\n;", "10: \"while\" needs its own"},
        {"float field(vec3 p) {\n while (true) p.x += 0.0;\n return p.x; }", "11: the loops here"},
        {"float field(vec3 p) {\n\n for (;;) {}\n return p.x; }", "12: the loops here"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_error error = refusal(cases[i][0]);
        char start[128];
        snprintf(start, sizeof start, "mine.lua:%s", cases[i][1]);
        assert_contains(error.message, start);
        assert_contains(error.message, cases[i][2] ? cases[i][2] : "");
        assert_null(strchr(error.message, '\n'));
        assert_int_equal(error.status, FW_ERROR_INPUT);
    }
}

static void a_loop_that_is_endless_only_in_places_stops_the_picture(void **state) {
    (void)state;
    fw_error error = refusal(
        "float field(vec3 p) { float d = length(p) - 0.9; while (abs(d) < 1e-3) {} return d; }");
    assert_contains(error.message, "loops");
}

static void jumbled_code_is_taken_or_refused_at_a_line(void **state) {
    (void)state;
    static const char *const pieces[] = {"float field(vec3 p) { return p.x; }",
                                         "(",
                                         ")",
                                         "{",
                                         "}",
                                         ";",
                                         "\n",
                                         "\\",
                                         "#",
                                         "/*",
                                         "*/",
                                         "//",
                                         "do ",
                                         "while",
                                         "for",
                                         "struct ",
                                         "define ",
                                         "if ",
                                         "endif",
                                         "a",
                                         ".",
                                         "=",
                                         "\xC3",
                                         " "};
    const size_t piece_count = sizeof pieces / sizeof *pieces;
    uint64_t seed = 1;
    int taken = 0;
    for (int i = 0; i < 5000; i++) {
        fw_text code = {0};
        for (int part = 0; part <= i % 12; part++) {
            fw_text_printf(&code, "%s", pieces[(size_t)test_random(&seed, 0, (double)piece_count)]);
        }
        fw_error error;
        fw_field *field = try_code(fw_text_string(&code), 1, NULL, &error);
        assert_ok(field || strncmp(error.message, "mine.lua:1", 10) == 0, error);
        taken += field != NULL;
        fw_field_destroy(field);
        fw_text_clear(&code);
    }
    assert_in_range(taken, 10, 1000);
}

static void params_that_glsl_cannot_hold_are_refused(void **state) {
    (void)state;
    static const fw_arg cases[][2] = {
        {NUMBER_ARG("a; float b", 1)},
        {NUMBER_ARG("length", 1)},
        {NUMBER_ARG("", 1)},
        {NUMBER_ARG("r", NAN)},
        {{"r", {FW_TYPE_TEXT, .text = "1.0"}}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_error error;
        assert_null(try_code("float field(vec3 p) { return p.x; }", 1, cases[i], &error));
        assert_contains(error.message, i < 3 ? "cannot be called" : "params.r");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noises_are_the_same_in_glsl_and_c),
        cmocka_unit_test(nodes_with_the_same_names_share_a_tree),
        cmocka_unit_test(a_new_value_leaves_the_shader_as_it_was),
        cmocka_unit_test(loops_of_every_form_give_the_right_value),
        cmocka_unit_test(a_loop_that_is_endless_only_in_places_stops_the_picture),
        cmocka_unit_test(jumbled_code_is_taken_or_refused_at_a_line),
        cmocka_unit_test(params_that_glsl_cannot_hold_are_refused),
        cmocka_unit_test(faults_name_the_line_in_the_users_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
