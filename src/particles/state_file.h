/** A state as bytes: a header, then each type's record and columns, then a checksum, all in the
 *  machine's order. */
#ifndef FW_PARTICLES_STATE_FILE_H
#define FW_PARTICLES_STATE_FILE_H

#include "particles/state.h"

#define FW_STATE_MAGIC "fwstate"
/** Raise it when the layout changes, or when a step gives other results. */
#define FW_STATE_VERSION 1

typedef struct fw_state_header {
    char magic[8];
    uint32_t version, type_count;
    uint64_t key, next_id;
    double time, source[4];
} fw_state_header;

typedef struct fw_saved_state {
    fw_state_header header;
    struct {
        fw_type_record record;
        const char *texels; /**< Within the bytes that were read. */
    } types[FW_MAX_TYPES];
} fw_saved_state;

/** Checks all of the bytes, so that nothing is uploaded from a file that will be refused. */
bool fw_saved_state_read(fw_saved_state *saved, const char *bytes, size_t size, uint64_t key,
                         fw_error *error);

bool fw_state_write(const fw_particles *state, uint64_t key, const char *path, fw_error *error);
fw_particles *fw_state_read(fw_gpu *gpu, uint64_t key, const char *path, fw_error *error);

#endif
