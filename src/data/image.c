#include "data/image.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pages.h"

#include <stdlib.h>

bool fw_image_check_size(int64_t width, int64_t height, fw_error *error) {
    if (width < 1 || height < 1) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the image is %lld by %lld; it needs at least one pixel", (long long)width,
                       (long long)height);
    }
    if (width > FW_MAX_IMAGE_SIDE || height > FW_MAX_IMAGE_SIDE ||
        (size_t)(width * height) > FW_MAX_IMAGE_PIXELS) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the image is %lld by %lld, past the limit of %d a side and %zu pixels; "
                       "crop it or scale it down",
                       (long long)width, (long long)height, FW_MAX_IMAGE_SIDE, FW_MAX_IMAGE_PIXELS);
    }
    return true;
}

fw_image *fw_image_create(int width, int height, int channels, fw_error *error) {
    if (channels < 1 || channels > 4) {
        fw_error_set(error, FW_ERROR_USAGE, "an image cannot have %d channels; give 1 to 4",
                     channels);
        return NULL;
    }
    if (!fw_image_check_size(width, height, error)) {
        return NULL;
    }
    fw_image *image = fw_alloc(1, sizeof *image, error);
    if (!image) {
        return NULL;
    }
    *image = (fw_image){width, height, channels, NULL};
    size_t count = fw_image_pixel_count(image) * (size_t)channels;
    image->pixels = fw_will_fill(fw_alloc(count, sizeof(float), error), count * sizeof(float));
    if (!image->pixels) {
        free(image);
        return NULL;
    }
    return image;
}

void fw_image_destroy(fw_image *image) {
    if (image) {
        free(image->pixels);
        free(image);
    }
}
