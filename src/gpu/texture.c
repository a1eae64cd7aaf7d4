#include "gpu/context.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

fw_texel_layout fw_texel_describe(fw_texel texel) {
    static const fw_texel_layout layouts[FW_TEXEL_KINDS] = {
        [FW_TEXEL_R32UI] = {GL_R32UI, GL_UNSIGNED_INT, 1, 4},
        [FW_TEXEL_RG32UI] = {GL_RG32UI, GL_UNSIGNED_INT, 2, 8},
        [FW_TEXEL_RGBA32UI] = {GL_RGBA32UI, GL_UNSIGNED_INT, 4, 16},
        [FW_TEXEL_R32F] = {GL_R32F, GL_FLOAT, 1, 4},
        [FW_TEXEL_RG32F] = {GL_RG32F, GL_FLOAT, 2, 8},
        [FW_TEXEL_RGBA32F] = {GL_RGBA32F, GL_FLOAT, 4, 16},
        [FW_TEXEL_RGBA8] = {GL_RGBA8, GL_UNSIGNED_BYTE, 4, 4},
        [FW_TEXEL_R8] = {GL_R8, GL_UNSIGNED_BYTE, 1, 1},
        [FW_TEXEL_SRGBA8] = {GL_SRGB8_ALPHA8, GL_UNSIGNED_BYTE, 4, 4},
        [FW_TEXEL_RGBA16F] = {GL_RGBA16F, GL_FLOAT, 4, 8},
    };
    return layouts[texel];
}

static GLenum host_format(fw_texel_layout layout, int channels) {
    static const GLenum formats[2][4] = {
        {GL_RED, GL_RG, GL_RGB, GL_RGBA},
        {GL_RED_INTEGER, GL_RG_INTEGER, GL_RGB_INTEGER, GL_RGBA_INTEGER},
    };
    return formats[layout.type == GL_UNSIGNED_INT][(channels ? channels : layout.channels) - 1];
}

static void release(void *object) {
    fw_texture *texture = object;
    fw_gpu_enter(texture->gpu)->DeleteTextures(1, &texture->name);
    free(texture);
}

static int longest_side(const fw_texture_params *params) {
    int side = FW_MAX(params->width, params->height);
    return params->shape == FW_TEXTURE_3D ? FW_MAX(side, params->depth) : side;
}

static fw_texture describe(fw_gpu *gpu, const fw_texture_params *params) {
    static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D};
    const int layers[] = {1, 6, params->depth};
    int levels = 1;
    while (params->mipmaps && longest_side(params) >> levels > 0) {
        levels++;
    }
    return (fw_texture){.gpu = gpu,
                        .texel = params->texel,
                        .target = targets[params->shape],
                        .width = params->width,
                        .height = params->height,
                        .layers = layers[params->shape],
                        .levels = levels};
}

static bool fill(fw_texture *texture, const char *data, fw_error *error) {
    fw_texel_layout layout = fw_texel_describe(texture->texel);
    size_t layer_bytes = (size_t)texture->width * (size_t)texture->height *
                         (size_t)layout.channels * (layout.type == GL_UNSIGNED_BYTE ? 1 : 4);
    fw_texel_block whole = {.width = texture->width, .height = texture->height};
    for (; whole.layer < texture->layers; whole.layer++) {
        if (!fw_texture_write(texture, &whole, data + (size_t)whole.layer * layer_bytes, error)) {
            return false;
        }
    }
    return fw_texture_make_mipmaps(texture, error);
}

/** OpenGL promises 16384 texels a side, but only 2048 in three dimensions. */
static bool check_size(fw_gpu *gpu, const fw_texture_params *params, fw_error *error) {
    GLint most = gpu->info.max_texture_side;
    bool solid = params->shape == FW_TEXTURE_3D;
    if (params->shape != FW_TEXTURE_2D) {
        fw_gpu_enter(gpu)->GetIntegerv(
            solid ? GL_MAX_3D_TEXTURE_SIZE : GL_MAX_CUBE_MAP_TEXTURE_SIZE, &most);
    }
    if (longest_side(params) <= most) {
        return true;
    }
    char depth[16];
    snprintf(depth, sizeof depth, " by %d", params->depth);
    return fw_fail(
        error, FW_ERROR_INPUT,
        "this needs a texture of %d by %d%s, and %s allows %d a side; use a smaller input",
        params->width, params->height, solid ? depth : "", gpu->info.renderer, most);
}

