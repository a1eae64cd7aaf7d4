#include "fieldwork/map_file.h"

#include "base/error.h"
#include "data/image.h"
#include "io/bands.h"
#include "io/format.h"
#include "io/set_members.h"
#include "io/tiff_write.h"

#include <math.h>

extern const fw_format fw_tiff_format, fw_r16_format;

static const fw_format *find_format(const char *path, fw_error *error) {
    const fw_format *format = fw_format_find(path, FW_READS_HEIGHTMAP, NULL);
    if (format && (format == &fw_r16_format || format->write_image)) {
        return format;
    }
    fw_error_set(error, FW_ERROR_USAGE,
                 "%s: its extension names no format that can be written here; use one of .tif "
                 ".tiff .exr .npy .png .r16 .raw",
                 path);
    return NULL;
}

bool fw_heightmap_check_format(const char *path, bool *holds_floats, fw_error *error) {
    const fw_format *format = find_format(path, error);
    if (format && holds_floats) {
        *holds_floats = format->holds_floats;
    }
    return format != NULL;
}

/** From 0 at black to 1 at white. A second channel is 0 where there is no data. */
static fw_image *levels_of(const fw_image *values, const fw_heightmap_write_params *params,
                           bool may_have_alpha, fw_error *error) {
    size_t count = fw_image_pixel_count(values);
    size_t channels = 1;
    for (size_t i = 0; may_have_alpha && i < count; i++) {
        channels = isnan(values->pixels[i]) ? 2 : channels;
    }
    fw_image *levels = fw_image_create(values->width, values->height, (int)channels, error);
    double scale = params->white != params->black ? 1 / (params->white - params->black) : 0;
    for (size_t i = 0; levels && i < count; i++) {
        double level = (values->pixels[i] - params->black) * scale;
        levels->pixels[i * channels + channels - 1] = isnan(values->pixels[i]) ? 0.0f : 1.0f;
        levels->pixels[i * channels] = level > 0 ? (float)FW_MIN(level, 1) : 0;
    }
    return levels;
}

static bool write_r16(const fw_image *levels, FILE *file) {
    for (size_t i = 0; i < fw_image_pixel_count(levels); i++) {
        long code = lrint((double)levels->pixels[i] * UINT16_MAX);
        putc_unlocked((int)(code & UINT8_MAX), file);
        putc_unlocked((int)(code >> 8), file);
    }
    return true;
}

static bool write_deep(const fw_image *image, const fw_format *format, fw_output *output,
                       fw_error *error) {
    fw_image whole = *image;
    fw_image_bands bands = fw_bands_of(&whole);
    bands.encoding.png_bits = 16;
    return format->write_image(&bands, output, error);
}

static bool write_values(const fw_heightmap *heightmap, const fw_format *format,
                         const fw_heightmap_write_params *params, fw_output *output,
                         fw_error *error) {
    const fw_image values = {heightmap->columns, heightmap->rows, 1, heightmap->heights};
    if (format == &fw_tiff_format) {
        return fw_tiff_write_map(&values, fw_heightmap_place(heightmap), params->unit, output,
                                 error);
    }
    if (format->holds_floats) {
        return write_deep(&values, format, output, error);
    }
    bool bare = format == &fw_r16_format;
    fw_image *levels = levels_of(&values, params, !bare, error);
    bool written = levels && (bare ? write_r16(levels, output->file)
                                   : write_deep(levels, format, output, error));
    fw_image_destroy(levels);
    return written;
}

bool fw_heightmap_write_in(fw_output_set *set, const fw_heightmap *heightmap, const char *path,
                           const fw_heightmap_write_params *params, fw_error *error) {
    fw_heightmap_write_params chosen = params ? *params : (fw_heightmap_write_params){0};
    if (chosen.black == 0 && chosen.white == 0) {
        chosen.black = heightmap->black;
        chosen.white = heightmap->white;
    }
    const fw_format *format = find_format(path, error);
    fw_output output;
    if (!format || !fw_output_open_in(set, &output, path, error)) {
        return false;
    }
    bool written = write_values(heightmap, format, &chosen, &output, error);
    if (!written) {
        fw_error_prefix(error, "%s: ", path);
    }
    return fw_output_close(&output, written, error);
}

bool fw_heightmap_write(const fw_heightmap *heightmap, const char *path,
                        const fw_heightmap_write_params *params, fw_error *error) {
    return fw_heightmap_write_in(NULL, heightmap, path, params, error);
}
