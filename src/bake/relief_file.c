/** A baked relief on disk: the image, and a JSON sidecar that says how to read it. */
#include "fieldwork/bake.h"

#include "base/error.h"
#include "base/memory.h"
#include "data/image.h"
#include "io/sidecar.h"

enum {
    PNG_BITS = 16,
};

/** `white` is the distance that a PNG's white stands for, or zero for floats. */
static json_t *describe(const fw_image *relief, double white, const fw_relief_params *params) {
    bool floats = white == 0;
    double ratio = params->ratio != 0 ? params->ratio : FW_DEFAULT_RELIEF_RATIO;
    // clang-format off
    return json_pack("{s[ii] s{sf sb sb} s{ss sf si ss ss sf}}",
        "size", relief->width, relief->height,
        "parameters", "ratio", ratio, "depth", params->depth, "wrap", params->wrap,
        "decode", "type", floats ? "float32" : "uint16",
                  "scale", floats ? 1.0 : white / UINT16_MAX,
                  "offset", 0,
                  "distance", "stored * scale + offset, with no gamma",
                  "unit", "the relief's height",
                  "uv_per_unit", ratio);
    // clang-format on
}

static float white_of(const fw_image *relief) {
    float greatest = 1;
    for (size_t i = 0; i < fw_image_pixel_count(relief); i++) {
        greatest = FW_MAX(relief->pixels[i], greatest);
    }
    // A distance that only rounding took past 1 is stored as white anyway.
    return greatest > 1 + 0.5 / UINT16_MAX ? greatest : 1;
}

static fw_image *divided(const fw_image *relief, float divisor, fw_error *error) {
    fw_image *scaled = fw_image_create(relief->width, relief->height, 1, error);
    for (size_t i = 0; scaled && i < fw_image_pixel_count(relief); i++) {
        scaled->pixels[i] = relief->pixels[i] / divisor;
    }
    return scaled;
}

bool fw_relief_write(const fw_image *relief, const char *path, const fw_relief_params *params,
                     fw_error *error) {
    params = params ? params : &(const fw_relief_params){0};
    if (fw_format_holds_floats(path)) {
        return fw_sidecar_write_image(path, "relief", describe(relief, 0, params), relief, NULL,
                                      error);
    }
    float white = white_of(relief);
    fw_image *scaled = white > 1 ? divided(relief, white, error) : NULL;
    if (white > 1 && !scaled) {
        return false;
    }
    if (scaled) {
        fw_note(&params->notes,
                "%s: where there is no data its distances pass 1, so white stands for %.7g; "
                "multiply by that, or write an EXR",
                path, white);
    }
    bool written = fw_sidecar_write_image(path, "relief", describe(relief, white, params),
                                          scaled ? scaled : relief,
                                          &(fw_image_write_params){.png_bits = PNG_BITS}, error);
    fw_image_destroy(scaled);
    return written;
}
