/** A file that appears whole or not at all: it is written under another name, then renamed. */
#ifndef FW_IO_OUTPUT_H
#define FW_IO_OUTPUT_H

#include "fieldwork/io.h"

#include <stdio.h>

typedef struct fw_output {
    FILE *file; /**< Write here. Unless the path is "-" or a device, it can seek. */
    const char *path;
    char *final_path, *temporary_path;
} fw_output;

/** `path` must outlive the output. "-" is standard output. */
bool fw_output_open(fw_output *output, const char *path, fw_error *error);

/** Ends an output that was opened. If `written`, and no write failed, the file takes its name;
 *  otherwise it is removed. An error that the caller has already set stays. */
bool fw_output_close(fw_output *output, bool written, fw_error *error);

/** The open descriptor that a path such as /dev/stdout or /dev/fd/63 stands for, or -1. */
int fw_path_descriptor(const char *path);

/** Removes what a process that was killed had begun to write beside `path`. */
void fw_output_remove_temporaries(const char *path, long process);

#endif
