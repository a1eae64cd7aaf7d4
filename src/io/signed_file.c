/** Reading a signed texture back, as its sidecar says. */
#include "io/sidecar.h"

#include "base/error.h"
#include "data/image.h"

#include <string.h>

static bool decode(fw_image *image, json_t *sidecar, const char *path, fw_error *error) {
    int size[2];
    const char *type;
    double scale;
    double offset;
    if (json_unpack(sidecar, "{s[ii] s{ss sF sF}}", "size", &size[0], &size[1], "decode", "type",
                    &type, "scale", &scale, "offset", &offset) != 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s" FW_SIDECAR_SUFFIX ": it lacks its size or how to decode; bake again",
                       path);
    }
    if (size[0] != image->width || size[1] != image->height) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it is %d by %d, and its sidecar says %d by %d; bake again, or remove "
                       "the sidecar",
                       path, image->width, image->height, size[0], size[1]);
    }
    // Integers are read as 0 to 1.
    scale *= strcmp(type, "uint16") == 0 ? UINT16_MAX : strcmp(type, "uint8") == 0 ? UINT8_MAX : 1;
    for (size_t i = 0; i < fw_image_pixel_count(image); i++) {
        image->pixels[i] = (float)(image->pixels[i] * scale + offset);
    }
    return true;
}

bool fw_signed_read(const char *path, fw_image **distances, fw_error *error) {
    *distances = NULL;
    json_t *sidecar;
    if (!fw_sidecar_read(path, &sidecar, error)) {
        return false;
    }
    bool read = true;
    if (sidecar && strcmp(json_string_value(json_object_get(sidecar, "mode")), "signed") == 0) {
        fw_image *image =
            fw_mask_read(path, &(fw_mask_read_params){.channel = FW_CHANNEL_RED}, NULL, error);
        read = image && decode(image, sidecar, path, error);
        *distances = read ? image : NULL;
        fw_image_destroy(read ? NULL : image);
    }
    json_decref(sidecar);
    return read;
}
