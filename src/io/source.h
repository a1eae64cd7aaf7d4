/** A file's bytes, in memory. */
#ifndef FW_IO_SOURCE_H
#define FW_IO_SOURCE_H

#include "base/memory.h"

#define FW_MAX_FILE_BYTES ((size_t)16 << 30)

typedef struct fw_source {
    const char *path; /**< As messages name it. */
    char *bytes;      /**< A NUL follows the last. A reader may change them. */
    size_t size;
} fw_source;

/** Reads a file or a pipe into the arena. "-" is standard input. An empty one is an error. */
bool fw_source_read(fw_source *source, const char *path, fw_arena *arena, fw_error *error);

#endif
