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

#endif
