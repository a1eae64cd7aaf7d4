/** The GPU layer, on small shaders that each test writes. */
#include "gpu/pass.h"
#include "support/testing.h"

#include <unistd.h>

#define ONE_INVOCATION "layout(local_size_x = 1) in;\n"
#define RESULTS "layout(std430) buffer Results { float results[]; };\n"

static fw_arena arena;

static int set_up(void **state) {
    (void)state;
    // Some of these shaders are wrong on purpose, and none is the product's.
    unsetenv("FIELDWORK_DUMP_SHADERS");
    return setenv("FIELDWORK_SHADER_DIR", test_path("."), 1) ||
           symlink(FW_SOURCE_DIR "/shaders/gpu", test_path("gpu"));
}

static int tear_down(void **state) {
    (void)state;
    fw_arena_clear(&arena);
    return 0;
}

static fw_buffer *make_buffer(size_t bytes, const void *data) {
    fw_error error;
    fw_buffer *buffer = fw_buffer_create(test_gpu(), &arena, bytes, data, &error);
    assert_ok(buffer, error);
    return buffer;
}

static const void *contents(fw_buffer *buffer) {
    fw_error error;
    void *bytes = fw_arena_alloc(&arena, fw_buffer_size(buffer), 1, &error);
    assert_ok(bytes && fw_buffer_read(buffer, 0, fw_buffer_size(buffer), bytes, &error), error);
    return bytes;
}

/** Runs a pass whose shader has RESULTS, and returns the first `count` of them. */
static const float *results_of(fw_gpu_pass pass, size_t count) {
    fw_buffer *results = make_buffer(count * sizeof(float), NULL);
    pass.more_bindings = (const fw_binding[]){{"Results", .buffer = results}, {0}};
    pass.invocations[0] = FW_MAX(pass.invocations[0], 1);
    fw_error error;
    assert_ok(fw_gpu_run(test_gpu(), &pass, &error), error);
    return contents(results);
}

static void assert_fails(const char *shader, const char *words) {
    fw_error error;
    assert_false(fw_gpu_run(test_gpu(), &(fw_gpu_pass){shader, .invocations = {1}}, &error));
    assert_contains(error.message, words);
}

static void uniforms_of_each_type_arrive_by_name(void **state) {
    (void)state;
    test_write("uniforms.comp", ONE_INVOCATION RESULTS
               "struct Leaf { vec3 at; bool on; };\n"
               "uniform Leaf leaf; uniform float f; uniform ivec2 i; uniform uint u;\n"
               "void main() { results[0] = f; results[1] = leaf.at.z; results[2] = i.y;\n"
               "    results[3] = float(leaf.on); results[4] = u - 4000000000u; }\n");
    const fw_binding bindings[] = {{"f", .value = {0.25}},
                                   {"leaf.at", .value = {1, 2, 3}},
                                   {"i", .value = {5, -7}},
                                   {"leaf.on", .value = {1}},
                                   {"u", .value = {4000000009}},
                                   {"unused", .value = {1}},
                                   {0}};
    const float expected[] = {0.25F, 3, -7, 1, 9};
    const float *results = results_of((fw_gpu_pass){"uniforms.comp", .bindings = bindings}, 5);
    assert_memory_equal(results, expected, sizeof expected);
}

static void buffers_and_textures_each_get_their_own_unit(void **state) {
    (void)state;
    test_write("units.comp", ONE_INVOCATION RESULTS
               "uniform samplerBuffer singles, pairs; uniform sampler2D picture;\n"
               "layout(r32f) uniform imageBuffer image;\n"
               "void main() { results[0] = texelFetch(singles, 1).x;\n"
               "    results[1] = texelFetch(pairs, 1).y;\n"
               "    results[2] = texelFetch(picture, ivec2(0, 1), 0).x;\n"
               "    results[3] = imageLoad(image, 0).x; }\n");
    const float numbers[] = {10, 20, 30, 40};
    fw_buffer *buffer = make_buffer(sizeof numbers, numbers);
    fw_error error;
    fw_texture *texture = fw_texture_create(
        test_gpu(), &arena,
        &(fw_texture_params){.width = 2, .height = 2, .texel = FW_TEXEL_R32F, .data = numbers},
        &error);
    assert_ok(texture, error);
    const fw_binding bindings[] = {{"singles", .buffer = buffer, .texel = FW_TEXEL_R32F},
                                   {"pairs", .buffer = buffer, .texel = FW_TEXEL_RG32F},
                                   {"image", .buffer = buffer, .texel = FW_TEXEL_R32F},
                                   {"picture", .texture = texture},
                                   {0}};
    const float expected[] = {20, 40, 30, 10};
    const float *results = results_of((fw_gpu_pass){"units.comp", .bindings = bindings}, 4);
    assert_memory_equal(results, expected, sizeof expected);
}

