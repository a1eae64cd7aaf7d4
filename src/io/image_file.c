/** Reading and writing an image, whatever its format. */
#include "io/format.h"

#include "base/error.h"
#include "data/image.h"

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
