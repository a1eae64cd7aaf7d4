/** Grids of 16-bit samples with no header: SRTM's .hgt, and the engines' .r16 and .raw. */
#include "io/raster.h"

#include "base/error.h"
#include "base/path.h"
#include "io/beside.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /** How many times smoother an .r16 must be as big-endian, to be read so. */
    CLEARLY_SMOOTHER = 8,
    /** Another width is looked for in a square of this side or more, up to four times either way.
     */
    LEAST_DOUBTED_SIDE = 64,
    MOST_WIDTH_RATIO = 4,
    WIDTH_PROBES = 4096,
};

/** Past 50 degrees of latitude, a tile of one arc second may have every other column. */
static const fw_grid_sides narrow_tile = {1801, 3601};

static size_t whole_size(const fw_source *source) {
    return FW_MAX(source->size, source->whole_size);
}

static bool is_filled_by(const fw_source *source, fw_grid_sides size) {
    return 2 * size.columns * size.rows == (double)whole_size(source);
}

static fw_grid_sides nearest_square(const fw_source *source) {
    double side = round(sqrt((double)whole_size(source) / 2));
    return (fw_grid_sides){side, side};
}

static bool take_samples(fw_source *source, fw_grid_sides size, fw_raster *raster,
                         const char *remedy, fw_error *error) {
    bool filled = is_filled_by(source, size);
    if ((filled || source->whole_size) &&
        !fw_raster_set_size(raster, (int64_t)size.columns, (int64_t)size.rows, error)) {
        return false;
    }
    raster->sample_bytes = 2;
    raster->samples = source->bytes;
    return !source->whole_size &&
           (filled ||
            fw_fail(error, FW_ERROR_INPUT, "its %zu bytes are not a square of 16-bit samples; %s",
                    source->size, remedy));
}

static int sample_at(const fw_source *source, size_t index, bool big_endian) {
    const uint8_t *bytes = (const uint8_t *)source->bytes + 2 * index;
    return big_endian ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
}

static void put_in_host_order(fw_source *source, bool big_endian) {
    for (size_t i = 0; i < source->size / 2; i++) {
        uint16_t sample = (uint16_t)sample_at(source, i, big_endian);
        memcpy(source->bytes + 2 * i, &sample, sizeof sample);
    }
}

/** The latitude of a tile's south edge, from a name that holds the like of "N44W072"; or NaN.
 *  `*west` is the longitude of its west edge. */
static double latitude_in_name(const char *path, double *west) {
    for (const char *name = fw_path_name(path); *name; name++) {
        if (strchr("NnSs", name[0]) && isdigit((unsigned char)name[1]) &&
            isdigit((unsigned char)name[2]) && name[3] && strchr("EeWw", name[3])) {
            int degrees = (name[1] - '0') * 10 + name[2] - '0';
            int latitude = strchr("Ss", name[0]) ? -degrees : degrees;
            if (strspn(name + 4, "0123456789") >= 3) {
                degrees = (name[4] - '0') * 100 + (name[5] - '0') * 10 + name[6] - '0';
                *west = strchr("Ww", name[3]) ? -degrees : degrees;
            }
            return latitude >= -90 && latitude < 90 ? (double)latitude : NAN;
        }
    }
    return NAN;
}

static bool read_hgt(fw_source *source, fw_raster *raster, fw_error *error) {
    fw_grid_sides size = is_filled_by(source, narrow_tile) ? narrow_tile : nearest_square(source);
    if (!take_samples(source, size, raster,
                      "it is cut off or of another kind, so download or unzip the tile again",
                      error)) {
        return false;
    }
    put_in_host_order(source, true);
    raster->kind = FW_SAMPLE_SIGNED;
    raster->real_heights = true;
    double step_x = 1.0 / FW_MAX(raster->width - 1, 1);
    double step_y = 1.0 / FW_MAX(raster->height - 1, 1);
    double west = NAN;
    double latitude = latitude_in_name(source->path, &west) + 0.5;
    fw_raster_set_place(raster, west, latitude + 0.5, step_x, step_y);
    if (isnan(latitude)) {
        latitude = 0;
        raster->cell_caveat =
            "its name gives no latitude, as N44W072.hgt does, so it is taken to be on the equator";
    }
    fw_raster_set_degrees(raster, step_x, step_y, latitude);
    return true;
}

