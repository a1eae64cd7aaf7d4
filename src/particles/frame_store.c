#include "particles/frame_store.h"

#include "base/error.h"
#include "base/path.h"
#include "fieldwork/folder.h"
#include "particles/state_file.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_THINNINGS 20
#define KEY_FORMAT "%016llx_"
#define ENDING ".fwstate"

bool fw_frame_store_open(fw_frame_store *store, const char *folder, fw_error *error) {
    if (!fw_folder_make(folder, NULL, error)) {
        return false;
    }
    store->folder = strdup(folder);
    return store->folder || fw_fail(error, FW_ERROR_SYSTEM, "out of memory; free some");
}

void fw_frame_store_clear(fw_frame_store *store) {
    for (size_t i = 0; i < store->count; i++) {
        fw_text_clear(&store->frames[i].bytes);
    }
    free(store->frames);
    free(store->folder);
}

static void name_file(const fw_frame_store *store, long frame, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/" KEY_FORMAT "%04ld" ENDING, store->folder,
             (unsigned long long)store->key, frame);
}

void fw_frame_store_note_stale(const fw_frame_store *store) {
    DIR *folder = store->folder ? opendir(store->folder) : NULL;
    if (!folder) {
        return;
    }
    char start[32];
    snprintf(start, sizeof start, KEY_FORMAT, (unsigned long long)store->key);
    bool has_any = false;
    bool has_own = false;
    for (const struct dirent *entry; !has_own && (entry = readdir(folder));) {
        if (strcmp(fw_path_extension(entry->d_name), ENDING) == 0) {
            has_any = true;
            has_own = strncmp(entry->d_name, start, strlen(start)) == 0;
        }
    }
    closedir(folder);
    if (has_any && !has_own) {
        fw_note(&store->notes,
                "%s: its frames are of another script, input, setting, driver or version, so the "
                "simulation starts again; empty the folder to free their space",
                store->folder);
    }
}

static bool is_worth_keeping(const fw_frame_store *store, long frame) {
    return frame % (1L << store->thinnings) == 0;
}

static void thin(fw_frame_store *store) {
    store->thinnings++;
    size_t kept = 0;
    for (size_t i = 0; i < store->count; i++) {
        if (is_worth_keeping(store, store->frames[i].frame)) {
            store->frames[kept++] = store->frames[i];
        } else {
            store->bytes -= store->frames[i].bytes.capacity;
            fw_text_clear(&store->frames[i].bytes);
        }
    }
    store->count = kept;
}

static bool remember(fw_frame_store *store, const fw_particles *state, long frame,
                     fw_error *error) {
    for (size_t i = 0; i < store->count; i++) {
        if (store->frames[i].frame == frame) {
            return true;
        }
    }
    fw_stored_frame *frames =
        fw_grow(store->frames, &store->capacity, store->count + 1, sizeof *frames, error);
    if (!frames) {
        return false;
    }
    store->frames = frames;
    fw_stored_frame added = {.frame = frame};
    if (!fw_particles_pack(state, store->key, &added.bytes, error)) {
        fw_text_clear(&added.bytes);
        return false;
    }
    frames[store->count++] = added;
    store->bytes += added.bytes.capacity;
    while (store->bytes > store->most_bytes && store->thinnings < MAX_THINNINGS) {
        thin(store);
    }
    return true;
}

bool fw_frame_store_put(fw_frame_store *store, const fw_particles *state, long frame,
                        fw_error *error) {
    if (store->folder) {
        char path[PATH_MAX];
        name_file(store, frame, path);
        return fw_state_write(state, store->key, path, error);
    }
    return !store->remembers || !is_worth_keeping(store, frame) ||
           fw_particles_bytes(state) > store->most_bytes / 4 ||
           remember(store, state, frame, error);
}

static fw_particles *find_file(const fw_frame_store *store, long *from, long last) {
    for (long frame = last; frame > *from; frame--) {
        char path[PATH_MAX];
        name_file(store, frame, path);
        if (access(path, F_OK) != 0) {
            continue;
        }
        fw_error error;
        fw_particles *state = fw_state_read(store->gpu, store->key, path, &error);
        if (state) {
            *from = frame;
            return state;
        }
        fw_note(&store->notes, "%s: it cannot be used, so that frame is simulated again", path);
    }
    return NULL;
}

fw_particles *fw_frame_store_find(fw_frame_store *store, long *from, long last) {
    if (store->folder) {
        return find_file(store, from, last);
    }
    const fw_stored_frame *best = NULL;
    for (const fw_stored_frame *each = store->frames; each && each < store->frames + store->count;
         each++) {
        best = each->frame <= last && each->frame > (best ? best->frame : *from) ? each : best;
    }
    fw_particles *state = best ? fw_particles_unpack(store->gpu, best->bytes.bytes,
                                                     best->bytes.length, store->key, NULL)
                               : NULL;
    *from = state ? best->frame : *from;
    return state;
}
