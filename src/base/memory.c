#include "base/memory.h"

#include "base/shortage.h"

#include <stdlib.h>
#include <string.h>

struct fw_arena_entry {
    struct fw_arena_entry *older;
    void *object;
    void (*release)(void *);
};

static _Thread_local size_t shortages;

size_t fw_shortages(void) {
    return shortages;
}

void fw_count_shortage(void) {
    shortages++;
}

bool fw_unless_short(size_t before, bool done, const char *path, fw_error *error) {
    if (shortages == before) {
        return done;
    }
    if (error && (done || !strstr(error->message, "out of memory"))) {
        fw_error_set(error, FW_ERROR_SYSTEM, "%s: out of memory; free some, or use a smaller input",
                     path);
    }
    return false;
}

static void *out_of_memory(size_t count, size_t item_size, fw_error *error) {
    fw_count_shortage();
    fw_error_set(error, FW_ERROR_SYSTEM,
                 "out of memory for %.1f MiB more; free some, or use a smaller input",
                 (double)count * (double)item_size / (1024 * 1024));
    return NULL;
}

void *fw_alloc(size_t count, size_t item_size, fw_error *error) {
    void *items = calloc(FW_MAX(count, 1), item_size);
    return items ? items : out_of_memory(count, item_size, error);
}

void *fw_grow(void *items, size_t *capacity, size_t needed, size_t item_size, fw_error *error) {
    if (items && needed <= *capacity) {
        return items;
    }
    size_t count = FW_MAX(FW_MAX(needed, 16), *capacity * 2);
    void *grown = count <= SIZE_MAX / 2 / item_size ? realloc(items, count * item_size) : NULL;
    if (!grown) {
        return out_of_memory(count, item_size, error);
    }
    *capacity = count;
    return grown;
}

void *fw_arena_own(fw_arena *arena, void *object, void (*release)(void *), fw_error *error) {
    if (!object) {
        return NULL;
    }
    struct fw_arena_entry *entry = fw_alloc(1, sizeof *entry, error);
    if (!entry) {
        release(object);
        return NULL;
    }
    *entry = (struct fw_arena_entry){arena->newest, object, release};
    arena->newest = entry;
    return object;
}

void *fw_arena_alloc(fw_arena *arena, size_t count, size_t item_size, fw_error *error) {
    return fw_arena_own(arena, fw_alloc(count, item_size, error), free, error);
}

char *fw_arena_copy_text(fw_arena *arena, const char *text, fw_error *error) {
    size_t size = strlen(text) + 1;
    char *copy = fw_arena_alloc(arena, size, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

void fw_arena_clear(fw_arena *arena) {
    while (arena->newest) {
        struct fw_arena_entry *entry = arena->newest;
        arena->newest = entry->older;
        entry->release(entry->object);
        free(entry);
    }
}