/** The sum of the steps from each sample to the next. The wrong byte order makes noise of them. */
static int64_t roughness(const fw_source *source, bool big_endian) {
    int64_t sum = 0;
    for (size_t i = 1; i < source->size / 2; i++) {
        sum += abs(sample_at(source, i, big_endian) - sample_at(source, i - 1, big_endian));
    }
    return sum;
}

/** Whether every sample's first byte is the same, as when 8-bit heights were shifted to 16. */
static bool first_bytes_are_constant(const fw_source *source) {
    size_t i = 0;
    while (i < source->size && source->bytes[i] == source->bytes[0]) {
        i += 2;
    }
    return i == source->size;
}

/** As in "hill_1025x513.r16". Such numbers may also count tiles, so they have to fit the file. */
static bool size_in_name(const fw_source *source, fw_grid_sides *size) {
    static const char digits[] = "0123456789";
    for (const char *at = fw_path_name(source->path); *(at += strcspn(at, digits));) {
        double columns = (double)strtoull(at, NULL, 10);
        at += strspn(at, digits);
        bool paired = (*at == 'x' || *at == 'X') && isdigit((unsigned char)at[1]);
        fw_grid_sides named = {columns, paired ? (double)strtoull(at + 1, NULL, 10) : 0};
        if (is_filled_by(source, named)) {
            *size = named;
            return true;
        }
    }
    return false;
}

/** The sum of the steps between samples that are `stride` apart, at scattered places. */
static double roughness_across(const fw_raster *raster, size_t stride) {
    const uint16_t *samples = raster->samples;
    size_t width = (size_t)raster->width;
    size_t places = width * (width - MOST_WIDTH_RATIO);
    double sum = 0;
    for (size_t probe = 0; probe < WIDTH_PROBES; probe++) {
        size_t i = probe * 2654435761U % places;
        sum += abs(samples[i + stride] - samples[i]);
    }
    return sum;
}

/** 2048 by 512 has the bytes of a square too. At the right width, a sample is about as near to the
 *  one below it as to the one beside it. */
static void doubt_square(fw_raster *raster) {
    size_t side = (size_t)raster->width;
    if (side < LEAST_DOUBTED_SIDE) {
        return;
    }
    double along = roughness_across(raster, 1);
    double least = fmin(roughness_across(raster, side) * 2 / 3, 2 * along);
    size_t best = 0;
    for (size_t width = side / MOST_WIDTH_RATIO; width <= side * MOST_WIDTH_RATIO; width++) {
        double across = side * side % width == 0 ? roughness_across(raster, width) : INFINITY;
        if (across < least && across > along / 2) {
            least = across;
            best = width;
        }
    }
    char caveat[160];
    if (best) {
        snprintf(caveat, sizeof caveat,
                 "it is read as a square, but looks oblong; if it is, put _%zux%zu in its name",
                 best, side * side / best);
        raster->sample_caveat = fw_arena_copy_text(&raster->arena, caveat, NULL);
    }
}

static bool read_r16(fw_source *source, fw_raster *raster, fw_error *error) {
    fw_grid_sides size = nearest_square(source);
    char json[PATH_MAX];
    bool described = fw_beside_find_size(source->path, json, &size);
    if (described && !is_filled_by(source, size) && is_filled_by(source, nearest_square(source))) {
        // A terrain's settings have a width and a height too, in metres.
        raster->sample_caveat =
            "it is read without the JSON file beside it, whose size does not fit";
        size = nearest_square(source);
        described = false;
    } else if (described && !is_filled_by(source, size)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its %zu bytes are not the %.10g by %.10g 16-bit samples that %s states; "
                       "correct that, or export it again",
                       source->size, size.columns, size.rows, fw_path_name(json));
    }
    bool stated = described || size_in_name(source, &size);
    if (!take_samples(source, size, raster,
                      "if it is oblong, put its columns and rows in its name, as in "
                      "hill_1025x513.r16, and if it is cut off, export it again",
                      error)) {
        return false;
    }
    bool big_endian = roughness(source, true) * CLEARLY_SMOOTHER < roughness(source, false) &&
                      !first_bytes_are_constant(source);
    if (big_endian) {
        raster->sample_caveat = "it is read as big-endian, since the usual byte order gives noise";
    }
    put_in_host_order(source, big_endian);
    if (!stated) {
        doubt_square(raster);
    }
    return true;
}

const fw_format fw_hgt_format = {.extensions = ".hgt", .read_raster = read_hgt};
const fw_format fw_r16_format = {.extensions = ".r16 .raw", .read_raster = read_r16};
