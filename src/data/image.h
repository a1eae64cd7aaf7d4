/** Images, inside the library. */
#ifndef FW_DATA_IMAGE_H
#define FW_DATA_IMAGE_H

#include "fieldwork/data.h"

/** Whether a size, as a file's header gives it, is within the limits. */
bool fw_image_check_size(int64_t width, int64_t height, fw_error *error);

static inline size_t fw_image_pixel_count(const fw_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

/** The first channel of the pixel at (x, y). */
static inline float *fw_image_at(const fw_image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * (size_t)image->channels;
}

#endif
