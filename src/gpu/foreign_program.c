#include "gpu/foreign.h"

#include "base/error.h"
#include "gpu/program.h"

static bool takes_unit(const fw_binding *binding) {
    return binding->texture || binding->buffer;
}

bool fw_foreign_prepare(fw_gpu *gpu, const fw_binding *bindings, int first_unit, int *units,
                        fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(gpu);
    *units = 0;
    for (const fw_binding *each = bindings; each->name; each++) {
        if (takes_unit(each)) {
            fw_gpu_sampler(gpu, each->sampling);
            ++*units;
        }
        if (each->buffer && !each->texture && !fw_buffer_view(each->buffer, each->texel, error)) {
            return false;
        }
    }
    GLint most = 0;
    gl->GetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &most);
    if (first_unit < 0 || first_unit > most - *units) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "the field needs %d texture units from unit %d on, and %s has 0 to %d; give "
                       "another first_texture_unit",
                       *units, first_unit, gpu->info.renderer, most - 1);
    }
    return fw_gpu_check(gpu, "preparing a field's textures", error);
}

static bool find_uniform(const GladGLContext *gl, GLuint program, const char *name,
                         fw_program_input *input) {
    GLuint index = gl->GetProgramResourceIndex(program, GL_UNIFORM, name);
    if (index == GL_INVALID_INDEX) {
        return false;
    }
    GLint facts[2] = {0};
    gl->GetProgramResourceiv(program, GL_UNIFORM, index, 2, (const GLenum[]){GL_TYPE, GL_LOCATION},
                             2, NULL, facts);
    *input = (fw_program_input){.type = (GLenum)facts[0], .location = facts[1]};
    return true;
}

static void bind_texels(fw_gpu *gpu, const fw_binding *binding, GLint location, int unit) {
    const GladGLContext *gl = &gpu->gl;
    const fw_texture *texture = binding->texture;
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(texture ? texture->target : GL_TEXTURE_BUFFER,
                    texture ? texture->name : binding->buffer->views[binding->texel]);
    gl->BindSampler((GLuint)unit, fw_gpu_sampler(gpu, binding->sampling));
    gl->Uniform1i(location, unit);
}

bool fw_foreign_bind(fw_gpu *gpu, const fw_binding *bindings, int first_unit, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(gpu);
    GLint program = 0;
    GLint active = 0;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &program);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    bool any = false;
    int unit = first_unit;
    for (const fw_binding *each = bindings; program && each->name; each++) {
        fw_program_input input;
        if (find_uniform(gl, (GLuint)program, each->name, &input)) {
            any = true;
            if (!fw_program_set_numbers(gl, &input, each->value) && takes_unit(each)) {
                bind_texels(gpu, each, input.location, unit++);
            }
        }
    }
    gl->ActiveTexture((GLenum)active);
    return any || fw_fail(error, FW_ERROR_USAGE,
                          "%s; first call glUseProgram() with one that calls the field's GLSL",
                          program ? "the program in use has none of the field's uniforms"
                                  : "no program is in use");
}
