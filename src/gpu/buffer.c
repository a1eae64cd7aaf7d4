#include "gpu/context.h"

#include <stdlib.h>

enum {
    LARGEST_TEXEL_BYTES = 16,
    MOST_WRITTEN_ZEROS = 4096, /**< Bytes that are cheaper to send than to wait for. */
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

static bool create_storage(fw_buffer *buffer, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    gl->GenBuffers(1, &buffer->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    // Whole texels of any kind, and at least one, since an empty buffer cannot be bound.
    buffer->stored = (FW_MAX(buffer->size, 1) + LARGEST_TEXEL_BYTES - 1) / LARGEST_TEXEL_BYTES *
                     LARGEST_TEXEL_BYTES;
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)buffer->stored, NULL, GL_STATIC_DRAW);
    return fw_gpu_check(buffer->gpu, "making a buffer", error);
}

/** On NVIDIA's driver (580), a large write that came straight after a clear read as zeros. So only
 *  what no write has covered is cleared, and the host waits for that. */
static void give_zeros(fw_buffer *buffer, size_t end) {
    static const char zeros[MOST_WRITTEN_ZEROS];
    if (end <= buffer->filled) {
        return;
    }
    const GladGLContext *gl = &buffer->gpu->gl;
    GLintptr offset = (GLintptr)buffer->filled;
    GLsizeiptr bytes = (GLsizeiptr)(end - buffer->filled);
    buffer->filled = end;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    if (bytes <= MOST_WRITTEN_ZEROS) {
        gl->BufferSubData(GL_COPY_WRITE_BUFFER, offset, bytes, zeros);
        return;
    }
    gl->ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R8UI, offset, bytes, GL_RED_INTEGER,
                           GL_UNSIGNED_BYTE, NULL);
    if (!buffer->gpu->info.software) {
        gl->Finish();
    }
}

static void bind_to_write(fw_buffer *buffer, size_t offset, size_t bytes) {
    give_zeros(buffer, offset);
    buffer->filled = FW_MAX(buffer->filled, offset + bytes);
    buffer->gpu->gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
}

GLuint fw_buffer_whole(fw_buffer *buffer) {
    give_zeros(buffer, buffer->stored);
    return buffer->name;
}

fw_buffer *fw_buffer_create(fw_gpu *gpu, fw_arena *arena, size_t bytes, const void *data,
                            fw_error *error) {
    fw_buffer *buffer = fw_alloc(1, sizeof *buffer, error);
    if (!buffer) {
        return NULL;
    }
    *buffer = (fw_buffer){.gpu = gpu, .size = bytes};
    bool made = fw_arena_own(arena, buffer, release, error) && create_storage(buffer, error) &&
                (!data || fw_buffer_write(buffer, 0, bytes, data, error));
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
    if (!create_storage(&larger, error) ||
        !fw_buffer_copy(&larger, 0, buffer, 0, FW_MIN(buffer->filled, buffer->size), error)) {
        delete_storage(&larger);
        return false;
    }
    delete_storage(buffer);
    *buffer = larger;
    return true;
}

bool fw_buffer_write(fw_buffer *buffer, size_t offset, size_t bytes, const void *data,
                     fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    bind_to_write(buffer, offset, bytes);
    gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
    return fw_gpu_check(buffer->gpu, "writing a buffer", error);
}

bool fw_buffer_copy(fw_buffer *to, size_t to_offset, fw_buffer *from, size_t from_offset,
                    size_t bytes, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(to->gpu);
    give_zeros(from, from_offset + bytes);
    gl->BindBuffer(GL_COPY_READ_BUFFER, from->name);
    bind_to_write(to, to_offset, bytes);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset,
                          (GLintptr)to_offset, (GLsizeiptr)bytes);
    return fw_gpu_check(to->gpu, "copying a buffer", error);
}

bool fw_buffer_read(fw_buffer *buffer, size_t offset, size_t bytes, void *data, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    give_zeros(buffer, offset + bytes);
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
    GLuint name = fw_buffer_whole(buffer);
    if (!buffer->views[texel]) {
        const GladGLContext *gl = &buffer->gpu->gl;
        gl->GenTextures(1, &buffer->views[texel]);
        gl->BindTexture(GL_TEXTURE_BUFFER, buffer->views[texel]);
        gl->TexBuffer(GL_TEXTURE_BUFFER, layout.internal_format, name);
    }
    return buffer->views[texel];
}
