#include "particles/state.h"

#include "base/error.h"
#include "compute/scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** Particles to one word of marks. See shaders/particles/mark_living.comp. */
#define RUN 32

fw_particles *fw_particles_create(fw_gpu *gpu, fw_error *error) {
    fw_particles *state = fw_alloc(1, sizeof *state, error);
    if (state) {
        state->gpu = gpu;
    }
    return state;
}

void fw_particles_destroy(fw_particles *state) {
    if (state) {
        fw_particles_forget(state, true);
        for (size_t i = 0; i < state->type_count; i++) {
            fw_arena_clear(&state->types[i].arena);
        }
        free(state);
    }
}

fw_particles *fw_particles_copy(const fw_particles *state, fw_error *error) {
    fw_particles *copy = fw_particles_create(state->gpu, error);
    if (!copy) {
        return NULL;
    }
    copy->time = state->time;
    copy->next_id = state->next_id;
    memcpy(copy->source, state->source, sizeof copy->source);
    copy->type_count = state->type_count;
    for (size_t i = 0; i < state->type_count; i++) {
        if (!fw_type_copy(state->gpu, &copy->types[i], &state->types[i], error)) {
            fw_particles_destroy(copy);
            return NULL;
        }
    }
    return copy;
}

double fw_particles_time(const fw_particles *state) {
    return state->time;
}

size_t fw_particles_count(const fw_particles *state) {
    size_t count = 0;
    for (size_t i = 0; i < state->type_count; i++) {
        count += state->types[i].is.count;
    }
    return count;
}

size_t fw_particles_bytes(const fw_particles *state) {
    size_t bytes = 0;
    for (size_t i = 0; i < state->type_count; i++) {
        bytes += state->types[i].buffer ? fw_buffer_size(state->types[i].buffer) : 0;
    }
    return bytes;
}

fw_particle_type *fw_particles_type(fw_particles *state, const char *name, fw_error *error) {
    for (size_t i = 0; i < state->type_count; i++) {
        if (strcmp(state->types[i].is.name, name) == 0) {
            return &state->types[i];
        }
    }
    if (state->type_count == FW_MAX_TYPES) {
        fw_error_set(error, FW_ERROR_INPUT, "a simulation may have %d types; use fewer names",
                     FW_MAX_TYPES);
        return NULL;
    }
    fw_particle_type *type = &state->types[state->type_count++];
    snprintf(type->is.name, sizeof type->is.name, "%s", name);
    return type;
}

size_t fw_type_find_column(const fw_particle_type *type, const char *name) {
    for (size_t i = 0; i < type->is.attribute_count; i++) {
        if (strcmp(type->is.attributes[i].name, name) == 0) {
            return FW_CORE_COLUMNS + i;
        }
    }
    return 0;
}

static void replace_buffer(fw_particle_type *type, fw_arena arena, fw_buffer *buffer,
                           size_t capacity) {
    fw_arena_clear(&type->arena);
    type->arena = arena;
    type->buffer = buffer;
    type->capacity = capacity;
}

/** Gives `to` a buffer of this size that holds the particles of `from`, which may be the same. */
static bool relay(fw_gpu *gpu, fw_particle_type *to, const fw_particle_type *from, size_t capacity,
                  size_t columns, fw_error *error) {
    fw_arena arena = {0};
    size_t stride = capacity * FW_PARTICLE_TEXEL;
    fw_buffer *buffer = fw_buffer_create(gpu, &arena, columns * stride, NULL, error);
    bool copied = buffer != NULL;
    for (size_t i = 0; copied && from->is.count > 0 && i < fw_type_columns(from); i++) {
        copied = fw_buffer_copy(buffer, i * stride, from->buffer, fw_type_column_offset(from, i),
                                (size_t)from->is.count * FW_PARTICLE_TEXEL, error);
    }
    if (copied) {
        replace_buffer(to, arena, buffer, capacity);
    } else {
        fw_arena_clear(&arena);
    }
    return copied;
}

bool fw_type_copy(fw_gpu *gpu, fw_particle_type *to, const fw_particle_type *from,
                  fw_error *error) {
    to->is = from->is;
    return relay(gpu, to, from, from->is.count, fw_type_columns(from), error);
}

