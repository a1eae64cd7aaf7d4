/** Reading each pass's code. */
#include "toy/toy.h"

#include "base/error.h"
#include "io/source.h"

#include <stdio.h>
#include <string.h>

/** What step.c binds, and so is no parameter if the user declares it. */
static const char fed[] =
    "iResolution iTime iGlobalTime iTimeDelta iFrame iFrameRate iMouse iDate iSampleRate "
    "u_resolution u_time u_delta u_frame u_mouse u_date u_pixelDensity resolution time mouse "
    "u_tex0Resolution u_tex1Resolution u_tex2Resolution u_tex3Resolution u_tex4Resolution "
    "u_tex5Resolution u_tex6Resolution u_tex7Resolution";

static bool check_entry(fw_toy_stage *stage, fw_toy_pass pass, fw_error *error) {
    const fw_user_shader *shader = stage->shader;
    const char *entry = pass == FW_TOY_CUBE_A ? "mainCubemap" : "mainImage";
    bool has_output = false;
    const fw_user_variable *variable = NULL;
    for (size_t i = 0; (variable = fw_user_shader_variable(shader, i)); i++) {
        has_output |= variable->role == FW_USER_OUTPUT;
    }
    bool has_main = pass != FW_TOY_CUBE_A && fw_user_shader_defines(shader, "user_main");
    stage->plain = has_main && has_output;
    if (stage->plain || fw_user_shader_defines(shader, entry)) {
        return true;
    }
    if (has_main) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: its main() gives no colour; set gl_FragColor, or an `out vec4`",
                       stage->text.name);
    }
    return fw_fail(error, FW_ERROR_INPUT, "%s: it has no function %s; define it%s",
                   stage->text.name, entry,
                   fw_user_shader_defines(shader, "mainSound") ? ", as sound is not played" : "");
}

/** The site once called mainImage after the user's text, so that it could be a macro. */
static const char macro_entry[] =
    "#ifdef mainImage\n"
    "void fw_expanded(out vec4 fw_colour) { mainImage(fw_colour, gl_FragCoord.xy); }\n"
    "#undef mainImage\n"
    "void mainImage(out vec4 fw_colour, vec2 fw_place) { fw_expanded(fw_colour); }\n"
    "#endif\n";

static const fw_user_shader *read_parts(fw_toy *toy, const fw_toy_stage *stage, const char *ending,
                                        const fw_toy_params *params, fw_error *error) {
    const fw_user_part parts[] = {
        {.name = toy->common.name, .text = toy->common.code, .sealed = true},
        {.name = stage->text.name, .text = stage->text.code, .sealed = true},
        {.name = ending ? stage->text.name : NULL, .text = ending},
        {0},
    };
    const fw_user_request request = {.parts = toy->common.name ? parts : parts + 1,
                                     .include_paths = params->include_paths,
                                     .defines = (const char *const[]){stage->define, NULL},
                                     .fed = fed,
                                     .uniforms = &toy->uniforms};
    return fw_user_shader_read(&request, &toy->arena, error);
}

static bool read_pass(fw_toy *toy, fw_toy_pass pass, const fw_toy_params *params, fw_error *error) {
    fw_toy_stage *stage = &toy->passes[pass];
    stage->shader = read_parts(toy, stage, NULL, params, error);
    fw_user_kind kind = stage->shader ? fw_user_shader_kind(stage->shader) : FW_USER_TOY;
    if (kind != FW_USER_TOY && kind != FW_USER_PLAIN) {
        stage->shader = read_parts(toy, stage, macro_entry, params, error);
    }
    if (!stage->shader) {
        return false;
    }
    const char *path = NULL;
    for (size_t i = 0; (path = fw_user_shader_path(stage->shader, i)); i++) {
        if (!fw_toy_remember_path(toy, path, error)) {
            return false;
        }
    }
    stage->discards = fw_user_shader_mentions(stage->shader, "discard");
    return check_entry(stage, pass, error);
}

static bool tests_macro(const char *code, const char *macro) {
    for (const char *at = code; (at = strstr(at, macro)); at++) {
        if (at > code && strchr(" \t(", at[-1])) {
            return true;
        }
    }
    return false;
}

/** glslViewer runs one file again for each BUFFER_n and DOUBLE_BUFFER_n that it tests. */
static bool add_viewer_buffers(fw_toy *toy, fw_error *error) {
    static const char *const macros[] = {"BUFFER_0",        "BUFFER_1",        "BUFFER_2",
                                         "BUFFER_3",        "DOUBLE_BUFFER_0", "DOUBLE_BUFFER_1",
                                         "DOUBLE_BUFFER_2", "DOUBLE_BUFFER_3"};
    const fw_toy_stage *image = &toy->passes[FW_TOY_IMAGE];
    fw_source file;
    if (!fw_source_read_within(&file, image->text.name, FW_USER_FILE_LIMIT, &toy->arena, error)) {
        return false;
    }
    fw_toy_pass pass = FW_TOY_BUFFER_A;
    for (size_t i = 0; i < FW_COUNT_OF(macros); i++) {
        if (!tests_macro(file.bytes, macros[i])) {
            continue;
        }
        if (pass > FW_TOY_BUFFER_D || toy->passes[pass].text.name) {
            return fw_fail(error, FW_ERROR_INPUT, "%s: no buffer is left for %s; use four at most",
                           image->text.name, macros[i]);
        }
        toy->passes[pass].text = image->text;
        toy->passes[pass++].define = macros[i];
    }
    return true;
}

bool fw_toy_read_code(fw_toy *toy, const fw_toy_params *params, fw_error *error) {
    const fw_toy_stage *image = &toy->passes[FW_TOY_IMAGE];
    if (!read_pass(toy, FW_TOY_IMAGE, params, error) ||
        (image->plain && !image->text.code && !add_viewer_buffers(toy, error))) {
        return false;
    }
    for (fw_toy_pass pass = FW_TOY_BUFFER_A; pass < FW_TOY_PASSES; pass++) {
        if (toy->passes[pass].text.name && !read_pass(toy, pass, params, error)) {
            return false;
        }
    }
    return true;
}
