/** A file's bytes, in memory. */
#ifndef FW_IO_SOURCE_H
#define FW_IO_SOURCE_H

#include "base/memory.h"

#define FW_MAX_FILE_BYTES ((size_t)16 << 30)

typedef struct fw_source {
    const char *path; /**< As messages name it. */
    char *bytes;      /**< A NUL follows the last. A reader may change them. */
    size_t size;
    /** Not zero if the bytes are only the start of a file of this size, for io/header_check.h. A
     *  reader that can tell nothing from them may fail with no error. */
    size_t whole_size;
} fw_source;

/** Reads a file or a pipe into the arena. "-" is standard input. An empty one is an error. */
bool fw_source_read(fw_source *source, const char *path, fw_arena *arena, fw_error *error);

typedef struct fw_source_limit {
    size_t bytes; /**< A whole number of MiB. */
    const char *remedy;
} fw_source_limit;

/** The same for a kind of file that has a lower limit. A file that is past it is not read at all,
 *  and a pipe only as far as the limit. */
bool fw_source_read_within(fw_source *source, const char *path, fw_source_limit limit,
                           fw_arena *arena, fw_error *error);

#endif
