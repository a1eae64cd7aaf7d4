#include "gpu/context.h"

#include <stdlib.h>

enum {
    LARGEST_TEXEL_BYTES = 16
};

static void delete_storage(fw_buffer *buffer) {
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    gl->DeleteTextures(FW_TEXEL_KINDS, buffer->views);
    gl->DeleteBuffers(1, &buffer->name);
}

static void release(void *buffer) {
    delete_storage(buffer);
    free(buffer);
}

/** Leaves the new storage bound to GL_COPY_WRITE_BUFFER. */
static bool create_storage(fw_buffer *buffer, const void *data, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    gl->GenBuffers(1, &buffer->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    // Whole texels of any kind, and at least one, since an empty buffer cannot be bound.
    size_t padded = (FW_MAX(buffer->size, 1) + LARGEST_TEXEL_BYTES - 1) / LARGEST_TEXEL_BYTES *
                    LARGEST_TEXEL_BYTES;
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)padded, NULL, GL_STATIC_DRAW);
    if (!fw_gpu_check(buffer->gpu, "making a buffer", error)) {
        return false;
    }
    if (data) {
        gl->BufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)buffer->size, data);
    } else {
        gl->ClearBufferData(GL_COPY_WRITE_BUFFER, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, NULL);
        // On NVIDIA's driver (580), a large write that came straight after the clear read as zeros.
        if (!buffer->gpu->info.software) {
            gl->Finish();
        }
    }
    return fw_gpu_check(buffer->gpu, "filling a buffer", error);
}

fw_buffer *fw_buffer_create(fw_gpu *gpu, fw_arena *arena, size_t bytes, const void *data,
                            fw_error *error) {
    fw_buffer *buffer = fw_alloc(1, sizeof *buffer, error);
    if (!buffer) {
        return NULL;
    }
    *buffer = (fw_buffer){.gpu = gpu, .size = bytes};
    bool made = fw_arena_own(arena, buffer, release, error) && create_storage(buffer, data, error);
    return made ? buffer : NULL;
}

size_t fw_buffer_size(const fw_buffer *buffer) {
    return buffer->size;
}

bool fw_buffer_reserve(fw_buffer *buffer, size_t bytes, fw_error *error) {
    if (bytes <= buffer->size) {
        return true;
    }
    fw_buffer larger = {.gpu = buffer->gpu, .size = bytes};
    if (!create_storage(&larger, NULL, error)) {
        delete_storage(&larger);
        return false;
    }
    const GladGLContext *gl = &buffer->gpu->gl;
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                          (GLsizeiptr)buffer->size);
    delete_storage(buffer);
    *buffer = larger;
    return fw_gpu_check(buffer->gpu, "enlarging a buffer", error);
}

bool fw_buffer_write(fw_buffer *buffer, size_t offset, size_t bytes, const void *data,
                     fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
    return fw_gpu_check(buffer->gpu, "writing a buffer", error);
}

bool fw_buffer_copy(fw_buffer *to, size_t to_offset, const fw_buffer *from, size_t from_offset,
                    size_t bytes, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(to->gpu);
    gl->BindBuffer(GL_COPY_READ_BUFFER, from->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset,
                          (GLintptr)to_offset, (GLsizeiptr)bytes);
    return fw_gpu_check(to->gpu, "copying a buffer", error);
}

bool fw_buffer_read(const fw_buffer *buffer, size_t offset, size_t bytes, void *data,
                    fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    gl->GetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
    return fw_gpu_check(buffer->gpu, "reading a buffer", error);
}

GLuint fw_buffer_view(fw_buffer *buffer, fw_texel texel, fw_error *error) {
    const fw_gpu_info *info = &buffer->gpu->info;
    fw_texel_layout layout = fw_texel_describe(texel);
    if (buffer->size / layout.bytes > info->max_buffer_texels) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "this needs a buffer of %zu elements, and %s allows %zu; use a smaller input",
                     buffer->size / layout.bytes, info->renderer, info->max_buffer_texels);
        return 0;
    }
    if (!buffer->views[texel]) {
        const GladGLContext *gl = &buffer->gpu->gl;
        gl->GenTextures(1, &buffer->views[texel]);
        gl->BindTexture(GL_TEXTURE_BUFFER, buffer->views[texel]);
        gl->TexBuffer(GL_TEXTURE_BUFFER, layout.internal_format, buffer->name);
    }
    return buffer->views[texel];
}
