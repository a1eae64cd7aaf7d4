/** All the state that the library's calls either change or depend on. */
#include "gpu/foreign.h"

#include "base/error.h"
#include "gpu/context.h"

#include <stdlib.h>

enum {
    /** No shader has more of any kind of input, so the library never reaches past this unit. */
    MAX_SLOTS = 192,
};

static const GLenum switches[] = {
    GL_COLOR_LOGIC_OP, GL_CULL_FACE,          GL_DEPTH_TEST,     GL_FRAMEBUFFER_SRGB,
    GL_POLYGON_SMOOTH, GL_RASTERIZER_DISCARD, GL_STENCIL_TEST,   GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2,     GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6,     GL_CLIP_DISTANCE7, GL_TEXTURE_CUBE_MAP_SEAMLESS,
};

static const GLenum pixel_settings[] = {
    GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,     GL_PACK_IMAGE_HEIGHT,  GL_PACK_SKIP_PIXELS,
    GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_IMAGES,    GL_PACK_SWAP_BYTES,    GL_UNPACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES,
};

typedef struct target {
    GLenum name, binding;
} target;

static const target buffer_targets[] = {
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
};

static const target texture_targets[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
};

static const struct {
    GLenum name, limit, facts[3];
} block_targets[] = {
    {GL_SHADER_STORAGE_BUFFER,
     GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS,
     {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
      GL_SHADER_STORAGE_BUFFER_SIZE}},
    {GL_UNIFORM_BUFFER,
     GL_MAX_UNIFORM_BUFFER_BINDINGS,
     {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}},
};

/** In the order of glBindImageTexture()'s arguments. */
static const GLenum image_facts[] = {GL_IMAGE_BINDING_NAME,    GL_IMAGE_BINDING_LEVEL,
                                     GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
                                     GL_IMAGE_BINDING_ACCESS,  GL_IMAGE_BINDING_FORMAT};

/** What GL keeps by number: for a unit, a binding point, a draw buffer or a viewport. */
typedef struct slot {
    GLuint textures[FW_COUNT_OF(texture_targets)], sampler;
    GLint image[FW_COUNT_OF(image_facts)];
    GLint64 blocks[FW_COUNT_OF(block_targets)][3];
    GLboolean blends, colour_mask[4], scissors;
    GLint scissor_box[4];
    GLfloat viewport[4];
} slot;

struct fw_gl_state {
    GladGLContext gl;
    GLuint program, vertex_array, draw_framebuffer, read_framebuffer, active_texture;
    GLenum read_clamp;
    GLuint buffers[FW_COUNT_OF(buffer_targets)];
    GLboolean switches[FW_COUNT_OF(switches)];
    GLint pixel_settings[FW_COUNT_OF(pixel_settings)];
    GLint polygon_mode[2]; /**< Some drivers give one for each face. */
    GLfloat clear_colour[4];
    slot slots[MAX_SLOTS];
};

static GLuint get(const GladGLContext *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (GLuint)value;
}

static GLuint slots_of(const GladGLContext *gl, GLenum limit) {
    GLuint count = get(gl, limit);
    return FW_MIN(count, MAX_SLOTS);
}

static void save_inputs(const GladGLContext *gl, slot *slots) {
    for (GLuint i = slots_of(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS); i-- > 0;) {
        gl->ActiveTexture(GL_TEXTURE0 + i);
        for (size_t j = 0; j < FW_COUNT_OF(texture_targets); j++) {
            slots[i].textures[j] = get(gl, texture_targets[j].binding);
        }
        slots[i].sampler = get(gl, GL_SAMPLER_BINDING);
    }
    for (GLuint i = slots_of(gl, GL_MAX_IMAGE_UNITS); i-- > 0;) {
        for (size_t j = 0; j < FW_COUNT_OF(image_facts); j++) {
            gl->GetIntegeri_v(image_facts[j], i, &slots[i].image[j]);
        }
    }
    for (size_t j = 0; j < FW_COUNT_OF(block_targets); j++) {
        for (GLuint i = slots_of(gl, block_targets[j].limit); i-- > 0;) {
            for (int k = 0; k < 3; k++) {
                gl->GetInteger64i_v(block_targets[j].facts[k], i, &slots[i].blocks[j][k]);
            }
        }
    }
}