static void an_input_with_no_binding_is_named(void **state) {
    (void)state;
    test_write("unbound.comp", ONE_INVOCATION RESULTS "void main() { results[0] = 1.0; }\n");
    assert_fails("unbound.comp", "nothing is bound to \"Results\"");
}

static fw_texture *make_target(fw_gpu *gpu, fw_arena *owner, const float pixels[6]) {
    fw_error error;
    const fw_texture_params params = {3, 2, FW_TEXEL_R32F, pixels};
    fw_texture *target = fw_texture_create(gpu, owner, &params, &error);
    assert_ok(target, error);
    return target;
}

static void assert_holds(const fw_texture *target, const float expected[6]) {
    fw_error error;
    float pixels[6];
    assert_ok(fw_texture_read(target, &(fw_texel_block){.width = 3, .height = 2}, pixels, &error),
              error);
    assert_memory_equal(pixels, expected, sizeof pixels);
}

static void a_built_in_uniform_needs_no_binding(void **state) {
    (void)state;
    fw_gpu_pass pass = {"far.frag", .targets = {make_target(test_gpu(), &arena, NULL)}, 3, 2,
                        .text = "out float far; void main() { far = gl_DepthRange.far; }"};
    fw_error error;
    assert_ok(fw_gpu_run(test_gpu(), &pass, &error), error);
    assert_holds(pass.targets[0], (float[]){1, 1, 1, 1, 1, 1});
}

static void draw_places(fw_texture *target, const fw_gpu_crop *crop) {
    test_write("place.frag",
               "out float place;\nvoid main() { place = gl_FragCoord.x + 10 * gl_FragCoord.y; }\n");
    fw_gpu_pass pass = {"place.frag", .targets = {target}, .width = 3, .height = 2, .crop = crop};
    fw_error error;
    assert_ok(fw_gpu_run(test_gpu(), &pass, &error), error);
}

static void a_fragment_pass_fills_its_target(void **state) {
    (void)state;
    fw_texture *target = make_target(test_gpu(), &arena, NULL);
    draw_places(target, NULL);
    assert_holds(target, (float[]){5.5F, 6.5F, 7.5F, 15.5F, 16.5F, 17.5F});
}

static void outside_its_crop_a_target_is_kept_or_given_numbers(void **state) {
    (void)state;
    fw_texture *target = make_target(test_gpu(), &arena, (float[]){1, 2, 3, 4, 5, 6});
    draw_places(target, &(fw_gpu_crop){1, 1, 2, 1});
    assert_holds(target, (float[]){1, 2, 3, 4, 16.5F, 17.5F});
    draw_places(target, &(fw_gpu_crop){0, 0, 1, 2, {(float[4]){9}}});
    assert_holds(target, (float[]){5.5F, 9, 9, 15.5F, 9, 9});
}

static void each_number_of_targets_makes_its_own_compute_shader(void **state) {
    (void)state;
    fw_error error;
    fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.marcher = FW_MARCHER_COMPUTE}, &error);
    assert_ok(gpu, error);
    fw_arena own = {0};
    const float zeros[6] = {0};
    fw_gpu_pass pass = {"two.frag", .width = 3, .height = 2, .either_stage = true,
                        .text =
                            "#include \"gpu/pixel.glsl\"\nPIXEL_OUTPUT(0, a) PIXEL_OUTPUT(1, b)\n"
                            "bool shade_pixel() { a = vec4(1); b = vec4(2); return true; }"};
    for (int i = 0; i < 2; i++) {
        pass.targets[i] = make_target(gpu, &own, zeros);
        assert_ok(fw_gpu_run(gpu, &pass, &error), error);
    }
    assert_holds(pass.targets[1], (float[]){2, 2, 2, 2, 2, 2});
    fw_arena_clear(&own);
    fw_gpu_destroy(gpu);
}

static void a_file_is_included_once_even_in_a_circle(void **state) {
    (void)state;
    test_write("two.glsl", "#include \"three.glsl\"\nconst float TWO = 2.0;");
    test_write("three.glsl", "#include \"two.glsl\"\nconst float THREE = 3.0;\n");
    test_write("both.comp",
               ONE_INVOCATION RESULTS "#include \"two.glsl\"\n#include \"three.glsl\"\n"
                                      "void main() { results[0] = TWO * THREE; }\n");
    assert_near(results_of((fw_gpu_pass){.shader = "both.comp"}, 1)[0], 6, 0);
}

