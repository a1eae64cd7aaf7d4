#include "field/user/shader_field.h"

#include "base/error.h"
#include "field/material.h"
#include "field/nodes/glsl.h"
#include "field/user/lift.h"
#include "gpu/shader_source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INPUTS "field/nodes/glsl_inputs.glsl"
/** What the node is told that its code's file is. */
#define LOWERED "(shader)"

enum {
    MAX_PARTS = 4
};

struct fw_shader_field {
    atomic_int owners;
    fw_arena arena;
    fw_user_shader *shader;
    fw_user_uniforms uniforms;
    const char *function;
    bool moves, shades, coloured;
    fw_material_layer material; /**< It has no `uses` if the file gives none. */
};

static const char declared[] =
    "iTime iGlobalTime u_time time iTimeDelta u_delta iFrameRate iFrame u_frame iDate iChannelTime "
    "iSampleRate iResolution u_resolution resolution iMouse u_mouse mouse iChannel0 iChannel1 "
    "iChannel2 iChannel3 iChannelResolution";

static const char *const defines[] = {"sampler2D int",
                                      "sampler3D int",
                                      "samplerCube int",
                                      "texture fw_texture",
                                      "texture2D fw_texture",
                                      "textureLod fw_texture",
                                      "textureGrad fw_texture",
                                      "texelFetch fw_texel",
                                      "textureSize(channel, level) ivec2(256)",
                                      "gl_FragCoord fw_pixel",
                                      "dFdx(x) (0.0 * (x))",
                                      "dFdy(x) (0.0 * (x))",
                                      "fwidth(x) (0.0 * (x))",
                                      NULL};

/** A renderer leaves out what no material uses, and only the members that the code names can be. */
static unsigned find_uses(const fw_lexemes *code) {
    static const struct {
        const char *member;
        unsigned use;
    } members[] = {{"metallic", FW_USES_METAL},
                   {"emission", FW_USES_EMISSION},
                   {"transmission", FW_USES_TRANSMISSION},
                   {"absorption", FW_USES_ABSORPTION},
                   {"dispersion", FW_USES_DISPERSION}};
    unsigned uses = FW_USES_MATERIAL;
    for (size_t at = 0; at < code->count; at++) {
        bool constructs = fw_is(code, at, "Material") && fw_is(code, at + 1, "(");
        for (size_t i = 0; i < FW_COUNT_OF(members) && !code->at[at].library; i++) {
            uses |= constructs || fw_is(code, at, members[i].member) ? members[i].use : 0;
        }
    }
    return uses;
}

static bool lift(fw_shader_field *source, const fw_shader_field_params *params, fw_error *error) {
    fw_user_shader *shader = source->shader;
    fw_lift how = {shader, &source->uniforms, params->function, .notes = params->notes};
    fw_lift_field(&how);
    fw_code_write(shader);
    if (!fw_code_check(shader, error)) {
        return false;
    }
    source->function = how.function;
    source->shades = how.shades;
    source->coloured = how.coloured;
    source->material = fw_material_default();
    source->material.has_rows = true;
    source->material.uses = how.shades   ? FW_USES_MATERIAL | FW_USES_EMISSION
                            : how.coated ? find_uses(&shader->code)
                                         : 0;
    source->moves = fw_user_shader_mentions(shader, "fw_time");
    if (fw_user_shader_mentions(shader, "fw_texel")) {
        fw_note(params->notes,
                "%s: %s reads a texture, which a field cannot; noise stands in for it",
                fw_shader_field_name(source), how.function);
    }
    return true;
}

fw_shader_field *fw_shader_field_read(const fw_shader_field_params *params, fw_error *error) {
    fw_shader_field *source = fw_alloc(1, sizeof *source, error);
    if (!source) {
        return NULL;
    }
    source->owners = 1;
    fw_user_part parts[MAX_PARTS + 2] = {
        {INPUTS, .text = fw_shader_read(INPUTS, &source->arena, error)}};
    for (size_t i = 0; i < MAX_PARTS && params->parts[i].name; i++) {
        parts[i + 1] = params->parts[i];
    }
    const fw_user_request request = {parts, params->include_paths, defines, declared,
                                     .uniforms = &source->uniforms};
    source->shader = parts[0].text ? fw_code_read(&request, &source->arena, error) : NULL;
    if (!source->shader || !lift(source, params, error)) {
        fw_shader_field_destroy(source);
        return NULL;
    }
    return source;
}

void fw_shader_field_destroy(fw_shader_field *source) {
    if (source && --source->owners == 0) {
        fw_arena_clear(&source->arena);
        free(source);
    }
}

fw_user_uniforms *fw_shader_field_uniforms(fw_shader_field *source) {
    return &source->uniforms;
}

const fw_user_shader *fw_shader_field_shader(const fw_shader_field *source) {
    return source->shader;
}

const char *fw_shader_field_function(const fw_shader_field *source) {
    return source->function;
}