static void restore_inputs(const GladGLContext *gl, const slot *slots) {
    for (GLuint i = slots_of(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS); i-- > 0;) {
        gl->ActiveTexture(GL_TEXTURE0 + i);
        for (size_t j = 0; j < FW_COUNT_OF(texture_targets); j++) {
            GLuint name = slots[i].textures[j];
            gl->BindTexture(texture_targets[j].name, gl->IsTexture(name) ? name : 0);
        }
        gl->BindSampler(i, gl->IsSampler(slots[i].sampler) ? slots[i].sampler : 0);
    }
    for (GLuint i = slots_of(gl, GL_MAX_IMAGE_UNITS); i-- > 0;) {
        const GLint *image = slots[i].image;
        gl->BindImageTexture(i, gl->IsTexture((GLuint)image[0]) ? (GLuint)image[0] : 0, image[1],
                             (GLboolean)image[2], image[3], (GLenum)image[4], (GLenum)image[5]);
    }
    for (size_t j = 0; j < FW_COUNT_OF(block_targets); j++) {
        for (GLuint i = slots_of(gl, block_targets[j].limit); i-- > 0;) {
            const GLint64 *block = slots[i].blocks[j];
            GLuint name = gl->IsBuffer((GLuint)block[0]) ? (GLuint)block[0] : 0;
            if (name && block[2] > 0) {
                gl->BindBufferRange(block_targets[j].name, i, name, block[1], block[2]);
            } else {
                gl->BindBufferBase(block_targets[j].name, i, name);
            }
        }
    }
}

static void save_outputs(const GladGLContext *gl, slot *slots) {
    for (GLuint i = slots_of(gl, GL_MAX_DRAW_BUFFERS); i-- > 0;) {
        slots[i].blends = gl->IsEnabledi(GL_BLEND, i);
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, slots[i].colour_mask);
    }
    for (GLuint i = slots_of(gl, GL_MAX_VIEWPORTS); i-- > 0;) {
        slots[i].scissors = gl->IsEnabledi(GL_SCISSOR_TEST, i);
        gl->GetIntegeri_v(GL_SCISSOR_BOX, i, slots[i].scissor_box);
        gl->GetFloati_v(GL_VIEWPORT, i, slots[i].viewport);
    }
}