static void each_prelude_and_appendix_makes_its_own_program(void **state) {
    (void)state;
    test_write("parts.comp",
               ONE_INVOCATION RESULTS "float b();\nvoid main() { results[0] = A + b(); }\n");
    fw_gpu_pass pass = {.shader = "parts.comp",
                        .prelude = "#define A 1.0",
                        .appendix = "float b() { return 10.0; }"};
    assert_near(results_of(pass, 1)[0], 11, 0);
    pass.prelude = "#define A 2.0";
    assert_near(results_of(pass, 1)[0], 12, 0);
    pass.appendix = "float b() { return 20.0; }";
    assert_near(results_of(pass, 1)[0], 22, 0);
}

static void an_error_names_its_own_file_and_line(void **state) {
    (void)state;
    test_write("sound.glsl", "// one\n// two\n// three\n// four\n// five\n");
    test_write("syntax.glsl", "#include \"sound.glsl\"\n\nfloat a = = 1.0;\n");
    test_write("syntax.comp", ONE_INVOCATION "#include \"syntax.glsl\"\nvoid main() {}\n");
    assert_fails("syntax.comp", "syntax.glsl:3: ");
    test_write("name.glsl", "\nfloat a() { return nowhere; }\n");
    test_write("name.comp", ONE_INVOCATION "#include \"name.glsl\"\nvoid main() {}\n");
    assert_fails("name.comp", "name.glsl:2: ");
    test_write("after.comp", ONE_INVOCATION "#include \"sound.glsl\"\n\nvoid main() { b = 1; }\n");
    assert_fails("after.comp", "after.comp:4: ");
    test_write("lost.comp", ONE_INVOCATION "#include \"absent.glsl\"\n");
    assert_fails("lost.comp", "lost.comp:2: ");
}

static void a_dispatch_past_65535_groups_visits_each_item_once(void **state) {
    (void)state;
    test_write("count.comp",
               "layout(local_size_x = 2) in;\n" RESULTS "#include \"gpu/invocation.glsl\"\n"
               "void main() { int i = invocation_index();\n"
               "    if (i < results.length()) results[i] += i + 1; }\n");
    const size_t count = 300004;
    const float *results = results_of((fw_gpu_pass){"count.comp", .invocations = {count}}, count);
    for (size_t i = 0; i < count; i++) {
        assert_near(results[i], i + 1, 0);
    }
}

static void the_guard_tells_exactly_when_a_loop_was_cut_short(void **state) {
    (void)state;
    test_write("loop.comp", ONE_INVOCATION RESULTS
               "#include \"gpu/loop_guard.glsl\"\nuniform int turns;\n"
               "void main() { float done = 0.0;\n"
               "    for (int i = 0; i < turns; i++) done += 1.0;\n"
               "    results[0] = done; results[1] = float(loops_were_cut()); }\n");
    const double turns[] = {0, 1000, 60000, 70000, 1000000};
    for (size_t i = 0; i < FW_COUNT_OF(turns); i++) {
        const fw_binding bindings[] = {{"turns", .value = {turns[i]}}, {0}};
        const float *results = results_of((fw_gpu_pass){"loop.comp", .bindings = bindings}, 2);
        assert_that((results[0] != turns[i]) == (results[1] != 0),
                    "%g of %g turns ran, and the guard says %g", results[0], turns[i], results[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniforms_of_each_type_arrive_by_name),
        cmocka_unit_test(buffers_and_textures_each_get_their_own_unit),
        cmocka_unit_test(an_input_with_no_binding_is_named),
        cmocka_unit_test(a_built_in_uniform_needs_no_binding),
        cmocka_unit_test(a_fragment_pass_fills_its_target),
        cmocka_unit_test(outside_its_crop_a_target_is_kept_or_given_numbers),
        cmocka_unit_test(each_number_of_targets_makes_its_own_compute_shader),
        cmocka_unit_test(a_file_is_included_once_even_in_a_circle),
        cmocka_unit_test(each_prelude_and_appendix_makes_its_own_program),
        cmocka_unit_test(an_error_names_its_own_file_and_line),
        cmocka_unit_test(a_dispatch_past_65535_groups_visits_each_item_once),
        cmocka_unit_test(the_guard_tells_exactly_when_a_loop_was_cut_short),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
