/** Writes PNG (ISO/IEC 15948) with the Up filter and libdeflate's fastest level, which libpng
 *  cannot use. libdeflate takes only whole streams, so a picture of several bands goes to zlib, in
 *  strips that threads compress apart. Strips follow the rows alone, whatever the bands. */
#include "io/png_write.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pages.h"
#include "base/parallel.h"
#include "data/image.h"
#include "io/quantise.h"

#include <arpa/inet.h>
#include <libdeflate.h>
#include <string.h>
#include <zlib.h>

enum {
    FILTER_UP = 2,
    MAX_CHUNK_BYTES = 1 << 20,
    STRIP_BYTES = 1 << 18,
    STRIPS = 16,      // That are held at once.
    FLUSH_BYTES = 16, // Room for the empty block that ends a strip on a whole byte.
};

typedef struct encoder {
    const fw_image_bands *bands;
    FILE *file;
    fw_quantiser quantiser;
    size_t row_size; /**< With the byte that names its filter. */
    size_t strip_rows;
    uint8_t *above, *spare; /**< The last row, before it was filtered, and room for another. */
    fw_arena arena;
} encoder;

/** Rows on their way from floats to filtered bytes. */
typedef struct run {
    const encoder *png;
    const float *samples;
    size_t y, count;
    uint8_t *rows;
} run;

/** Filtered rows on their way to the file. */
typedef struct batch {
    const encoder *png;
    uint8_t *rows, *packed;
    size_t count, room; /**< Of rows, and of bytes for each packed strip. */
    bool last;
    size_t packed_sizes[STRIPS]; /**< Zero if memory ran out. */
    uint32_t check;
} batch;

static size_t strips_in(const encoder *png, size_t rows) {
    return (rows + png->strip_rows - 1) / png->strip_rows;
}

static void quantise_strip(void *user, size_t strip) {
    const run *work = user;
    const encoder *png = work->png;
    size_t row_samples = (size_t)png->bands->width * (size_t)png->bands->channels;
    size_t end = FW_MIN((strip + 1) * png->strip_rows, work->count);
    for (size_t i = strip * png->strip_rows; i < end; i++) {
        uint8_t *row = work->rows + i * png->row_size;
        row[0] = FILTER_UP;
        fw_quantise_row(&png->quantiser, work->samples + i * row_samples, png->bands->width,
                        (int)(work->y + i), row + 1);
    }
}

static void filter_rows(encoder *png, run work) {
    fw_parallel_for(strips_in(png, work.count), quantise_strip, &work);
    size_t size = png->row_size;
    memcpy(png->spare, work.rows + (work.count - 1) * size, size);
    for (size_t y = work.count; y-- > 0;) {
        uint8_t *restrict row = work.rows + y * size;
        const uint8_t *restrict above = y > 0 ? work.rows + (y - 1) * size : png->above;
        for (size_t i = 1; i < size; i++) {
            row[i] -= above[i];
        }
    }
    memcpy(png->above, png->spare, size);
}

static void write_chunk(FILE *file, const char *type, const void *data, size_t size) {
    uint32_t length = htonl((uint32_t)size);
    uint32_t check = htonl(libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    fwrite(&length, sizeof length, 1, file);
    fwrite(type, 4, 1, file);
    fwrite(data, 1, size, file);
    fwrite(&check, sizeof check, 1, file);
}

static void write_header(const encoder *png) {
    static const uint8_t colour_types[] = {0, 4, 2, 6};
    const fw_image_bands *bands = png->bands;
    uint32_t size[] = {htonl((uint32_t)bands->width), htonl((uint32_t)bands->height)};
    uint8_t header[13] = {
        [8] = (uint8_t)bands->encoding.png_bits, [9] = colour_types[bands->channels - 1]};
    memcpy(header, size, sizeof size);
    fputs("\x89PNG\r\n\x1a\n", png->file);
    write_chunk(png->file, "IHDR", header, sizeof header);
    if (bands->encoding.colour) {
        uint8_t perceptual_intent = 0;
        write_chunk(png->file, "sRGB", &perceptual_intent, 1);
    }
}

static bool fail_for_memory(fw_error *error) {
    return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to compress it; free some");
}

static bool write_whole(encoder *png, const fw_image *image, fw_error *error) {
    size_t size = png->row_size * (size_t)image->height;
    size_t room = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *rows = fw_arena_alloc(&png->arena, size + room, 1, error);
    if (!rows) {
        return false;
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor) {
        return fail_for_memory(error);
    }
    filter_rows(png, (run){png, image->pixels, 0, (size_t)image->height, fw_will_fill(rows, size)});
    uint8_t *packed = rows + size;
    size_t packed_size = libdeflate_zlib_compress(compressor, rows, size, packed, room);
    libdeflate_free_compressor(compressor);
    for (size_t done = 0; done < packed_size; done += MAX_CHUNK_BYTES) {
        write_chunk(png->file, "IDAT", packed + done, FW_MIN(packed_size - done, MAX_CHUNK_BYTES));
    }
    return true;
}

static void pack_strip(void *user, size_t strip) {
    batch *held = user;
    const encoder *png = held->png;
    size_t first = strip * png->strip_rows;
    size_t end = FW_MIN(first + png->strip_rows, held->count);
    z_stream stream = {.next_in = held->rows + first * png->row_size,
                       .avail_in = (uInt)((end - first) * png->row_size),
                       .next_out = held->packed + strip * held->room,
                       .avail_out = (uInt)held->room};
    held->packed_sizes[strip] = 0;
    // A negative window leaves out the header and the check, and 8 is zlib's usual memory.
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) ==
        Z_OK) {
        deflate(&stream, held->last && end == held->count ? Z_FINISH : Z_SYNC_FLUSH);
        held->packed_sizes[strip] = stream.total_out;
        deflateEnd(&stream);
    }
}

