/** Allocation that reports its failure, and arenas for scratch memory. */
#ifndef FW_BASE_MEMORY_H
#define FW_BASE_MEMORY_H

#include "fieldwork/base.h"

#define FW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define FW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define FW_MAX(a, b) ((a) > (b) ? (a) : (b))

/** Zeroed memory for `count` items, to be released with free(). A count of zero succeeds. */
void *fw_alloc(size_t count, size_t item_size, fw_error *error);

/** Returns `items` with room for `needed` of them, doubling `*capacity` as required. New items are
 *  not zeroed. On failure returns NULL, and `items` is still the caller's. */
void *fw_grow(void *items, size_t *capacity, size_t needed, size_t item_size, fw_error *error);

/** Things that are released together, so that a function has one way out. Zero is empty. */
typedef struct fw_arena {
    struct fw_arena_entry *newest;
} fw_arena;

/** As fw_alloc(), but the arena releases it. */
void *fw_arena_alloc(fw_arena *arena, size_t count, size_t item_size, fw_error *error);

char *fw_arena_copy_text(fw_arena *arena, const char *text, fw_error *error);

/** Has the arena call `release(object)`, and returns `object`. If that cannot be arranged, releases
 *  it now and returns NULL. A NULL object passes through, so a `_create` call can be the argument.
 */
void *fw_arena_own(fw_arena *arena, void *object, void (*release)(void *), fw_error *error);

/** Releases everything, newest first, and leaves the arena empty. */
void fw_arena_clear(fw_arena *arena);

#endif