fw_texture *fw_texture_create(fw_gpu *gpu, fw_arena *arena, const fw_texture_params *params,
                              fw_error *error) {
    fw_texture *texture =
        check_size(gpu, params, error) ? fw_alloc(1, sizeof *texture, error) : NULL;
    if (!texture) {
        return NULL;
    }
    *texture = describe(gpu, params);
    if (!fw_arena_own(arena, texture, release, error)) {
        return NULL;
    }
    const GladGLContext *gl = fw_gpu_enter(gpu);
    gl->GenTextures(1, &texture->name);
    gl->BindTexture(texture->target, texture->name);
    GLenum format = fw_texel_describe(params->texel).internal_format;
    if (params->shape == FW_TEXTURE_3D) {
        gl->TexStorage3D(texture->target, texture->levels, format, params->width, params->height,
                         params->depth);
    } else {
        gl->TexStorage2D(texture->target, texture->levels, format, params->width, params->height);
    }
    gl->TexParameteri(texture->target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(texture->target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    bool made = fw_gpu_check(gpu, "making a texture", error) &&
                (!params->data || fill(texture, params->data, error));
    return made ? texture : NULL;
}

bool fw_texture_make_mipmaps(fw_texture *texture, fw_error *error) {
    if (texture->levels == 1) {
        return true;
    }
    const GladGLContext *gl = fw_gpu_enter(texture->gpu);
    gl->BindTexture(texture->target, texture->name);
    gl->GenerateMipmap(texture->target);
    return fw_gpu_check(texture->gpu, "making mipmaps", error);
}

void fw_texture_attach(const fw_texture *texture, GLenum framebuffer, GLenum attachment,
                       int layer) {
    const GladGLContext *gl = &texture->gpu->gl;
    if (texture->target == GL_TEXTURE_CUBE_MAP) {
        gl->FramebufferTexture2D(framebuffer, attachment,
                                 GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer, texture->name, 0);
    } else if (texture->target == GL_TEXTURE_3D) {
        gl->FramebufferTextureLayer(framebuffer, attachment, texture->name, 0, layer);
    } else {
        gl->FramebufferTexture(framebuffer, attachment, texture->name, 0);
    }
}

bool fw_texture_clear(fw_texture *texture, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(texture->gpu);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, texture->gpu->framebuffer);
    gl->DrawBuffer(GL_COLOR_ATTACHMENT0);
    for (int layer = 0; layer < texture->layers; layer++) {
        fw_texture_attach(texture, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, layer);
        gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    }
    gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0);
    return fw_gpu_check(texture->gpu, "clearing a texture", error) &&
           fw_texture_make_mipmaps(texture, error);
}

bool fw_texture_copy(fw_texture *to, const fw_texture *from, fw_error *error) {
    fw_gpu_enter(to->gpu)->CopyImageSubData(from->name, from->target, 0, 0, 0, 0, to->name,
                                            to->target, 0, 0, 0, 0, FW_MIN(to->width, from->width),
                                            FW_MIN(to->height, from->height), 1);
    return fw_gpu_check(to->gpu, "copying a texture", error) && fw_texture_make_mipmaps(to, error);
}

GLuint fw_gpu_sampler(fw_gpu *gpu, fw_sampling sampling) {
    GLuint *name = &gpu->samplers[sampling.filter][sampling.clamp_x][sampling.clamp_y];
    if (!*name) {
        static const GLint smaller[FW_FILTERS] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
        static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE};
        const GladGLContext *gl = &gpu->gl;
        gl->GenSamplers(1, name);
        gl->SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER, smaller[sampling.filter]);
        gl->SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER,
                              sampling.filter == FW_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_S, wraps[sampling.clamp_x]);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_T, wraps[sampling.clamp_y]);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_R, wraps[sampling.clamp_x]);
    }
    return *name;
}

bool fw_texture_write(fw_texture *texture, const fw_texel_block *block, const void *data,
                      fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(texture->gpu);
    fw_texel_layout layout = fw_texel_describe(texture->texel);
    gl->BindTexture(texture->target, texture->name);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, block->row_length);
    GLenum format = host_format(layout, block->channels);
    if (texture->target == GL_TEXTURE_3D) {
        gl->TexSubImage3D(GL_TEXTURE_3D, 0, block->x, block->y, block->layer, block->width,
                          block->height, 1, format, layout.type, data);
    } else {
        GLenum face = GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)block->layer;
        gl->TexSubImage2D(texture->target == GL_TEXTURE_2D ? GL_TEXTURE_2D : face, 0, block->x,
                          block->y, block->width, block->height, format, layout.type, data);
    }
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    return fw_gpu_check(texture->gpu, "writing a texture", error);
}

bool fw_texture_read(const fw_texture *texture, const fw_texel_block *block, void *data,
                     fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(texture->gpu);
    fw_texel_layout layout = fw_texel_describe(texture->texel);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, texture->gpu->framebuffer);
    fw_texture_attach(texture, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, block->layer);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, block->row_length);
    gl->ReadPixels(block->x, block->y, block->width, block->height,
                   host_format(layout, block->channels), layout.type, data);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    gl->FramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0);
    return fw_gpu_check(texture->gpu, "reading a texture", error);
}
