/** Finding and keeping things in an fw_cache. Every function accepts a NULL cache, which keeps
 *  nothing. */
#ifndef FW_IO_CACHE_H
#define FW_IO_CACHE_H

#include "fieldwork/cache.h"
#include "fieldwork/io.h"

/** A hash of what a thing was made from. */
typedef uint64_t fw_cache_key;

fw_cache_key fw_key_of_text(fw_cache_key before, const char *text);
/** Changes when the file or a companion does. Take it before reading them. */
fw_cache_key fw_key_of_file(fw_cache_key before, const char *path);

/** What was kept, which the cache still owns; or NULL. */
void *fw_cache_find(fw_cache *cache, fw_cache_key key);

/** Hands over `object`. If it cannot be kept, it is released and the result is false. */
bool fw_cache_keep(fw_cache *cache, fw_cache_key key, void *object, void (*release)(void *));

/** Drops what has not been asked for since the last call. What the last opening asked for is spared
 *  until the next, while frames come and go. */
void fw_cache_sweep(fw_cache *cache, bool after_opening);

/** As fw_table_read_with() and fw_heightmap_read(). */
fw_table *fw_cache_read_table(fw_cache *cache, const char *path, const fw_table_read_params *params,
                              fw_error *error);
fw_heightmap *fw_cache_read_heightmap(fw_cache *cache, const char *path,
                                      const fw_heightmap_read_params *params, fw_error *error);

#endif
