/** Buffers and textures. Each belongs to the arena that it is made in. */
#ifndef FW_GPU_RESOURCE_H
#define FW_GPU_RESOURCE_H

#include "base/memory.h"
#include "fieldwork/gpu.h"

/** What one element of a texture, or of a buffer that is read as one, holds. */
typedef enum fw_texel {
    FW_TEXEL_R32UI,
    FW_TEXEL_RG32UI,
    FW_TEXEL_RGBA32UI,
    FW_TEXEL_R32F,
    FW_TEXEL_RG32F,
    FW_TEXEL_RGBA32F,
    FW_TEXEL_RGBA8,
    FW_TEXEL_R8,
    FW_TEXEL_SRGBA8,  /**< Read as linear light. Not for buffers. */
    FW_TEXEL_RGBA16F, /**< A texture of these is written and read as floats. */
    FW_TEXEL_KINDS
} fw_texel;

typedef struct fw_buffer fw_buffer;

/** A buffer that holds `data`, or zeros if that is NULL. Zeros cost nothing if they are written
 *  over, from the start on, before anything reads the buffer. */
fw_buffer *fw_buffer_create(fw_gpu *gpu, fw_arena *arena, size_t bytes, const void *data,
                            fw_error *error);
size_t fw_buffer_size(const fw_buffer *buffer);
/** Enlarges the buffer, if it is smaller than `bytes`. What it holds stays; the rest is zeros. */
bool fw_buffer_reserve(fw_buffer *buffer, size_t bytes, fw_error *error);
bool fw_buffer_write(fw_buffer *buffer, size_t offset, size_t bytes, const void *data,
                     fw_error *error);
/** Within one buffer, the two ranges may not overlap. */
bool fw_buffer_copy(fw_buffer *to, size_t to_offset, fw_buffer *from, size_t from_offset,
                    size_t bytes, fw_error *error);
/** Waits for the passes that write it. */
bool fw_buffer_read(fw_buffer *buffer, size_t offset, size_t bytes, void *data, fw_error *error);

/** Row 0 is the first in memory. Each binding says how it is filtered. */
typedef struct fw_texture fw_texture;

typedef enum fw_texture_shape {
    FW_TEXTURE_2D,
    FW_TEXTURE_CUBE, /**< Six layers: +X, -X, +Y, -Y, +Z and -Z. */
    FW_TEXTURE_3D,
} fw_texture_shape;

typedef enum fw_filter {
    FW_FILTER_NEAREST,
    FW_FILTER_LINEAR,
    FW_FILTER_MIPMAP,
    FW_FILTERS
} fw_filter;

/** How a shader's sampler reads. */
typedef struct fw_sampling {
    fw_filter filter;
    bool clamp_x, clamp_y; /**< Default: it repeats. The third axis follows x. */
} fw_sampling;

typedef struct fw_texture_params {
    int width, height;
    fw_texel texel;
    const void *data; /**< With none, the contents are undefined. */
    fw_texture_shape shape;
    int depth;    /**< Of a 3D texture. */
    bool mipmaps; /**< It has every level. They are made from `data`, if there is any. */
} fw_texture_params;

fw_texture *fw_texture_create(fw_gpu *gpu, fw_arena *arena, const fw_texture_params *params,
                              fw_error *error);

/** Makes the smaller levels again from the first, if it has any. */
bool fw_texture_make_mipmaps(fw_texture *texture, fw_error *error);

/** Fills a texture of floats with zeros. */
bool fw_texture_clear(fw_texture *texture, fw_error *error);

/** Copies as much as fits, from texel (0, 0), between 2D textures of one kind of texel. */
bool fw_texture_copy(fw_texture *to, const fw_texture *from, fw_error *error);

/** A block of texels that starts at (x, y), and its place in host memory. */
typedef struct fw_texel_block {
    int x, y, width, height;
    int channels;   /**< How many the host has, from the first. Default: as the texture. */
    int row_length; /**< Texels from one host row to the next. Default `width`. */
    int layer;      /**< Of a cube map or a 3D texture. */
} fw_texel_block;

bool fw_texture_write(fw_texture *texture, const fw_texel_block *block, const void *data,
                      fw_error *error);
/** Waits for the passes that write it. */
bool fw_texture_read(const fw_texture *texture, const fw_texel_block *block, void *data,
                     fw_error *error);

#endif
