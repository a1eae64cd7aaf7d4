#include "io/tiff_stream.h"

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

/** Warnings come with no stream. Returning 1 keeps the message from libtiff's global handlers. */
__attribute__((format(printf, 4, 0))) static int
keep_complaint(TIFF *tiff, void *user, const char *module, const char *format, va_list args) {
    (void)tiff;
    (void)module;
    fw_tiff_stream *stream = user;
    if (stream && !stream->complaint[0]) {
        vsnprintf(stream->complaint, sizeof stream->complaint, format, args);
    }
    return 1;
}

TIFF *fw_tiff_open(fw_tiff_stream *stream, const char *mode) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        snprintf(stream->complaint, sizeof stream->complaint, "out of memory");
        return NULL;
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_complaint, stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_complaint, NULL);
    TIFF *tiff = TIFFClientOpenExt("TIFF", mode, stream, read_bytes, write_bytes, seek, leave_open,
                                   measure, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}
