/** Small files whose headers claim too much, and others just inside a limit that are cut short. */
#ifndef FW_TESTS_IO_CLAIMS_H
#define FW_TESTS_IO_CLAIMS_H

#include <stdbool.h>

typedef struct test_claim {
    const char *name;  /**< In the scratch folder. */
    const char *words; /**< That its refusal has. */
    /** The refusal is the same if the file goes on for gigabytes, and needs none of them. */
    bool from_header;
} test_claim;

/** Writes each file in turn, and calls `check`. */
void test_each_claim(void (*check)(test_claim claim));

#endif
