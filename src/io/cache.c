#include "io/cache.h"

#include "base/memory.h"
#include "io/beside.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <xxhash.h>

typedef struct entry {
    struct entry *next;
    fw_cache_key key;
    void *object;
    void (*release)(void *);
    bool used, pinned;
} entry;

struct fw_cache {
    entry *entries;
};

fw_cache *fw_cache_create(fw_error *error) {
    return fw_alloc(1, sizeof(fw_cache), error);
}

void fw_cache_sweep(fw_cache *cache, bool after_opening) {
    for (entry **link = cache ? &cache->entries : NULL; link && *link;) {
        entry *each = *link;
        each->pinned = after_opening ? each->used : each->pinned;
        if (each->used || each->pinned) {
            each->used = false;
            link = &each->next;
        } else {
            *link = each->next;
            each->release(each->object);
            free(each);
        }
    }
}

void fw_cache_clear(fw_cache *cache) {
    // The first marks all as unused.
    fw_cache_sweep(cache, true);
    fw_cache_sweep(cache, true);
}

void fw_cache_destroy(fw_cache *cache) {
    fw_cache_clear(cache);
    free(cache);
}

bool fw_companion_path(const char *path, int index, char *companion, size_t size) {
    const char *dot = strrchr(path, '.');
    if (index == 0 && dot && strcasecmp(dot, ".gltf") == 0) {
        snprintf(companion, size, "%.*s.bin", (int)(dot - path), path);
        return true;
    }
    snprintf(companion, size, "%s" FW_SIDECAR_SUFFIX, path);
    if (index == 0) {
        return fw_format_check(path, FW_READS_IMAGE | FW_READS_VOLUME | FW_READS_HEIGHTMAP, NULL);
    }
    // These each have several names, so only those that exist are listed.
    for (fw_beside kind = 0;
         kind < FW_BESIDE_COUNT && fw_format_check(path, FW_READS_HEIGHTMAP, NULL); kind++) {
        char found[PATH_MAX];
        if (fw_beside_find(path, kind, found) && --index == 0) {
            snprintf(companion, size, "%s", found);
            return true;
        }
    }
    return false;
}

fw_cache_key fw_key_of_text(fw_cache_key before, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), before);
}

/** A pipe can be read only once, and so never changes. */
static fw_cache_key key_of_state(fw_cache_key before, const char *path) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode)) {
        return before;
    }
    const int64_t parts[] = {(int64_t)about.st_ino, about.st_size, about.st_ctim.tv_sec,
                             about.st_ctim.tv_nsec};
    return XXH3_64bits_withSeed(parts, sizeof parts, before);
}

fw_cache_key fw_key_of_file(fw_cache_key before, const char *path) {
    fw_cache_key key = key_of_state(fw_key_of_text(before, path), path);
    char companion[PATH_MAX];
    for (int i = 0; fw_companion_path(path, i, companion, sizeof companion); i++) {
        key = key_of_state(key, companion);
    }
    return key;
}

void *fw_cache_find(fw_cache *cache, fw_cache_key key) {
    for (entry *each = cache ? cache->entries : NULL; each; each = each->next) {
        if (each->key == key) {
            each->used = true;
            return each->object;
        }
    }
    return NULL;
}

bool fw_cache_keep(fw_cache *cache, fw_cache_key key, void *object, void (*release)(void *)) {
    entry *kept = cache && object ? malloc(sizeof *kept) : NULL;
    if (!kept) {
        release(object);
        return false;
    }
    *kept = (entry){cache->entries, key, object, release, .used = true};
    cache->entries = kept;
    return true;
}

static void release_table(void *table) {
    fw_table_destroy(table);
}

fw_table *fw_cache_read_table(fw_cache *cache, const char *path, const fw_table_read_params *params,
                              fw_error *error) {
    char choice[64];
    snprintf(choice, sizeof choice, "table %d %d %s", params->model, params->all_models,
             params->altloc ? params->altloc : "");
    fw_cache_key key = fw_key_of_file(fw_key_of_text(0, choice), path);
    const fw_table *kept = fw_cache_find(cache, key);
    if (kept) {
        return fw_table_copy(kept, error);
    }
    fw_table *table = fw_table_read_with(path, params, error);
    if (table && cache) {
        fw_cache_keep(cache, key, fw_table_copy(table, NULL), release_table);
    }
    return table;
}
