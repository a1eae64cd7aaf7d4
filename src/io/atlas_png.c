/** An atlas as a 16-bit PNG. libpng writes it, since libdeflate needs the whole image at once. */
#include "io/atlas.h"

#include "base/error.h"

#include <arpa/inet.h>
#include <math.h>
#include <png.h>

typedef struct encoder {
    png_structp png;
    png_infop info;
    int width, rows_left;
    uint16_t *row;
} encoder;

static void release(void *state) {
    encoder *writer = state;
    png_destroy_write_struct(&writer->png, &writer->info);
}

static void jump(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static bool fail(fw_error *error) {
    return fw_fail(error, FW_ERROR_SYSTEM, "libpng cannot write it; free some memory or some disk");
}

static bool write_header(encoder *writer, fw_volume_stream *stream, fw_error *error) {
    if (setjmp(png_jmpbuf(writer->png))) {
        return fail(error);
    }
    png_init_io(writer->png, stream->output.file);
    png_set_user_limits(writer->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(writer->png, writer->info, (png_uint_32)writer->width,
                 (png_uint_32)writer->rows_left, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(writer->png, 1);
    png_set_filter(writer->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_text text = {.compression = PNG_TEXT_COMPRESSION_NONE,
                     .key = (char[]){"fieldwork"},
                     .text = stream->description};
    png_set_text(writer->png, writer->info, &text, 1);
    png_write_info(writer->png, writer->info);
    return true;
}

static void *begin(fw_volume_stream *stream, int width, int height, fw_error *error) {
    encoder *writer = fw_arena_alloc(&stream->arena, 1, sizeof *writer, error);
    if (!fw_arena_own(&stream->arena, writer, release, error)) {
        return NULL;
    }
    writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, jump, NULL);
    writer->info = png_create_info_struct(writer->png);
    writer->width = width;
    writer->rows_left = height;
    writer->row = fw_arena_alloc(&stream->arena, (size_t)width, sizeof *writer->row, error);
    bool ready = writer->info && writer->row ? write_header(writer, stream, error) : fail(error);
    return ready ? writer : NULL;
}

static void encode_rows(encoder *writer, const float *stored, int count) {
    for (int y = 0; y < count; y++) {
        for (int x = 0; x < writer->width; x++) {
            writer->row[x] = htons((uint16_t)lrintf(*stored++));
        }
        png_write_row(writer->png, (png_const_bytep)writer->row);
    }
    writer->rows_left -= count;
    if (writer->rows_left == 0) {
        png_write_end(writer->png, NULL);
    }
}

static bool write_rows(void *state, const float *stored, int count, fw_error *error) {
    if (setjmp(png_jmpbuf(((encoder *)state)->png))) {
        return fail(error);
    }
    encode_rows(state, stored, count);
    return true;
}

const fw_atlas_image fw_png_atlas_image = {begin, write_rows};
