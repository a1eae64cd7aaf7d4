/** libtiff over a stdio stream, with its complaints kept rather than printed. */
#ifndef FW_IO_TIFF_STREAM_H
#define FW_IO_TIFF_STREAM_H

#include "fieldwork/base.h"

#include <stdio.h>
#include <tiffio.h>

typedef struct fw_tiff_stream {
    FILE *file;          /**< It must be able to seek, and stays the caller's to close. */
    char complaint[256]; /**< libtiff's first error. */
    bool ran_out;        /**< The file holds less than its header promises. */
} fw_tiff_stream;

/** `mode` is TIFFOpen()'s. The stream must outlive the result, which TIFFClose() ends. */
TIFF *fw_tiff_open(fw_tiff_stream *stream, const char *mode);

/** Whether the file has the bytes for its strips or tiles, as far as that can be told without
 *  decoding them. `least_bytes` is a lower bound on what they hold in all. */
bool fw_tiff_holds_blocks(TIFF *tiff, double least_bytes);

#endif
