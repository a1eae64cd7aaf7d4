/** Squares of 16-bit samples with no header: SRTM's .hgt, and the engines' .r16 and .raw. */
#include "io/raster.h"

#include "base/error.h"
#include "base/path.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /** How many times smoother an .r16 must be as big-endian, to be read so. */
    CLEARLY_SMOOTHER = 8
};

static bool take_square(fw_source *source, fw_raster *raster, const char *remedy, fw_error *error) {
    int64_t side = llround(sqrt((double)FW_MAX(source->size, source->whole_size) / 2));
    if (source->whole_size && !fw_raster_set_size(raster, side, side, error)) {
        return false;
    }
    if ((size_t)(2 * side * side) != source->size) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its %zu bytes are not a square of 16-bit samples, so it is cut off or of "
                       "another kind; %s",
                       source->size, remedy);
    }
    raster->sample_bytes = 2;
    raster->samples = source->bytes;
    return fw_raster_set_size(raster, side, side, error);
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
    if (!take_square(source, raster, "download or unzip the tile again", error)) {
        return false;
    }
    put_in_host_order(source, true);
    raster->kind = FW_SAMPLE_SIGNED;
    raster->real_heights = true;
    double step = 1.0 / FW_MAX(raster->width - 1, 1);
    double west = NAN;
    double latitude = latitude_in_name(source->path, &west) + 0.5;
    fw_raster_set_place(raster, west, latitude + 0.5, step, step);
    if (isnan(latitude)) {
        latitude = 0;
        raster->cell_caveat =
            "its name gives no latitude, as N44W072.hgt does, so it is taken to be on the equator";
    }
    fw_raster_set_degrees(raster, step, step, latitude);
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

static bool read_r16(fw_source *source, fw_raster *raster, fw_error *error) {
    if (!take_square(source, raster, "export it as a square, or as a 16-bit PNG", error)) {
        return false;
    }
    bool big_endian = roughness(source, true) * CLEARLY_SMOOTHER < roughness(source, false) &&
                      !first_bytes_are_constant(source);
    if (big_endian) {
        raster->sample_caveat = "it is read as big-endian, since the usual byte order gives noise";
    }
    put_in_host_order(source, big_endian);
    return true;
}

const fw_format fw_hgt_format = {.extensions = ".hgt", .read_raster = read_hgt};
const fw_format fw_r16_format = {.extensions = ".r16 .raw", .read_raster = read_r16};
