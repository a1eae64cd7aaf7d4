/** Leaves a bare array for a peer to take. */
#ifndef FW_BENCH_BARE_ARRAY_H
#define FW_BENCH_BARE_ARRAY_H

#include <stdio.h>
#include <stdlib.h>

static inline void save_array(const char *folder, const char *name, const void *items,
                              size_t bytes) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(items, 1, bytes, file) != bytes || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}

#endif
