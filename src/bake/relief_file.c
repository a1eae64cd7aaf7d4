/** A baked relief on disk: the image, and a JSON sidecar that says how to read it. */
#include "fieldwork/bake.h"

#include "base/error.h"
#include "base/text.h"
#include "io/output.h"

#include <jansson.h>
#include <unistd.h>

enum {
    SIDECAR_VERSION = 1,
    PNG_BITS = 16,
};

static json_t *describe(const fw_image *relief, bool floats, const fw_relief_params *params) {
    double ratio = params->ratio != 0 ? params->ratio : FW_DEFAULT_RELIEF_RATIO;
    // clang-format off
    return json_pack("{ss si ss s[ii] s{sf sb sb} s{ss sf si ss ss sf}}",
        "format", "fieldwork bake",
        "version", SIDECAR_VERSION,
        "mode", "relief",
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

/** Leaves nothing in the buffer, so that a full disk shows before the image is replaced. */
static bool write_sidecar(json_t *description, fw_output *sidecar, fw_error *error) {
    bool written =
        description &&
        json_dumpf(description, sidecar->file, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 &&
        fputc('\n', sidecar->file) != EOF && fflush(sidecar->file) == 0;
    json_decref(description);
    return written ||
           fw_fail(error, FW_ERROR_SYSTEM,
                   "%s: cannot describe the relief; check its ratio, or free some memory",
                   sidecar->path);
}

bool fw_relief_write(const fw_image *relief, const char *path, const fw_relief_params *params,
                     fw_error *error) {
    params = params ? params : &(const fw_relief_params){0};
    fw_text name = {0};
    fw_text_printf(&name, "%s" FW_SIDECAR_SUFFIX, path);
    fw_output sidecar;
    bool written = false;
    if (fw_text_check(&name, error) && fw_output_open(&sidecar, name.bytes, error)) {
        bool image_written =
            write_sidecar(describe(relief, fw_format_holds_floats(path), params), &sidecar,
                          error) &&
            fw_image_write(relief, path, &(fw_image_write_params){.png_bits = PNG_BITS}, error);
        bool replaces = sidecar.temporary_path != NULL;
        written = fw_output_close(&sidecar, image_written, error);
        if (image_written && !written && replaces) {
            // No sidecar is better than one that describes the earlier image.
            unlink(name.bytes);
        }
    }
    fw_text_clear(&name);
    return written;
}
