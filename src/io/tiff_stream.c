#include "io/tiff_stream.h"

#include "io/deflate.h"

#include <math.h>
#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    fw_tiff_stream *stream = handle;
    tmsize_t got = (tmsize_t)fread(bytes, 1, (size_t)size, stream->file);
    stream->ran_out |= got < size;
    return got;
}

static tmsize_t write_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    return (tmsize_t)fwrite(bytes, 1, (size_t)size, ((fw_tiff_stream *)handle)->file);
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    fw_tiff_stream *stream = handle;
    bool moved = fseeko(stream->file, (off_t)offset, whence) == 0;
    stream->ran_out |= !moved;
    return (toff_t)(moved ? ftello(stream->file) : -1);
}

static toff_t measure(thandle_t handle) {
    toff_t place = seek(handle, 0, SEEK_CUR);
    toff_t size = seek(handle, 0, SEEK_END);
    seek(handle, place, SEEK_SET);
    return size;
}

static int leave_open(thandle_t handle) {
    (void)handle;
    return 0;
}

/** Returning 1 keeps the message from libtiff's global handlers, which print. */
__attribute__((format(printf, 4, 0))) static int
keep_error(TIFF *tiff, void *user, const char *module, const char *format, va_list args) {
    (void)tiff, (void)module;
    fw_tiff_stream *stream = user;
    if (!stream->complaint[0]) {
        vsnprintf(stream->complaint, sizeof stream->complaint, format, args);
    }
    return 1;
}

/** libtiff only warns when it pads a table of strips or tiles that is too short for the image. */
__attribute__((format(printf, 4, 0))) static int
sift_warning(TIFF *tiff, void *user, const char *module, const char *format, va_list args) {
    (void)tiff, (void)args;
    fw_tiff_stream *stream = user;
    stream->ran_out |=
        module && strcmp(module, "TIFFFetchStripThing") == 0 && strstr(format, "Incorrect count");
    return 1;
}

TIFF *fw_tiff_open(fw_tiff_stream *stream, const char *mode) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        snprintf(stream->complaint, sizeof stream->complaint, "out of memory");
        return NULL;
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_error, stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, sift_warning, stream);
    TIFF *tiff = TIFFClientOpenExt("TIFF", mode, stream, read_bytes, write_bytes, seek, leave_open,
                                   measure, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

/** The most that one stored byte can give, or infinity. A code of LZW's has at least 9 bits. */
static double greatest_ratio(uint16_t compression) {
    bool deflate = compression == COMPRESSION_DEFLATE || compression == COMPRESSION_ADOBE_DEFLATE;
    return compression == COMPRESSION_NONE       ? 1
           : compression == COMPRESSION_PACKBITS ? 64
           : deflate                             ? FW_MAX_DEFLATE_RATIO
           : compression == COMPRESSION_LZW      ? 4096
                                                 : INFINITY;
}

bool fw_tiff_holds_blocks(TIFF *tiff, double least_bytes) {
    uint16_t compression = COMPRESSION_NONE;
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &compression);
    uint64_t size = measure(TIFFClientdata(tiff));
    uint32_t blocks = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    double held = 0; // A block that is left out may stand for any size.
    for (uint32_t i = 0; i < blocks; i++) {
        uint64_t start = TIFFGetStrileOffset(tiff, i);
        uint64_t bytes = TIFFGetStrileByteCount(tiff, i);
        // libtiff forgives a wrong count if there is no compression.
        if (start > size || (bytes > size - start && compression != COMPRESSION_NONE)) {
            return false;
        }
        double stored = (double)(compression == COMPRESSION_NONE ? size - start : bytes);
        held += start == 0 && bytes == 0 ? INFINITY : stored * greatest_ratio(compression);
    }
    return held >= least_bytes;
}
