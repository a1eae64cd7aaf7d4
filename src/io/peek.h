/** Looking at a few bytes anywhere in a file, of which a source may hold only the start. */
#ifndef FW_IO_PEEK_H
#define FW_IO_PEEK_H

#include "io/source.h"

#include <stdio.h>

typedef struct fw_peek {
    const fw_source *source;
    FILE *rest;
    size_t size; /**< Of the whole file. */
} fw_peek;

fw_peek fw_peek_open(const fw_source *source);
void fw_peek_close(fw_peek *peek);

/** False if the file does not have them all. */
bool fw_peek_bytes(const fw_peek *peek, size_t at, void *bytes, size_t count);

/** Takes a little-endian number of up to 8 bytes. Past the end of the file it is zero. */
uint64_t fw_peek_integer(const fw_peek *peek, size_t *at, size_t bytes);

#endif
