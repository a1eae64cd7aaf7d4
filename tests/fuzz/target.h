/** The fuzz targets. A target is a few formats that share most of their code. An input's first byte
 *  picks the format, and the rest is a file of it. None needs a GPU. */
#ifndef FW_TESTS_FUZZ_TARGET_H
#define FW_TESTS_FUZZ_TARGET_H

#include "base/memory.h"
#include "support/testing.h"

typedef struct fuzz_input {
    const char *path; /**< Where the bytes lie, unless the format is a `phrase`. */
    char *bytes;      /**< A NUL follows the last. */
    size_t size;
} fuzz_input;

typedef struct fuzz_format {
    const char *suffix; /**< How the names of its inputs and of its samples end. */
    /** Whether the input is accepted. What it gives is checked with fuzz_require(). */
    bool (*read)(const fuzz_input *input, fw_error *error);
    bool phrase; /**< It is text in memory, and each line of a sample is one input. */
} fuzz_format;

typedef struct fuzz_target {
    const char *name;
    fuzz_format formats[12]; /**< Ends with a NULL suffix. */
    /** Optional: writes the samples that are not kept in the project, at fuzz_path(). */
    void (*write_samples)(void);
} fuzz_target;

/** Ends with NULL. */
extern const fuzz_target *const fuzz_targets[];

/** Aborts unless `condition` holds, which libFuzzer takes as a finding. */
#define fuzz_require(condition, ...) ((condition) ? (void)0 : fuzz_fail(__VA_ARGS__))
_Noreturn void fuzz_fail(const char *format, ...) FW_PRINTF(1);

/** The path of a scratch file beside the inputs. The text lasts until the next call. */
const char *fuzz_path(const char *name);
void fuzz_write(const char *path, const void *bytes, size_t size);

/** Whether the input is accepted. If not, `error` has to be one line that blames the input. */
bool fuzz_run(const fuzz_target *target, const uint8_t *bytes, size_t size, fw_error *error);

/** Gives `take` each sample of the target as an input: the files in assets/ and tests/fuzz/samples/
 *  and those of `write_samples`. Call it before fuzz_run(), which needs some of those files. */
void fuzz_sow(const fuzz_target *target,
              void (*take)(void *user, const char *name, const uint8_t *bytes, size_t size),
              void *user);

#endif
