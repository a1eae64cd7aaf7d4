/** A baked relief on disk: the image, and a JSON sidecar that says how to read it. */
#include "fieldwork/bake.h"

#include "io/sidecar.h"

enum {
    PNG_BITS = 16,
};

static json_t *describe(const fw_image *relief, bool floats, const fw_relief_params *params) {
    double ratio = params->ratio != 0 ? params->ratio : FW_DEFAULT_RELIEF_RATIO;
    // clang-format off
    return json_pack("{s[ii] s{sf sb sb} s{ss sf si ss ss sf}}",
        "size", relief->width, relief->height,
        "parameters", "ratio", ratio, "depth", params->depth, "wrap", params->wrap,
        "decode", "type", floats ? "float32" : "uint16",
                  "scale", floats ? 1.0 : 1.0 / UINT16_MAX,
                  "offset", 0,
                  "distance", "stored * scale + offset, with no gamma",
                  "unit", "the relief's height",
                  "uv_per_unit", ratio);
    // clang-format on
}

bool fw_relief_write(const fw_image *relief, const char *path, const fw_relief_params *params,
                     fw_error *error) {
    params = params ? params : &(const fw_relief_params){0};
    return fw_sidecar_write_image(path, "relief",
                                  describe(relief, fw_format_holds_floats(path), params), relief,
                                  &(fw_image_write_params){.png_bits = PNG_BITS}, error);
}
