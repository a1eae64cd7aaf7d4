/** Writes PNG (ISO/IEC 15948) with the Up filter and libdeflate's fastest level, which libpng
 *  cannot use. */
#include "io/png_write.h"

#include "base/colour.h"
#include "base/error.h"
#include "base/memory.h"
#include "data/image.h"

#include <arpa/inet.h>
#include <libdeflate.h>
#include <math.h>
#include <string.h>

enum {
    FILTER_UP = 2,
    MAX_CHUNK_BYTES = 1 << 20,
    /** Over the square root of linear light, so many straight pieces follow sRGB to 1e-6. */
    CURVE_STEPS = 4096,
};

typedef struct encoder {
    const fw_image *image;
    int bits;
    int colour_channels; /**< Those that go through the sRGB curve, from the first. */
    float curve[CURVE_STEPS + 2];
} encoder;

static float srgb_of(const encoder *png, float linear) {
    float place = sqrtf(linear) * CURVE_STEPS;
    int step = (int)place;
    return png->curve[step] + (place - (float)step) * (png->curve[step + 1] - png->curve[step]);
}

static void quantise_row(const encoder *png, int y, uint8_t *bytes) {
    const float *samples = fw_image_at(png->image, 0, y);
    double white = png->bits == 16 ? UINT16_MAX : UINT8_MAX;
    for (int x = 0; x < png->image->width; x++) {
        for (int channel = 0; channel < png->image->channels; channel++, samples++) {
            // NaN fails the comparison, and is black.
            float value = *samples > 0 ? FW_MIN(*samples, 1) : 0;
            value = channel < png->colour_channels ? srgb_of(png, value) : value;
            long code = lrint(value * white);
            if (png->bits == 16) {
                *bytes++ = (uint8_t)(code >> 8);
            }
            *bytes++ = (uint8_t)code;
        }
    }
}

/** Fills `rows`, each of which has `row_size` bytes, the first being its filter. */
static void filter_rows(const encoder *png, size_t row_size, uint8_t *rows) {
    for (int y = png->image->height - 1; y >= 0; y--) {
        uint8_t *row = rows + (size_t)y * row_size;
        row[0] = FILTER_UP;
        quantise_row(png, y, row + 1);
        for (size_t i = 1; y + 1 < png->image->height && i < row_size; i++) {
            row[row_size + i] -= row[i];
        }
    }
}

static void write_chunk(FILE *file, const char *type, const void *data, size_t size) {
    uint32_t length = htonl((uint32_t)size);
    uint32_t check = htonl(libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    fwrite(&length, sizeof length, 1, file);
    fwrite(type, 4, 1, file);
    fwrite(data, 1, size, file);
    fwrite(&check, sizeof check, 1, file);
}

static void write_header(FILE *file, const encoder *png) {
    static const uint8_t colour_types[] = {0, 4, 2, 6};
    uint32_t size[] = {htonl((uint32_t)png->image->width), htonl((uint32_t)png->image->height)};
    uint8_t header[13] = {[8] = (uint8_t)png->bits, [9] = colour_types[png->image->channels - 1]};
    memcpy(header, size, sizeof size);
    fputs("\x89PNG\r\n\x1a\n", file);
    write_chunk(file, "IHDR", header, sizeof header);
    if (png->colour_channels > 0) {
        uint8_t perceptual_intent = 0;
        write_chunk(file, "sRGB", &perceptual_intent, 1);
    }
}

static bool write_pixels(FILE *file, const encoder *png, fw_arena *arena, fw_error *error) {
    const fw_image *image = png->image;
    size_t row_size = 1 + (size_t)image->width * (size_t)(image->channels * png->bits / 8);
    size_t size = row_size * (size_t)image->height;
    size_t room = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *rows = fw_arena_alloc(arena, size + room, 1, error);
    if (!rows) {
        return false;
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to compress it; free some");
    }
    filter_rows(png, row_size, rows);
    uint8_t *packed = rows + size;
    size_t packed_size = libdeflate_zlib_compress(compressor, rows, size, packed, room);
    libdeflate_free_compressor(compressor);
    for (size_t done = 0; done < packed_size; done += MAX_CHUNK_BYTES) {
        write_chunk(file, "IDAT", packed + done, FW_MIN(packed_size - done, MAX_CHUNK_BYTES));
    }
    return true;
}

bool fw_png_write(const fw_image *image, const fw_image_write_params *params, fw_output *output,
                  fw_error *error) {
    encoder png = {.image = image, .bits = params->png_bits};
    if (params->colour) {
        png.colour_channels = image->channels < 3 ? 1 : 3;
        for (size_t step = 0; step < FW_COUNT_OF(png.curve); step++) {
            double root = (double)step / CURVE_STEPS;
            png.curve[step] = (float)fw_srgb_from_linear(root * root);
        }
    }
    fw_arena arena = {0};
    write_header(output->file, &png);
    bool written = write_pixels(output->file, &png, &arena, error);
    write_chunk(output->file, "IEND", "", 0);
    fw_arena_clear(&arena);
    return written;
}
