/** Files that appear whole or not at all, alone or together. */
#ifndef FW_IO_OUTPUT_H
#define FW_IO_OUTPUT_H

#include "fieldwork/io.h"

#include <stdio.h>

/** Files that belong together. They wait here until all are whole. Zero is empty.
 *
 *  A member has its name only while all that joined after it have theirs, from the same run. So a
 *  file joins before the sidecar that is needed to read it. */
typedef struct fw_output_set {
    struct fw_draft *oldest, *newest;
    size_t count;
} fw_output_set;

typedef struct fw_output {
    FILE *file; /**< Write here. Unless the path is "-" or a device, it can seek. */
    const char *path;
    struct fw_draft *draft; /**< NULL for a stream, which is written in place. */
    fw_output_set *set;
} fw_output;

/** `path` must outlive the output. "-" is standard output. */
bool fw_output_open(fw_output *output, const char *path, fw_error *error);

/** The same for a member of `set`, which may be NULL. */
bool fw_output_open_in(fw_output_set *set, fw_output *output, const char *path, fw_error *error);

/** Ends an output that was opened. If `written`, and no write failed, the file takes its name or
 *  waits in its set; otherwise it is removed. An error that the caller has already set stays. */
bool fw_output_close(fw_output *output, bool written, fw_error *error);

/** Empties a set. If `written`, all its files take their names, or else on failure none does. */
bool fw_output_set_close(fw_output_set *set, bool written, fw_error *error);

/** The open descriptor that a path such as /dev/stdout or /dev/fd/63 stands for, or -1. */
int fw_path_descriptor(const char *path);

/** Whether both exist, and lead to one plain file. */
bool fw_paths_meet(const char *first, const char *second);

#endif
