/** Reading and writing an image, whatever its format. */
#include "io/raster.h"

#include "base/error.h"
#include "data/image.h"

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

bool fw_image_write(const fw_image *image, const char *path, const fw_image_write_params *params,
                    fw_error *error) {
    fw_image_write_params chosen = params ? *params : (fw_image_write_params){0};
    chosen.png_bits = chosen.png_bits ? chosen.png_bits : 8;
    if (chosen.png_bits != 8 && chosen.png_bits != 16) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: a PNG cannot have %d bits; give 8 or 16", path,
                       chosen.png_bits);
    }
    if (image->channels < 1 || image->channels > 4) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: an image cannot have %d channels; give 1 to 4",
                       path, image->channels);
    }
    const fw_format *format = fw_format_find(path, FW_WRITES_IMAGE, error);
    fw_output output;
    if (!format || !fw_output_open(&output, path, error)) {
        return false;
    }
    bool written = fw_image_check_size(image->width, image->height, error) &&
                   format->write_image(image, &chosen, &output, error);
    if (!written) {
        fw_error_prefix(error, "%s: ", path);
    }
    return fw_output_close(&output, written, error);
}
