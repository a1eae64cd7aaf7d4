#include "gpu/context.h"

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

fw_texture *fw_texture_create(fw_gpu *gpu, fw_arena *arena, const fw_texture_params *params,
                              fw_error *error) {
    if (FW_MAX(params->width, params->height) > gpu->info.max_texture_side) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "this needs a texture of %d by %d, and %s allows %d a side; use a smaller "
                     "input",
                     params->width, params->height, gpu->info.renderer, gpu->info.max_texture_side);
        return NULL;
    }
    fw_texture *texture = fw_alloc(1, sizeof *texture, error);
    if (!texture) {
        return NULL;
    }
    *texture = (fw_texture){.gpu = gpu, .texel = params->texel};
    if (!fw_arena_own(arena, texture, release, error)) {
        return NULL;
    }
    const GladGLContext *gl = fw_gpu_enter(gpu);
    gl->GenTextures(1, &texture->name);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->TexStorage2D(GL_TEXTURE_2D, 1, fw_texel_describe(params->texel).internal_format,
                     params->width, params->height);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    fw_texel_block whole = {.width = params->width, .height = params->height};
    bool made = fw_gpu_check(gpu, "making a texture", error) &&
                (!params->data || fw_texture_write(texture, &whole, params->data, error));
    return made ? texture : NULL;
}

bool fw_texture_write(fw_texture *texture, const fw_texel_block *block, const void *data,
                      fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(texture->gpu);
    fw_texel_layout layout = fw_texel_describe(texture->texel);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, block->row_length);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, block->x, block->y, block->width, block->height,
                      host_format(layout, block->channels), layout.type, data);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    return fw_gpu_check(texture->gpu, "writing a texture", error);
}

bool fw_texture_read(const fw_texture *texture, const fw_texel_block *block, void *data,
                     fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(texture->gpu);
    fw_texel_layout layout = fw_texel_describe(texture->texel);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, texture->gpu->framebuffer);
    gl->FramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->name, 0);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, block->row_length);
    gl->ReadPixels(block->x, block->y, block->width, block->height,
                   host_format(layout, block->channels), layout.type, data);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    gl->FramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0);
    return fw_gpu_check(texture->gpu, "reading a texture", error);
}