static bool write_batch(batch *held, fw_error *error) {
    const encoder *png = held->png;
    size_t strips = strips_in(png, held->count);
    fw_parallel_for(strips, pack_strip, held);
    for (size_t strip = 0; strip < strips; strip++) {
        if (held->packed_sizes[strip] == 0) {
            return fail_for_memory(error);
        }
        write_chunk(png->file, "IDAT", held->packed + strip * held->room,
                    held->packed_sizes[strip]);
    }
    held->check = libdeflate_adler32(held->check, held->rows, held->count * png->row_size);
    held->count = 0;
    return true;
}

static bool add_band(encoder *png, batch *held, const fw_image *band, size_t y, fw_error *error) {
    size_t most = STRIPS * png->strip_rows;
    for (size_t done = 0; done < (size_t)band->height;) {
        size_t count = FW_MIN((size_t)band->height - done, most - held->count);
        filter_rows(png, (run){png, fw_image_at(band, 0, (int)done), y + done, count,
                               held->rows + held->count * png->row_size});
        done += count;
        held->count += count;
        held->last = y + done == (size_t)png->bands->height;
        if ((held->last || held->count == most) && !write_batch(held, error)) {
            return false;
        }
    }
    return true;
}

static bool write_streamed(encoder *png, const fw_image *band, fw_error *error) {
    const fw_image_bands *bands = png->bands;
    size_t strip_size = png->strip_rows * png->row_size;
    batch held = {png, .room = compressBound(strip_size) + FLUSH_BYTES, .check = 1};
    held.rows = fw_arena_alloc(&png->arena, STRIPS, strip_size, error);
    held.packed = fw_arena_alloc(&png->arena, STRIPS, held.room, error);
    if (!held.rows || !held.packed) {
        return false;
    }
    // RFC 1950's header for a window of 32 KiB and the fastest level.
    write_chunk(png->file, "IDAT", "\x78\x01", 2);
    for (int y = 0; band && !held.last && !ferror(png->file);) {
        if (!add_band(png, &held, band, (size_t)y, error)) {
            return false;
        }
        y += band->height;
        band = held.last ? band : bands->next(bands->user, y, error);
    }
    uint32_t check = htonl(held.check);
    write_chunk(png->file, "IDAT", &check, sizeof check);
    return band != NULL;
}

bool fw_png_write(const fw_image_bands *bands, fw_output *output, fw_error *error) {
    int bits = bands->encoding.png_bits;
    encoder png = {
        .bands = bands,
        .file = output->file,
        .quantiser = {bands->channels, bits, bands->encoding.colour, bands->dither},
        .row_size = 1 + (size_t)bands->width * (size_t)(bands->channels * bits / 8),
    };
    fw_quantiser_prepare(&png.quantiser);
    write_header(&png);
    png.strip_rows = STRIP_BYTES / png.row_size + 1;
    png.above = fw_arena_alloc(&png.arena, png.row_size, 1, error);
    png.spare = fw_arena_alloc(&png.arena, png.row_size, 1, error);
    const fw_image *band = png.above && png.spare ? bands->next(bands->user, 0, error) : NULL;
    bool written = band && (band->height == bands->height ? write_whole(&png, band, error)
                                                          : write_streamed(&png, band, error));
    write_chunk(output->file, "IEND", "", 0);
    fw_arena_clear(&png.arena);
    return written;
}
