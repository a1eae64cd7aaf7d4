/** PNG, read with libpng. The samples come as they are stored: no gamma, and all their bits. */
#include "io/atlas.h"
#include "io/png_write.h"
#include "io/raster.h"

#include "base/error.h"
#include "io/deflate.h"

#include <png.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
};

typedef struct reader {
    const fw_source *source;
    size_t place;
    fw_error *error;
} reader;

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    reader *from = png_get_io_ptr(png);
    if (size > from->source->size - from->place) {
        png_error(png, "it ends early");
    }
    memcpy(bytes, from->source->bytes + from->place, size);
    from->place += size;
}

static void keep_error(png_structp png, png_const_charp message) {
    fw_raster_fail_damaged(message, ((reader *)png_get_error_ptr(png))->error);
    png_longjmp(png, 1);
}

static void drop_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static bool decode(png_structp png, png_infop info, reader *from, fw_raster *raster) {
    png_set_read_fn(png, from, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips every ancillary chunk but tRNS.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!fw_raster_set_size(raster, png_get_image_width(png, info), png_get_image_height(png, info),
                            from->error)) {
        return false;
    }
    if (png_get_rowbytes(png, info) * (size_t)raster->height / FW_MAX_DEFLATE_RATIO >
        from->source->size) {
        png_error(png, "it is too short for the size in its header");
    }
    png_set_expand(png);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        png_set_swap(png);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    raster->channels = png_get_channels(png, info);
    raster->colour = raster->channels >= 3;
    raster->alpha = raster->channels % 2 == 0;
    raster->sample_bytes = png_get_bit_depth(png, info) / 8;
    if (!fw_raster_allocate(raster, from->error)) {
        return false;
    }
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)raster->height; y++) {
            png_read_row(png, (png_bytep)raster->samples + y * fw_raster_row_bytes(raster), NULL);
        }
    }
    png_read_end(png, NULL);
    return true;
}

static bool decode_or_fail(png_structp png, png_infop info, reader *from, fw_raster *raster) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return decode(png, info, from, raster);
}

static bool read_png(fw_source *source, fw_raster *raster, fw_error *error) {
    if (png_sig_cmp((png_const_bytep)source->bytes, 0, FW_MIN(source->size, SIGNATURE_BYTES))) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it is not a PNG file; give it the extension of its real format");
    }
    reader from = {.source = source, .error = error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &from, keep_error, drop_warning);
    png_infop info = png_create_info_struct(png);
    bool read = info ? decode_or_fail(png, info, &from, raster)
                     : fw_fail(error, FW_ERROR_SYSTEM, "out of memory to decode it; free some");
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}

const fw_format fw_png_format = {.extensions = ".png",
                                 .read_raster = read_png,
                                 .write_image = fw_png_write,
                                 .volume = &fw_png_atlas};
