/** Radiance's pictures: a header of text, then rows of three mantissas and a shared exponent. */
#include "io/raster.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /** A run takes two bytes for 127 of one channel, so no packed file has more pixels a byte. */
    MOST_PIXELS_PER_BYTE = 16,
};

typedef struct reader {
    uint8_t *at, *end;
    bool xyz;
    bool by_columns;
    double factors[3]; /**< What each channel has been multiplied by. */
} reader;

/** The next line without its end, or NULL. */
static char *next_line(reader *from) {
    uint8_t *end = memchr(from->at, '\n', (size_t)(from->end - from->at));
    if (!end) {
        return NULL;
    }
    char *line = (char *)from->at;
    from->at = end + 1;
    *end = 0;
    line[strcspn(line, "\r")] = 0;
    return line;
}

static const char *value_of(const char *line, const char *key) {
    size_t length = strlen(key);
    return strncmp(line, key, length) == 0 ? line + length + strspn(line + length, " \t") : NULL;
}

/** The next number of a line, which may be NULL; or else 1. */
static double take_factor(const char **text) {
    if (!*text) {
        return 1;
    }
    size_t length = strcspn(*text, " \t");
    double factor = 1;
    bool read = fw_number_parse(*text, length, &factor);
    *text += length + strspn(*text + length, " \t");
    return read && factor > 0 && isfinite(factor) ? factor : 1;
}

static bool read_header(reader *from, fw_error *error) {
    const char *line = next_line(from);
    if (!line || strncmp(line, "#?", 2) != 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it does not start with #?RADIANCE; give a Radiance picture");
    }
    while ((line = next_line(from)) && *line) {
        const char *format = value_of(line, "FORMAT=");
        from->xyz |= format && value_of(format, "32-bit_rle_xyze");
        if (format && !from->xyz && !value_of(format, "32-bit_rle_rgbe")) {
            return fw_fail(error, FW_ERROR_INPUT, "its format is \"%.40s\"; save it as RGBE",
                           format);
        }
        const char *correction = value_of(line, "COLORCORR=");
        for (int part = 0; part < 3; part++) {
            const char *exposure = value_of(line, "EXPOSURE=");
            from->factors[part] *= take_factor(&exposure) * take_factor(&correction);
        }
    }
    return line || fw_raster_fail_damaged("the header has no end", error);
}

/** As in "-Y 512 +X 1024". With X first, the file's rows are the picture's columns. */
static bool read_size(reader *from, fw_raster *raster, fw_error *error) {
    char *text = next_line(from);
    long long sides[2] = {0};
    bool rising[2] = {false};
    for (int i = 0; i < 2; i++) {
        text = text ? text + strspn(text, " ") : NULL;
        bool has_sign = text && (*text == '+' || *text == '-');
        from->by_columns |= i == 0 && has_sign && text[1] == 'X';
        int axis = from->by_columns ? 1 - i : i;
        if (!has_sign || text[1] != "YX"[axis]) {
            return fw_raster_fail_damaged("its size is not given as -Y ROWS +X COLUMNS is", error);
        }
        rising[axis] = *text == '+';
        sides[axis] = strtoll(text + 2, &text, 10);
    }
    raster->bottom_first = rising[0];
    raster->right_first = !rising[1];
    return fw_raster_set_size(raster, sides[1], sides[0], error);
}

static bool unpack_channels(reader *from, size_t width, uint8_t (*row)[4]) {
    for (int channel = 0; channel < 4; channel++) {
        for (size_t x = 0; x < width;) {
            size_t code = from->at < from->end ? *from->at++ : 0;
            bool run = code > 128;
            size_t count = run ? code - 128 : code;
            size_t bytes = run ? 1 : count;
            if (count == 0 || count > width - x || bytes > (size_t)(from->end - from->at)) {
                return false;
            }
            for (size_t i = 0; i < count; i++) {
                row[x++][channel] = from->at[run ? 0 : i];
            }
            from->at += bytes;
        }
    }
    return true;
}

/** A pixel of 1, 1, 1 repeats the one before. Each in a row gives the next byte of the count. */
static bool unpack_pixels(reader *from, size_t width, uint8_t (*row)[4]) {
    int shift = 0;
    for (size_t x = 0; x < width; from->at += 4) {
        if (from->end - from->at < 4) {
            return false;
        }
        bool repeats = memcmp(from->at, "\1\1\1", 3) == 0;
        size_t count = repeats ? (size_t)from->at[3] << shift : 1;
        if (count > width - x || (repeats && (x == 0 || shift > 16))) {
            return false;
        }
        for (; count > 0; count--, x++) {
            memcpy(row[x], repeats ? row[x - 1] : from->at, 4);
        }
        shift = repeats ? shift + 8 : 0;
    }
    return true;
}

static bool unpack_row(reader *from, size_t width, uint8_t (*row)[4]) {
    const uint8_t *mark = from->at;
    // No pixel looks like this, since one of a pixel's mantissas is 128 or more.
    if (from->end - mark < 4 || mark[0] != 2 || mark[1] != 2 || mark[2] >= 128) {
        return unpack_pixels(from, width, row);
    }
    from->at += 4;
    return (size_t)(mark[2] << 8 | mark[3]) == width && unpack_channels(from, width, row);
}

static void decode(const reader *from, const uint8_t pixel[4], float light[3]) {
    static const double rgb_from_xyz[3][3] = {
        {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}};
    double scale = ldexp(1, pixel[3] - 136);
    double stored[3];
    for (int part = 0; part < 3; part++) {
        stored[part] = pixel[3] ? scale * pixel[part] / from->factors[part] : 0;
    }
    for (int part = 0; part < 3; part++) {
        const double *mix = rgb_from_xyz[part];
        double value =
            from->xyz ? mix[0] * stored[0] + mix[1] * stored[1] + mix[2] * stored[2] : stored[part];
        light[part] = (float)fmin(fmax(value, -3e38), 3e38);
    }
}

static bool read_hdr(fw_source *source, fw_raster *raster, fw_error *error) {
    reader from = {.at = (uint8_t *)source->bytes,
                   .end = (uint8_t *)source->bytes + source->size,
                   .factors = {1, 1, 1}};
    if (!read_header(&from, error) || !read_size(&from, raster, error)) {
        return false;
    }
    size_t width = (size_t)(from.by_columns ? raster->height : raster->width);
    size_t height = (size_t)(from.by_columns ? raster->width : raster->height);
    if (width * height / MOST_PIXELS_PER_BYTE > source->size + (1 << 20)) {
        return fw_raster_fail_damaged("it is too short for its size", error);
    }
    raster->channels = 3;
    raster->colour = true;
    raster->kind = FW_SAMPLE_FLOAT;
    raster->sample_bytes = sizeof(float);
    uint8_t(*row)[4] = fw_arena_alloc(&raster->arena, width, sizeof *row, error);
    if (!row || !fw_raster_allocate(raster, error)) {
        return false;
    }
    float(*light)[3] = raster->samples;
    for (size_t y = 0; y < height; y++) {
        if (!unpack_row(&from, width, row)) {
            return fw_raster_fail_damaged("a row does not unpack", error);
        }
        for (size_t x = 0; x < width; x++) {
            decode(&from, row[x], light[from.by_columns ? x * height + y : y * width + x]);
        }
    }
    return true;
}

const fw_format fw_hdr_format = {
    .extensions = ".hdr", .read_raster = read_hdr, .holds_floats = true};
