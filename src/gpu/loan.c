#include "gpu/loan.h"

#include "gpu/context.h"

#include <stdlib.h>

enum {
    LEAST_BYTES = 4096,
    /** A spare is dropped once this many others have been lent. */
    PATIENCE = 1024,
};

#define MOST_SPARE_BYTES ((size_t)1 << 30)

typedef struct loan {
    fw_arena arena;
    fw_buffer *buffer;
    size_t capacity;
    size_t returned_at; /**< In loans made. */
    struct loan *older;
} loan;

typedef struct fw_spares {
    loan *newest;
    size_t loans_made;
} fw_spares;

static void drop(loan **link) {
    loan *spare = *link;
    *link = spare->older;
    fw_arena_clear(&spare->arena);
    free(spare);
}

static void release_spares(void *object) {
    fw_spares *spares = object;
    while (spares->newest) {
        drop(&spares->newest);
    }
    free(spares);
}

static void give_back(void *object) {
    loan *lent = object;
    fw_spares *spares = lent->buffer->gpu->spares;
    lent->returned_at = spares->loans_made;
    lent->older = spares->newest;
    spares->newest = lent;
    size_t kept = 0;
    for (loan **link = &spares->newest; *link;) {
        if (kept + (*link)->capacity > MOST_SPARE_BYTES ||
            spares->loans_made - (*link)->returned_at > PATIENCE) {
            drop(link);
        } else {
            kept += (*link)->capacity;
            link = &(*link)->older;
        }
    }
}

/** The smallest spare that is large enough and would not be mostly wasted. Failing that, the
 *  largest of the rest has probably been outgrown, and makes way for a new one. */
static loan *take_spare(fw_spares *spares, size_t bytes) {
    loan **fits = NULL;
    loan **outgrown = NULL;
    for (loan **link = &spares->newest; *link; link = &(*link)->older) {
        size_t capacity = (*link)->capacity;
        if (capacity >= bytes && capacity / 2 <= bytes) {
            fits = !fits || capacity < (*fits)->capacity ? link : fits;
        } else if (capacity < bytes && capacity > bytes / 2) {
            outgrown = !outgrown || capacity > (*outgrown)->capacity ? link : outgrown;
        }
    }
    loan *spare = fits ? *fits : NULL;
    if (spare) {
        *fits = spare->older;
    } else if (outgrown) {
        drop(outgrown);
    }
    return spare;
}

/** The next frame may need a little more. */
static loan *make_loan(fw_gpu *gpu, size_t bytes, fw_error *error) {
    loan *made = fw_alloc(1, sizeof *made, error);
    if (made) {
        made->capacity = bytes + bytes / 16;
        made->buffer = fw_buffer_create(gpu, &made->arena, made->capacity, NULL, error);
        if (!made->buffer) {
            drop(&made);
        }
    }
    return made;
}

fw_buffer *fw_buffer_borrow(fw_gpu *gpu, fw_arena *arena, size_t bytes, fw_error *error) {
    if (!gpu->spares) {
        gpu->spares =
            fw_arena_own(&gpu->arena, fw_alloc(1, sizeof(fw_spares), error), release_spares, error);
    }
    if (!gpu->spares) {
        return NULL;
    }
    gpu->spares->loans_made++;
    loan *lent = take_spare(gpu->spares, FW_MAX(bytes, LEAST_BYTES));
    lent = lent ? lent : make_loan(gpu, FW_MAX(bytes, LEAST_BYTES), error);
    if (!fw_arena_own(arena, lent, give_back, error)) {
        return NULL;
    }
    lent->buffer->size = bytes;
    return lent->buffer;
}

fw_buffer *fw_buffer_borrow_for(fw_gpu *gpu, fw_arena *arena, size_t bytes, const void *data,
                                fw_error *error) {
    fw_buffer *buffer = fw_buffer_borrow(gpu, arena, bytes, error);
    return buffer && fw_buffer_write(buffer, 0, bytes, data, error) ? buffer : NULL;
}

static void unmap(void *object) {
    const fw_buffer *buffer = object;
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->UnmapBuffer(GL_COPY_WRITE_BUFFER);
}

void *fw_buffer_map(fw_buffer *buffer, fw_arena *arena, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(buffer->gpu);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, fw_buffer_whole(buffer));
    void *bytes = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)FW_MAX(buffer->size, 1),
                                     GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
    return fw_gpu_check(buffer->gpu, "mapping a buffer", error) &&
                   fw_arena_own(arena, buffer, unmap, error)
               ? bytes
               : NULL;
}
