#include "particles/state_file.h"

#include "base/error.h"
#include "io/output.h"
#include "io/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

bool fw_particles_pack(const fw_particles *state, uint64_t key, fw_text *bytes, fw_error *error) {
    fw_state_header head = {FW_STATE_MAGIC, FW_STATE_VERSION,   (uint32_t)state->type_count, key,
                            state->next_id, .time = state->time};
    memcpy(head.source, state->source, sizeof head.source);
    fw_text_append(bytes, (const char *)&head, sizeof head);
    for (const fw_particle_type *type = state->types; type < state->types + state->type_count;
         type++) {
        fw_text_append(bytes, (const char *)&type->is, sizeof type->is);
        for (size_t column = 0; column < fw_type_columns(type); column++) {
            char *texels = fw_type_read_column(type, column, error);
            if (!texels) {
                return false;
            }
            fw_text_append(bytes, texels, (size_t)type->is.count * FW_PARTICLE_TEXEL);
            free(texels);
        }
    }
    uint64_t sum = XXH3_64bits(bytes->bytes, bytes->length);
    fw_text_append(bytes, (const char *)&sum, sizeof sum);
    return fw_text_check(bytes, error);
}

static bool fail_damaged(fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT, "it is damaged; remove it");
}

static bool is_sound(const fw_type_record *record) {
    bool sound = record->attribute_count <= FW_MAX_ATTRIBUTES &&
                 record->count <= FW_MAX_PARTICLES && !record->name[FW_NAME_SIZE - 1];
    for (size_t i = 0; sound && i < record->attribute_count; i++) {
        sound = record->attributes[i].size <= 4 && !record->attributes[i].name[FW_NAME_SIZE - 1];
    }
    return sound;
}

static size_t texel_bytes(const fw_type_record *record) {
    return (FW_CORE_COLUMNS + (size_t)record->attribute_count) * record->count * FW_PARTICLE_TEXEL;
}

static bool check_header(const char *bytes, size_t size, uint64_t key, fw_state_header *head,
                         fw_error *error) {
    uint64_t sum = 0;
    if (size < sizeof *head + sizeof sum ||
        memcmp(bytes, FW_STATE_MAGIC, sizeof FW_STATE_MAGIC) != 0) {
        return fw_fail(error, FW_ERROR_INPUT, "it is no state of a simulation; remove it");
    }
    memcpy(head, bytes, sizeof *head);
    memcpy(&sum, bytes + size - sizeof sum, sizeof sum);
    if (head->version != FW_STATE_VERSION) {
        return fw_fail(error, FW_ERROR_INPUT, "it is of version %u, and this reads %d; remove it",
                       head->version, FW_STATE_VERSION);
    }
    if (sum != XXH3_64bits(bytes, size - sizeof sum) || head->type_count > FW_MAX_TYPES ||
        !isfinite(head->time)) {
        return fail_damaged(error);
    }
    return head->key == key ||
           fw_fail(error, FW_ERROR_INPUT,
                   "it is from a run with another script, settings or driver; remove it");
}

bool fw_saved_state_read(fw_saved_state *saved, const char *bytes, size_t size, uint64_t key,
                         fw_error *error) {
    if (!check_header(bytes, size, key, &saved->header, error)) {
        return false;
    }
    const char *at = bytes + sizeof saved->header;
    const char *end = bytes + size - sizeof(uint64_t);
    for (size_t i = 0; i < saved->header.type_count; i++) {
        fw_type_record *record = &saved->types[i].record;
        if ((size_t)(end - at) < sizeof *record) {
            return fail_damaged(error);
        }
        memcpy(record, at, sizeof *record);
        at += sizeof *record;
        if (!is_sound(record) || (size_t)(end - at) < texel_bytes(record)) {
            return fail_damaged(error);
        }
        saved->types[i].texels = at;
        at += texel_bytes(record);
    }
    return true;
}

fw_particles *fw_particles_unpack(fw_gpu *gpu, const char *bytes, size_t size, uint64_t key,
                                  fw_error *error) {
    fw_saved_state saved;
    fw_particles *state = fw_saved_state_read(&saved, bytes, size, key, error)
                              ? fw_particles_create(gpu, error)
                              : NULL;
    if (!state) {
        return NULL;
    }
    state->time = saved.header.time;
    state->next_id = saved.header.next_id;
    memcpy(state->source, saved.header.source, sizeof state->source);
    for (size_t i = 0; i < saved.header.type_count; i++) {
        fw_particle_type *type = &state->types[state->type_count++];
        type->is = saved.types[i].record;
        type->capacity = type->is.count;
        type->buffer = fw_buffer_create(gpu, &type->arena, texel_bytes(&type->is),
                                        saved.types[i].texels, error);
        if (!type->buffer) {
            fw_particles_destroy(state);
            return NULL;
        }
    }
    return state;
}

bool fw_state_write(const fw_particles *state, uint64_t key, const char *path, fw_error *error) {
    fw_text bytes = {0};
    fw_output output;
    bool written =
        fw_particles_pack(state, key, &bytes, error) && fw_output_open(&output, path, error);
    if (written) {
        fwrite(bytes.bytes, 1, bytes.length, output.file);
        written = fw_output_close(&output, true, error);
    }
    fw_text_clear(&bytes);
    return written;
}

fw_particles *fw_state_read(fw_gpu *gpu, uint64_t key, const char *path, fw_error *error) {
    fw_arena arena = {0};
    fw_source file;
    fw_particles *state = NULL;
    if (fw_source_read(&file, path, &arena, error) &&
        !(state = fw_particles_unpack(gpu, file.bytes, file.size, key, error))) {
        fw_error_prefix(error, "%s: ", path);
    }
    fw_arena_clear(&arena);
    return state;
}
