#include "base/error.h"
#include "field/nodes/glsl.h"
#include "field/user/driver_log.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 8,
    POINTS = SIDE * SIDE * SIDE,
};

/** Rewords what fw_gpu_run() says of a shader that does not compile or link. */
static bool blame_user(const fw_field *field, fw_error *error) {
    const fw_glsl_place *place = field->data;
    fw_error said = *error;
    bool has_line = strncmp(said.message, "appendix:", strlen("appendix:")) == 0;
    char *cause = fw_driver_log_cause(said.message);
    if (!cause) {
        return false;
    }
    long line = has_line ? strtol(said.message + strlen("appendix:"), NULL, 10) - 1 : 1;
    if (line > place->line_count) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s:%d: field has the wrong form; define `float field(vec3 p)`",
                       place->source, place->line);
    }
    fw_driver_log_unprefix(cause, field->call.function);
    cause[strcspn(cause, "\n")] = 0;
    return fw_fail(error, FW_ERROR_INPUT, "%s:%ld: the GLSL does not compile: %s", place->source,
                   place->line + FW_MAX(line, 1) - 1, cause);
}

static bool run(const fw_field *field, fw_gpu *gpu, fw_arena *arena, const char *glsl,
                float (*points)[4], size_t count, fw_error *error) {
    float(*outcomes)[2] = fw_arena_alloc(arena, count, sizeof *outcomes, error);
    const fw_binding bindings[] = {
        {"outcomes", .buffer = fw_buffer_create(gpu, arena, count * sizeof *outcomes, NULL, error),
         .texel = FW_TEXEL_RG32F},
        {"node_lists",
         .buffer = fw_buffer_create(gpu, arena, field->call.list_length * sizeof *field->call.list,
                                    field->call.list, error),
         .texel = FW_TEXEL_RGBA32F},
        {"points", .buffer = fw_buffer_create(gpu, arena, count * sizeof *points, points, error),
         .texel = FW_TEXEL_RGBA32F},
        {"count", .value = {(double)count}},
        {0},
    };
    fw_gpu_pass pass = {"field/nodes/glsl_trial.comp", NULL, glsl, bindings,
                        .invocations = {count}};
    if (!outcomes || !bindings[0].buffer || !bindings[1].buffer || !bindings[2].buffer) {
        return false;
    }
    if (!fw_gpu_run(gpu, &pass, error)) {
        return blame_user(field, error);
    }
    if (!fw_buffer_read(bindings[0].buffer, 0, count * sizeof *outcomes, outcomes, error)) {
        return false;
    }
    int late_line = 0;
    for (size_t i = 0; i < count; i++) {
        late_line = FW_MAX(late_line, (int)outcomes[i][0]);
        points[i][3] = outcomes[i][1];
    }
    const fw_glsl_place *place = field->data;
    return late_line == 0 || fw_fail(error, FW_ERROR_INPUT,
                                     "%s:%d: the loops here run past 10,000 turns at one point; "
                                     "give them an end, or fewer turns",
                                     place->source, place->line + late_line - 1);
}

bool fw_glsl_evaluate(const fw_field *field, fw_gpu *gpu, float (*points)[4], size_t count,
                      fw_error *error) {
    fw_text glsl = {0};
    fw_arena arena = {0};
    fw_text_printf(&glsl, "%svec2 trial_term(vec4 ball, Numbers n) { return %s(ball, n); }\n",
                   field->call.glsl, field->call.function);
    bool sound =
        fw_text_check(&glsl, error) && run(field, gpu, &arena, glsl.bytes, points, count, error);
    fw_arena_clear(&arena);
    fw_text_clear(&glsl);
    const fw_glsl_place *place = field->data;
    return sound || (place->origin && fw_shader_field_blame(place->origin, error));
}

bool fw_glsl_try(const fw_field *field, fw_gpu *gpu, fw_error *error) {
    float points[POINTS][4] = {0};
    const fw_box *box = &field->subject;
    for (int i = 0; i < POINTS; i++) {
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= SIDE) {
            points[i][axis] = (float)(box->min[axis] + (box->max[axis] - box->min[axis]) *
                                                           (rest % SIDE) / (SIDE - 1));
        }
    }
    return fw_glsl_evaluate(field, gpu, points, POINTS, error);
}
