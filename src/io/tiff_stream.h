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

#endif