const char *fw_shader_field_name(const fw_shader_field *source) {
    return source->shader->files[source->shader->main_file].name;
}

bool fw_shader_field_moves(const fw_shader_field *source) {
    return source->moves;
}

bool fw_shader_field_shades(const fw_shader_field *source) {
    return source->shades;
}

bool fw_shader_field_blame(const fw_shader_field *source, fw_error *error) {
    if (!error || strncmp(error->message, LOWERED ":", strlen(LOWERED ":")) != 0) {
        return false;
    }
    fw_error said = *error;
    char *rest = NULL;
    long line = strtol(said.message + strlen(LOWERED ":"), &rest, 10);
    return fw_code_blame_line(source->shader, line, "", rest + strspn(rest, ": "), error);
}

typedef struct node_params {
    fw_arg args[FW_MAX_USER_UNIFORMS + 2];
    fw_value parts[FW_MAX_USER_UNIFORMS][4];
    char names[FW_MAX_USER_UNIFORMS][32];
} node_params;

static void list_params(const fw_user_uniforms *uniforms, double time, node_params *params) {
    params->args[0] = (fw_arg){"fw_time", {FW_TYPE_NUMBER, .number = time}};
    for (size_t i = 0; i < uniforms->count; i++) {
        for (int part = 0; part < 4; part++) {
            params->parts[i][part] =
                (fw_value){FW_TYPE_NUMBER, .number = uniforms->uniforms[i].value[part]};
        }
        snprintf(params->names[i], sizeof params->names[i], "fw_uniform%zu", i);
        params->args[i + 1] =
            (fw_arg){params->names[i], {FW_TYPE_LIST, .list = {params->parts[i], 4}}};
    }
}

static void release(void *source) {
    fw_shader_field_destroy(source);
}

/** `name` is the field's function, and also the prefix that the code's names have gained. */
static void write_looks(const fw_shader_field *source, const char *name, fw_text *glsl) {
    if (source->coloured) {
        fw_text_printf(glsl,
                       "vec3 %s_colour(vec3 p) { vec3 c = %sfw_colour(p); user_turns = 0; return "
                       "user_linear(c); }\n",
                       name, name);
    } else if (source->shades) {
        fw_text_printf(glsl, "vec3 %s_colour(vec3 p) { return vec3(0.0); }\n", name);
    }
    if (!source->material.uses) {
        return;
    }
    fw_text_printf(glsl, "#ifdef FIELD_MATERIALS\nCoat %s_coat(vec3 p, Coat coat) {\n", name);
    if (source->shades) {
        fw_text_printf(
            glsl,
            "    vec3 n = vec3(0.0, 1e-18, 0.0);\n"
            "    for (int i = 0; i < 4; i++) n += sign(user_tap(i)) * %sfield(p + user_tap(i));\n"
            "    return user_coat(coat, user_glow(%sfw_shade(p, normalize(n), field_view)));\n",
            name, name);
    } else {
        fw_text_printf(glsl, "    return user_coat(coat, %sfw_parts(p));\n", name);
    }
    fw_text_printf(glsl, "}\n#endif\n");
}

static bool finish(const fw_shader_field *source, fw_field *field, fw_error *error) {
    field->painted = field->call.coloured = source->coloured || source->shades;
    if (source->material.uses) {
        fw_field_set_material(field, &source->material);
    }
    fw_text glsl = {0};
    fw_text_printf(&glsl, "%s", field->call.glsl);
    write_looks(source, field->call.function, &glsl);
    // tools/check_shaders.py reads these.
    fw_text_printf(&glsl, "// source 0: " INPUTS "\n");
    fw_code_name_sources(source->shader, &glsl);
    field->call.glsl =
        fw_text_check(&glsl, error) ? fw_arena_copy_text(&field->arena, glsl.bytes, error) : NULL;
    fw_text_clear(&glsl);
    return field->call.glsl != NULL;
}

fw_field *fw_shader_field_make(fw_shader_field *source, double time, fw_value bounds,
                               fw_value lipschitz, fw_error *error) {
    node_params *params = fw_alloc(1, sizeof *params, error);
    if (!params) {
        return NULL;
    }
    list_params(&source->uniforms, time, params);
    const fw_arg args[] = {{"code", {FW_TYPE_TEXT, .text = fw_user_shader_text(source->shader)}},
                           {"params", {FW_TYPE_RECORD, .record = params->args}},
                           {"source", {FW_TYPE_TEXT, .text = LOWERED}},
                           {"bounds", bounds},
                           {"lipschitz", lipschitz},
                           {0}};
    fw_field *field = fw_field_create("glsl", args, NULL, error);
    free(params);
    if (!field) {
        fw_shader_field_blame(source, error);
        return NULL;
    }
    source->owners++;
    fw_glsl_place *place = field->data;
    place->origin = fw_arena_own(&field->arena, source, release, error);
    if (!place->origin || !finish(source, field, error)) {
        fw_field_destroy(field);
        return NULL;
    }
    return field;
}
