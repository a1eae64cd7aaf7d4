#include "field/field_probes.h"

#include "base/vector.h"
#include "fieldwork/input.h"
#include "support/testing.h"

static const char shader[] =
    "layout(local_size_x = 8) in;\n"
    "#include \"gpu/invocation.glsl\"\n"
    "#include \"field/field.glsl\"\n"
    "uniform int count, steps;\n"
    "uniform samplerBuffer questions;\n"
    "writeonly uniform imageBuffer answers;\n"
    "void main() {\n"
    "    int index = min(invocation_index(), count - 1);\n"
    "#ifdef RAYS\n"
    "    vec4 a = texelFetch(questions, 2 * index), b = texelFetch(questions, 2 * index + 1);\n"
    "    Ray ray = Ray(a.xyz, b.xyz, 0.0, a.w, steps, RAY_MARCHING, b.w);\n"
    "    field_march(ray);\n"
    "    imageStore(answers, index, vec4(ray.t, ray.status == RAY_HIT, ray.status == RAY_MISS, "
    "0));\n"
    "#else\n"
    "    vec4 p = texelFetch(questions, index);\n"
    "    field_footprint = p.w;\n"
    "    FieldMaterial m = field_material(p.xyz, field_sample(p.xyz));\n"
    "    imageStore(answers, 5 * index, vec4(m.colour, m.roughness));\n"
    "    imageStore(answers, 5 * index + 1, vec4(m.emission, m.metallic));\n"
    "    imageStore(answers, 5 * index + 2, vec4(m.absorption, m.transmission));\n"
    "    imageStore(answers, 5 * index + 3, vec4(m.ior, m.dispersion, m.quick, m.given));\n"
    "    imageStore(answers, 5 * index + 4, vec4(m.id, loops_were_cut(), 0, 0));\n"
    "#endif\n"
    "}\n";

fw_field *field_of_file(const char *path, const char *const *settings, const fw_notes *notes) {
    fw_error error;
    fw_input_params params = {.settings = settings, .notes = notes ? *notes : (fw_notes){0}};
    fw_input *input = fw_input_open(path, &params, &error);
    assert_ok(input, error);
    fw_field *field = fw_field_retain(fw_input_field(input));
    fw_input_destroy(input);
    return field;
}

/** A run of the shader. Its arena owns the rest. */
typedef struct probe {
    fw_arena arena;
    fw_gpu_field *field;
    float (*questions)[4];
    size_t vectors;
} probe;

static probe start(const fw_field *field, const fw_gpu_field_params *params, size_t vectors) {
    fw_error error;
    probe run = {.vectors = vectors};
    run.field = fw_gpu_field_own(&run.arena, fw_gpu_field_create(test_gpu(), field, params, &error),
                                 &error);
    assert_ok(run.field, error);
    run.questions = fw_arena_alloc(&run.arena, vectors, sizeof *run.questions, &error);
    assert_ok(run.questions, error);
    return run;
}

static void ask(probe *run, size_t count, int steps, size_t answer_size, void *answers) {
    fw_error error;
    fw_buffer *given = fw_buffer_create(
        test_gpu(), &run->arena, run->vectors * sizeof *run->questions, run->questions, &error);
    fw_buffer *taken = fw_buffer_create(test_gpu(), &run->arena, count * answer_size, NULL, &error);
    const fw_binding bindings[] = {
        {"count", .value = {(double)count}},
        {"steps", .value = {steps}},
        {"questions", .buffer = given, .texel = FW_TEXEL_RGBA32F},
        {"answers", .buffer = taken, .texel = FW_TEXEL_RGBA32F},
        {0},
    };
    fw_gpu_pass pass = {"probe.comp",
                        steps ? "#define RAYS\n" : NULL,
                        fw_text_string(&run->field->glsl),
                        bindings,
                        run->field->bindings,
                        .invocations = {count},
                        .text = shader};
    assert_ok(given && taken && fw_gpu_run(test_gpu(), &pass, &error) &&
                  fw_buffer_read(taken, 0, count * answer_size, answers, &error),
              error);
}

static void set_question(const probe *run, size_t index, const double point[3], double length) {
    for (int axis = 0; axis < 3; axis++) {
        run->questions[index][axis] = (float)fw_gpu_field_coordinate(run->field, axis, point[axis]);
    }
    run->questions[index][3] = (float)(length / run->field->unit);
}

void probe_materials(const fw_field *field, fw_evaluator evaluator, double footprint,
                     double (*points)[3], size_t count, probed_material *materials) {
    const fw_gpu_field_params params = {
        .origin = {0.3, -0.2, 0.1}, .evaluator = evaluator, .materials = true};
    probe run = start(field, &params, count);
    for (size_t i = 0; i < count; i++) {
        set_question(&run, i, points[i], footprint);
    }
    ask(&run, count, 0, sizeof *materials, materials);
    fw_arena_clear(&run.arena);
    for (size_t i = 0; i < count; i++) {
        assert_that(materials[i].cut == 0, "point %zu ran out of loops", i);
    }
}

void probe_rays(const fw_field *field, fw_evaluator evaluator, double tolerance, int steps,
                probed_ray *rays, size_t count) {
    probe run = start(field, &(fw_gpu_field_params){.evaluator = evaluator}, 2 * count);
    for (size_t i = 0; i < count; i++) {
        set_question(&run, 2 * i, rays[i].origin, tolerance);
        fw_vec direction = fw_vec_unit(fw_vec_of(rays[i].direction));
        for (int axis = 0; axis < 3; axis++) {
            rays[i].direction[axis] = direction.at[axis];
            run.questions[2 * i + 1][axis] = (float)direction.at[axis];
        }
        run.questions[2 * i + 1][3] = (float)rays[i].spread;
    }
    float(*answers)[4] = fw_arena_alloc(&run.arena, count, sizeof *answers, NULL);
    assert_that(answers, "out of memory");
    ask(&run, count, steps, sizeof *answers, answers);
    for (size_t i = 0; i < count; i++) {
        rays[i].t = answers[i][1] != 0   ? answers[i][0] * run.field->unit
                    : answers[i][2] != 0 ? INFINITY
                                         : NAN;
    }
    fw_arena_clear(&run.arena);
}
