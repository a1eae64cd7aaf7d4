/** A signed texture on disk: the image, and a sidecar that says how to read it. */
#include "fieldwork/bake.h"

#include "data/image.h"
#include "io/sidecar.h"

static double range_of(const fw_signed_params *params) {
    return params->range != 0 ? params->range : FW_DEFAULT_SIGNED_RANGE;
}

/** `white` is the greatest number that a PNG stores, or zero for floats. */
static json_t *describe(const fw_image *field, const fw_signed_params *params, fw_channel channel,
                        int white) {
    double range = range_of(params);
    double threshold = params->threshold.given ? params->threshold.value : FW_DEFAULT_THRESHOLD;
    // clang-format off
    return json_pack("{s[ii] s{ss* sf sf sb sb si} s{ss sf sf ss ss}}",
        "size", field->width, field->height,
        "parameters", "channel", channel ? fw_channel_names[channel] : NULL,
                      "threshold", threshold, "range", range,
                      "invert", params->invert, "wrap", params->wrap, "padding", params->padding,
        "decode", "type", !white ? "float32" : white == UINT8_MAX ? "uint8" : "uint16",
                  "scale", white ? -2 * range / white : 1.0,
                  "offset", white ? range : 0.0,
                  "distance", "stored * scale + offset, with no gamma; negative inside",
                  "unit", "texels");
    // clang-format on
}

bool fw_signed_write(const fw_image *field, const char *path, const fw_signed_params *params,
                     fw_channel channel, fw_error *error) {
    params = params ? params : &(const fw_signed_params){0};
    if (!fw_signed_check(params, error)) {
        return false;
    }
    if (fw_format_holds_floats(path)) {
        return fw_sidecar_write_image(path, "signed", describe(field, params, channel, 0), field,
                                      NULL, error);
    }
    fw_image *encoded = fw_image_create(field->width, field->height, 1, error);
    if (!encoded) {
        return false;
    }
    double per_texel = 1 / (2 * range_of(params));
    for (size_t i = 0; i < fw_image_pixel_count(field); i++) {
        encoded->pixels[i] = (float)(0.5 - field->pixels[i] * per_texel);
    }
    const fw_image_write_params png = {.png_bits = params->png_bits ? params->png_bits : 16};
    int white = png.png_bits == 8 ? UINT8_MAX : UINT16_MAX;
    bool written = fw_sidecar_write_image(path, "signed", describe(field, params, channel, white),
                                          encoded, &png, error);
    fw_image_destroy(encoded);
    return written;
}
