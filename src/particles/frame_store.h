/** Earlier frames of a timeline: some in memory, and all of them in a folder if it has one. */
#ifndef FW_PARTICLES_FRAME_STORE_H
#define FW_PARTICLES_FRAME_STORE_H

#include "particles/state.h"

typedef struct fw_stored_frame {
    long frame;
    fw_text bytes;
} fw_stored_frame;

typedef struct fw_frame_store {
    fw_gpu *gpu;
    uint64_t key;
    fw_notes notes;
    char *folder;

    bool remembers; /**< Until it is set, nothing is kept in memory. */
    size_t most_bytes, bytes;
    int thinnings; /**< Each has dropped every other frame. */
    fw_stored_frame *frames;
    size_t count, capacity;
} fw_frame_store;

/** Makes the folder, unless it is there. */
bool fw_frame_store_open(fw_frame_store *store, const char *folder, fw_error *error);
void fw_frame_store_clear(fw_frame_store *store);

/** Gives a note if the folder has frames, and all are of other keys. */
void fw_frame_store_note_stale(const fw_frame_store *store);

bool fw_frame_store_put(fw_frame_store *store, const fw_particles *state, long frame,
                        fw_error *error);

/** The latest that it has after `*from`, up to `last`, which `*from` then becomes; or NULL. A file
 *  that cannot be used gets a note. */
fw_particles *fw_frame_store_find(fw_frame_store *store, long *from, long last);

#endif
