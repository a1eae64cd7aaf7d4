/** A benchmark's program stops at its first failure. */
#ifndef FW_BENCH_REQUIRE_H
#define FW_BENCH_REQUIRE_H

#include "fieldwork/base.h"

#include <stdio.h>
#include <stdlib.h>

static fw_error error;

static void require(bool done) {
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

/** Leaves a bare array for a peer to take. */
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
