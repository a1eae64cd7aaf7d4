#include "field/field_samples.h"

#include "support/testing.h"

static const char shader[] =
    "layout(local_size_x = 64) in;\n"
    "#include \"gpu/invocation.glsl\"\n"
    "#include \"field/field.glsl\"\n"
    "vec2 value_and_spread(vec3 p);\n"
    "uniform int count;\n"
    "uniform float unit, radius;\n"
    "uniform samplerBuffer points;\n"
    "writeonly uniform imageBuffer samples;\n"
    "void main() {\n"
    "    int index = min(invocation_index(), count - 1);\n"
    "    vec3 p = texelFetch(points, index).xyz;\n"
    "#ifdef SPREAD\n"
    "    vec2 value = value_and_spread(p);\n"
    "#else\n"
    "    vec2 value = vec2(field_value(p), 0.0);\n"
    "#endif\n"
    "#ifdef SEARCHED\n"
    "    FieldSearch search = FieldSearch(uvec4(0), uvec4(0), uvec4(0), uvec4(0));\n"
    "    FieldSample near;\n"
    "    field_search(p, search, near);\n"
    "#else\n"
    "    FieldSample near = field_sample(p);\n"
    "#endif\n"
    "    imageStore(samples, 3 * index, vec4(value * unit, loops_were_cut(), 0.0));\n"
    "    imageStore(samples, 3 * index + 1, vec4(near.gradient, near.value * unit));\n"
    "    imageStore(samples, 3 * index + 2, vec4(near.colour, 0.0));\n"
    "}\n";

static const char after_tree[] =
    "vec2 value_and_spread(vec3 p) {\n"
    "    Cell cell = tree_cell(p);\n"
    "    if (cell.count == 0) cell = tree_whole();\n"
    "    Value own = tree_evaluate(cell, vec4(p, radius / unit), false);\n"
    "    return vec2(own.value, own.spread);\n"
    "}\n";

void sample_field_in_balls(const fw_field *field, const fw_gpu_field_params *params,
                           double (*points)[3], double radius, size_t count,
                           field_sample *samples) {
    static const char *const preludes[2][2] = {
        {"", "#define SEARCHED\n"}, {"#define SPREAD\n", "#define SPREAD\n#define SEARCHED\n"}};
    fw_error error;
    fw_arena arena = {0};
    fw_gpu_field *on_gpu = fw_gpu_field_create(test_gpu(), field, params, &error);
    float(*places)[4] = fw_arena_alloc(&arena, count, sizeof *places, &error);
    assert_ok(on_gpu && places, error);
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            places[i][axis] = (float)fw_gpu_field_coordinate(on_gpu, axis, points[i][axis]);
        }
    }
    fw_buffer *given = fw_buffer_create(test_gpu(), &arena, count * sizeof *places, places, &error);
    fw_buffer *taken = fw_buffer_create(test_gpu(), &arena, count * sizeof *samples, NULL, &error);
    const fw_binding bindings[] = {
        {"count", .value = {(double)count}},
        {"unit", .value = {on_gpu->unit}},
        {"radius", .value = {radius}},
        {"points", .buffer = given, .texel = FW_TEXEL_RGBA32F},
        {"samples", .buffer = taken, .texel = FW_TEXEL_RGBA32F},
        {0},
    };
    fw_text_printf(&on_gpu->glsl, "%s", radius > 0 ? after_tree : "");
    fw_gpu_pass pass = {"samples.comp",
                        preludes[radius > 0][params->searched],
                        fw_text_string(&on_gpu->glsl),
                        bindings,
                        on_gpu->bindings,
                        .invocations = {count},
                        .text = shader};
    assert_ok(given && taken && fw_gpu_run(test_gpu(), &pass, &error) &&
                  fw_buffer_read(taken, 0, count * sizeof *samples, samples, &error),
              error);
    fw_gpu_field_destroy(on_gpu);
    fw_arena_clear(&arena);
    for (size_t i = 0; i < count; i++) {
        assert_that(samples[i].cut == 0, "point %zu ran out of loops", i);
        // A caller's fmin() or fmax() would hide one.
        const float *gradient = samples[i].gradient;
        assert_that(!isnan(samples[i].value) && !isnan(samples[i].distance) &&
                        !isnan(gradient[0] + gradient[1] + gradient[2]),
                    "there is a NaN at %.9g, %.9g, %.9g", points[i][0], points[i][1], points[i][2]);
    }
}

void sample_field(const fw_field *field, const fw_gpu_field_params *params, double (*points)[3],
                  size_t count, field_sample *samples) {
    sample_field_in_balls(field, params, points, 0, count, samples);
}