bool fw_type_reserve(fw_gpu *gpu, fw_particle_type *type, size_t count, fw_error *error) {
    size_t grown = type->capacity + type->capacity / 4;
    return (type->buffer && count <= type->capacity) ||
           relay(gpu, type, type, FW_MAX(count, grown), fw_type_columns(type), error);
}

bool fw_type_add_attribute(fw_gpu *gpu, fw_particle_type *type, const char *name, int size,
                           const float initial[4], fw_error *error) {
    size_t column = fw_type_find_column(type, name);
    if (column) {
        type->is.attributes[column - FW_CORE_COLUMNS].size = (uint32_t)size;
        return true;
    }
    if (type->is.attribute_count == FW_MAX_ATTRIBUTES) {
        return fw_fail(error, FW_ERROR_INPUT, "a type may have %d attributes; use fewer",
                       FW_MAX_ATTRIBUTES);
    }
    column = fw_type_columns(type);
    size_t count = type->is.count;
    float(*values)[4] = fw_alloc(count, sizeof *values, error);
    for (size_t i = 0; values && i < count; i++) {
        memcpy(values[i], initial, sizeof *values);
    }
    bool added = values && relay(gpu, type, type, count, column + 1, error) &&
                 fw_buffer_write(type->buffer, column * count * sizeof *values,
                                 count * sizeof *values, values, error);
    free(values);
    if (added) {
        fw_stored_attribute *stored = &type->is.attributes[type->is.attribute_count++];
        snprintf(stored->name, sizeof stored->name, "%s", name);
        stored->size = (uint32_t)size;
    }
    return added;
}

bool fw_type_compact(fw_gpu *gpu, fw_particle_type *type, size_t dead, fw_error *error) {
    size_t count = type->is.count;
    size_t runs = (count + RUN - 1) / RUN;
    // Room for as many as have just died, up to a quarter: in a steady flow they are born again.
    size_t capacity = count - dead + FW_MIN(2 * dead, (count - dead) / 4);
    fw_arena scratch = {0};
    fw_arena arena = {0};
    fw_buffer *marks = fw_buffer_create(gpu, &scratch, runs * FW_SCAN_ELEMENT_BYTES, NULL, error);
    fw_buffer *living = fw_buffer_create(
        gpu, &arena, capacity * fw_type_columns(type) * FW_PARTICLE_TEXEL, NULL, error);
    fw_binding bindings[] = {
        {"sums", .texel = FW_TEXEL_RGBA32UI},
        {"marks", .buffer = marks, .texel = FW_TEXEL_RGBA32UI},
        {"particles", .buffer = type->buffer, .texel = FW_TEXEL_RGBA32UI},
        {"living", .buffer = living, .texel = FW_TEXEL_RGBA32UI},
        {"count", .value = {(double)count}},
        {"columns", .value = {(double)fw_type_columns(type)}},
        {"capacity", .value = {(double)type->capacity}},
        {"living_capacity", .value = {(double)capacity}},
        {0},
    };
    fw_gpu_pass mark = {"particles/mark_living.comp", .bindings = bindings, .invocations = {runs}};
    fw_gpu_pass keep = {"particles/keep_living.comp", .bindings = bindings, .invocations = {count}};
    if (marks && living && fw_gpu_run(gpu, &mark, error)) {
        bindings[0].buffer = fw_scan(gpu, &scratch, marks, runs, error);
    }
    bool kept = bindings[0].buffer && fw_gpu_run(gpu, &keep, error);
    fw_arena_clear(&scratch);
    if (kept) {
        replace_buffer(type, arena, living, capacity);
        type->is.count -= (uint32_t)dead;
    } else {
        fw_arena_clear(&arena);
    }
    return kept;
}

void *fw_type_read_column(const fw_particle_type *type, size_t column, fw_error *error) {
    size_t count = type->is.count;
    void *texels = fw_alloc(count, FW_PARTICLE_TEXEL, error);
    if (texels && count > 0 &&
        !fw_buffer_read(type->buffer, fw_type_column_offset(type, column),
                        count * FW_PARTICLE_TEXEL, texels, error)) {
        free(texels);
        return NULL;
    }
    return texels;
}
