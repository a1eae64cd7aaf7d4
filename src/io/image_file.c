/** Reading and writing an image, whatever its format. */
#include "io/raster.h"

#include "base/error.h"
#include "data/image.h"
#include "io/bands.h"
#include "io/set_members.h"

#include <string.h>

static fw_image *image_of(fw_raster *raster, fw_error *error) {
    size_t stored = (size_t)raster->channels;
    int channels = (raster->colour ? 3 : 1) + (raster->alpha ? 1 : 0);
    double *row =
        fw_arena_alloc(&raster->arena, (size_t)raster->width * stored, sizeof *row, error);
    fw_image *image = row ? fw_image_create(raster->width, raster->height, channels, error) : NULL;
    double black = 0;
    double white = 1;
    if (!raster->real_heights) {
        fw_raster_range(raster, &black, &white);
    }
    for (int y = 0; image && y < image->height; y++) {
        fw_raster_row(raster, y, row);
        float *pixel = fw_image_at(image, 0, y);
        for (size_t x = 0; x < (size_t)image->width; x++) {
            for (size_t channel = 0; channel < (size_t)channels; channel++) {
                *pixel++ = (float)((row[x * stored + channel] - black) / (white - black));
            }
        }
    }
    return image;
}

fw_image *fw_image_read(const char *path, fw_error *error) {
    fw_raster raster;
    bool read = fw_raster_read(&raster, path, FW_READS_IMAGE, error);
    fw_image *image = read ? image_of(&raster, error) : NULL;
    fw_arena_clear(&raster.arena);
    return image;
}

static const fw_image *whole_image(void *user, int y, fw_error *error) {
    (void)y, (void)error;
    return user;
}

fw_image_bands fw_bands_of(fw_image *image) {
    return (fw_image_bands){.width = image->width,
                            .height = image->height,
                            .channels = image->channels,
                            .next = whole_image,
                            .user = image};
}

/** Stands between a format and the caller's bands. */
typedef struct checked_bands {
    const fw_image_bands *given;
    bool failed;
} checked_bands;

static const fw_image *next_checked(void *user, int y, fw_error *error) {
    checked_bands *checked = user;
    const fw_image_bands *given = checked->given;
    const fw_image *band = given->next(given->user, y, error);
    checked->failed = !band;
    if (band && (band->width != given->width || band->channels != given->channels ||
                 band->height < 1 || band->height > given->height - y)) {
        fw_error_set(error, FW_ERROR_USAGE, "the band at row %d does not fit; give whole rows", y);
        return NULL;
    }
    return band;
}

static bool write_bands(fw_output_set *set, const fw_image_bands *bands, const char *path,
                        fw_error *error) {
    checked_bands checked = {.given = bands};
    fw_image_bands chosen = *bands;
    chosen.next = next_checked;
    chosen.user = &checked;
    int bits = chosen.encoding.png_bits = bands->encoding.png_bits ? bands->encoding.png_bits : 8;
    if (bits != 8 && bits != 16) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: a PNG cannot have %d bits; give 8 or 16", path,
                       bits);
    }
    const fw_format *format = fw_format_find(path, FW_WRITES_IMAGE, error);
    if (!format) {
        return false;
    }
    bool layered = bands->channel_names && strcmp(format->extensions, ".exr") == 0;
    if (bands->channels < 1 || (bands->channels > 4 && !layered)) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: an image cannot have %d channels; give 1 to 4",
                       path, bands->channels);
    }
    fw_output output;
    if (!fw_output_open_in(set, &output, path, error)) {
        return false;
    }
    bool written = fw_image_check_size(bands->width, bands->height, error) &&
                   format->write_image(&chosen, &output, error);
    if (!written && !checked.failed) {
        fw_error_prefix(error, "%s: ", path);
    }
    return fw_output_close(&output, written, error);
}

bool fw_image_write_bands(const fw_image_bands *bands, const char *path, fw_error *error) {
    return write_bands(NULL, bands, path, error);
}

bool fw_image_write_in(fw_output_set *set, const fw_image *image, const char *path,
                       const fw_image_write_params *params, fw_error *error) {
    fw_image whole = *image;
    fw_image_bands bands = fw_bands_of(&whole);
    bands.encoding = params ? *params : (fw_image_write_params){0};
    return write_bands(set, &bands, path, error);
}

bool fw_image_write(const fw_image *image, const char *path, const fw_image_write_params *params,
                    fw_error *error) {
    return fw_image_write_in(NULL, image, path, params, error);
}