static void restore_outputs(const GladGLContext *gl, const slot *slots) {
    for (GLuint i = slots_of(gl, GL_MAX_DRAW_BUFFERS); i-- > 0;) {
        const GLboolean *mask = slots[i].colour_mask;
        (slots[i].blends ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
        gl->ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    }
    for (GLuint i = slots_of(gl, GL_MAX_VIEWPORTS); i-- > 0;) {
        (slots[i].scissors ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, i);
        gl->ScissorIndexedv(i, slots[i].scissor_box);
        gl->ViewportIndexedfv(i, slots[i].viewport);
    }
}

static void save(fw_gl_state *state) {
    const GladGLContext *gl = &state->gl;
    state->program = get(gl, GL_CURRENT_PROGRAM);
    state->vertex_array = get(gl, GL_VERTEX_ARRAY_BINDING);
    state->draw_framebuffer = get(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = get(gl, GL_READ_FRAMEBUFFER_BINDING);
    state->active_texture = get(gl, GL_ACTIVE_TEXTURE);
    state->read_clamp = get(gl, GL_CLAMP_READ_COLOR);
    for (size_t i = 0; i < FW_COUNT_OF(buffer_targets); i++) {
        state->buffers[i] = get(gl, buffer_targets[i].binding);
    }
    for (size_t i = 0; i < FW_COUNT_OF(switches); i++) {
        state->switches[i] = gl->IsEnabled(switches[i]);
    }
    for (size_t i = 0; i < FW_COUNT_OF(pixel_settings); i++) {
        gl->GetIntegerv(pixel_settings[i], &state->pixel_settings[i]);
    }
    gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    gl->GetFloatv(GL_COLOR_CLEAR_VALUE, state->clear_colour);
    save_inputs(gl, state->slots);
    save_outputs(gl, state->slots);
}

static void set_as_needed(const GladGLContext *gl) {
    for (size_t i = 0; i < FW_COUNT_OF(buffer_targets); i++) {
        gl->BindBuffer(buffer_targets[i].name, 0);
    }
    for (size_t i = 0; i < FW_COUNT_OF(switches); i++) {
        (switches[i] == GL_TEXTURE_CUBE_MAP_SEAMLESS ? gl->Enable : gl->Disable)(switches[i]);
    }
    for (size_t i = 0; i < FW_COUNT_OF(pixel_settings); i++) {
        GLenum name = pixel_settings[i];
        gl->PixelStorei(name, name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    gl->Disable(GL_BLEND);
    gl->Disable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->ClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
}

static fw_gl_state *save_through(const GladGLContext *gl, fw_error *error) {
    GLenum pending = gl->GetError();
    if (pending != GL_NO_ERROR) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "GL error 0x%x was pending from before this call; find its cause, or clear it "
                     "with glGetError()",
                     pending);
        return NULL;
    }
    fw_gl_state *state = fw_alloc(1, sizeof *state, error);
    if (state) {
        state->gl = *gl;
        save(state);
        set_as_needed(gl);
    }
    return state;
}

fw_gl_state *fw_gpu_save_state(fw_gpu *gpu, fw_error *error) {
    return save_through(fw_gpu_enter(gpu), error);
}

fw_gl_state *fw_gl_state_save(fw_gl_function (*load)(const char *name), fw_error *error) {
    GladGLContext gl = {0};
    if (!load || !gladLoadGLContext(&gl, load) || !gl.VERSION_4_3) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "no context of OpenGL 4.3 is current; make one current, and give its loader");
        return NULL;
    }
    return save_through(&gl, error);
}

/** What was bound may be a guest's, and gone by now. Binding a deleted name is an error. */
void fw_gl_state_restore(fw_gl_state *state) {
    if (!state) {
        return;
    }
    const GladGLContext *gl = &state->gl;
    restore_inputs(gl, state->slots);
    restore_outputs(gl, state->slots);
    gl->UseProgram(gl->IsProgram(state->program) ? state->program : 0);
    gl->BindVertexArray(gl->IsVertexArray(state->vertex_array) ? state->vertex_array : 0);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                        gl->IsFramebuffer(state->draw_framebuffer) ? state->draw_framebuffer : 0);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER,
                        gl->IsFramebuffer(state->read_framebuffer) ? state->read_framebuffer : 0);
    gl->ActiveTexture(state->active_texture);
    for (size_t i = 0; i < FW_COUNT_OF(buffer_targets); i++) {
        GLuint name = state->buffers[i];
        gl->BindBuffer(buffer_targets[i].name, gl->IsBuffer(name) ? name : 0);
    }
    for (size_t i = 0; i < FW_COUNT_OF(switches); i++) {
        (state->switches[i] ? gl->Enable : gl->Disable)(switches[i]);
    }
    for (size_t i = 0; i < FW_COUNT_OF(pixel_settings); i++) {
        gl->PixelStorei(pixel_settings[i], state->pixel_settings[i]);
    }
    gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    gl->ClampColor(GL_CLAMP_READ_COLOR, state->read_clamp);
    const GLfloat *colour = state->clear_colour;
    gl->ClearColor(colour[0], colour[1], colour[2], colour[3]);
    free(state);
}
