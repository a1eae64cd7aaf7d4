#include "gpu/program.h"

#include "base/error.h"

#include <string.h>

/** The one uniform that is meant to stay unset. See gpu/loop_guard.glsl. */
#define LOOP_GUARD_UNIFORM "loop_guard_zero"

/** The next free unit of each kind. */
typedef struct units {
    GLint texture, image;
} units;

static const fw_binding *find(const fw_binding *list, const char *name) {
    for (; list && list->name; list++) {
        if (strcmp(list->name, name) == 0) {
            return list;
        }
    }
    return NULL;
}

bool fw_program_set_numbers(const GladGLContext *gl, const fw_program_input *input,
                            const double value[4]) {
    static const GLenum types[4][4] = {
        {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
        {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
        {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
        {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4},
    };
    const PFNGLUNIFORM1FVPROC set_floats[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                              gl->Uniform4fv};
    const PFNGLUNIFORM1UIVPROC set_uints[] = {gl->Uniform1uiv, gl->Uniform2uiv, gl->Uniform3uiv,
                                              gl->Uniform4uiv};
    const PFNGLUNIFORM1IVPROC set_ints[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                            gl->Uniform4iv};
    const double *v = value;
    for (int last = 0; last < 4; last++) {
        if (input->type == types[0][last]) {
            GLfloat floats[] = {(GLfloat)v[0], (GLfloat)v[1], (GLfloat)v[2], (GLfloat)v[3]};
            set_floats[last](input->location, 1, floats);
        } else if (input->type == types[1][last]) {
            GLuint uints[] = {(GLuint)v[0], (GLuint)v[1], (GLuint)v[2], (GLuint)v[3]};
            set_uints[last](input->location, 1, uints);
        } else if (input->type == types[2][last] || input->type == types[3][last]) {
            GLint ints[] = {(GLint)v[0], (GLint)v[1], (GLint)v[2], (GLint)v[3]};
            set_ints[last](input->location, 1, ints);
        } else {
            continue;
        }
        return true;
    }
    return false;
}

static bool set_storage(const fw_gpu *gpu, const fw_program_input *input, fw_buffer *buffer,
                        fw_error *error) {
    if (buffer->size > gpu->info.max_storage_bytes) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "this needs a buffer of %zu MiB, and %s allows %zu; use a smaller input",
                       buffer->size >> 20, gpu->info.renderer, gpu->info.max_storage_bytes >> 20);
    }
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)input->location,
                           fw_buffer_whole(buffer));
    return true;
}

static bool is_image(GLenum type) {
    return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}

static bool set_texels(fw_gpu *gpu, const fw_program_input *input, const fw_binding *binding,
                       units *next, fw_error *error) {
    const GladGLContext *gl = &gpu->gl;
    // Making a view binds it, so a free unit has to be the active one first.
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)next->texture);
    const fw_texture *texture = binding->texture;
    GLuint name = texture ? texture->name : fw_buffer_view(binding->buffer, binding->texel, error);
    if (!name) {
        return false;
    }
    if (is_image(input->type)) {
        fw_texel_layout layout = fw_texel_describe(texture ? texture->texel : binding->texel);
        gl->BindImageTexture((GLuint)next->image, name, 0, GL_FALSE, 0, GL_READ_WRITE,
                             layout.internal_format);
        gl->Uniform1i(input->location, next->image++);
    } else {
        gl->BindTexture(texture ? texture->target : GL_TEXTURE_BUFFER, name);
        gl->BindSampler((GLuint)next->texture, fw_gpu_sampler(gpu, binding->sampling));
        gl->Uniform1i(input->location, next->texture++);
    }
    return true;
}

/** Samplers of two shapes may not share a unit, even if neither has a texture. */
static void leave_empty(const GladGLContext *gl, const fw_program_input *input, units *next) {
    GLenum target = input->type == GL_SAMPLER_2D     ? GL_TEXTURE_2D
                    : input->type == GL_SAMPLER_3D   ? GL_TEXTURE_3D
                    : input->type == GL_SAMPLER_CUBE ? GL_TEXTURE_CUBE_MAP
                                                     : GL_NONE;
    if (target != GL_NONE) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)next->texture);
        gl->BindTexture(target, 0);
        gl->Uniform1i(input->location, next->texture++);
    }
}

bool fw_program_bind(const fw_program *program, const fw_gpu_pass *pass, fw_error *error) {
    const GladGLContext *gl = &program->gpu->gl;
    gl->UseProgram(program->name);
    // A user's sampler of any other type stays on unit 0.
    units next = {.texture = program->users};
    const fw_binding as_compute[] = {
        {"pixel_extent", .value = {pass->width, pass->height}},
        {"pixel_target_0", .texture = pass->targets[0]},
        {"pixel_target_1", .texture = pass->targets[1]},
        {"pixel_target_2", .texture = pass->targets[2]},
        {"pixel_target_3", .texture = pass->targets[3]},
        {0},
    };
    for (size_t i = 0; i < program->input_count; i++) {
        const fw_program_input *input = &program->inputs[i];
        const fw_binding *binding = find(pass->bindings, input->name);
        binding = binding ? binding : find(pass->more_bindings, input->name);
        binding = binding || !pass->either_stage ? binding : find(as_compute, input->name);
        if (binding ? fw_program_set_numbers(gl, input, binding->value)
                    : strcmp(input->name, LOOP_GUARD_UNIFORM) == 0) {
            continue;
        }
        bool storage = input->type == GL_SHADER_STORAGE_BLOCK || input->type == GL_UNIFORM_BLOCK;
        if (program->users && !storage && !(binding && binding->texture)) {
            leave_empty(gl, input, &next);
            continue;
        }
        if (!binding || !(binding->buffer || (binding->texture && !storage))) {
            return fw_fail(error, FW_ERROR_SYSTEM, "%s: nothing is bound to \"%s\"; bind it",
                           pass->shader, input->name);
        }
        if (input->type == GL_UNIFORM_BLOCK) {
            gl->BindBufferBase(GL_UNIFORM_BUFFER, (GLuint)input->location,
                               fw_buffer_whole(binding->buffer));
        } else if (storage ? !set_storage(program->gpu, input, binding->buffer, error)
                           : !set_texels(program->gpu, input, binding, &next, error)) {
            return false;
        }
    }
    return true;
}
