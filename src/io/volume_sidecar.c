#include "io/volume_sidecar.h"

#include "base/error.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

/** How a file's copy of its sidecar starts. Every format that has one holds it as plain text. */
#define COPY_START "{\"format\":\"fieldwork bake\""

enum {
    /** The copy ends within so many bytes of the file's start. */
    HEADER_BYTES = 4096,
};

static const char *const type_names[] = {
    [FW_VOXEL_FLOAT32] = "float32", [FW_VOXEL_FLOAT16] = "float16", [FW_VOXEL_UINT16] = "uint16"};

static json_t *describe_axes(const fw_target_space *space) {
    json_t *axes = json_array();
    for (int i = 0; i < 3; i++) {
        json_array_append_new(
            axes, json_sprintf("%c%c", space->sign[i] > 0 ? '+' : '-', "xyz"[space->axis[i]]));
    }
    return axes;
}

json_t *fw_volume_describe(const fw_volume_layout *layout) {
    const fw_target_space *space = fw_target_describe(layout->target);
    const int *size = layout->grid.size;
    fw_box box = fw_grid_box(&layout->grid);
    json_t *atlas = layout->columns == 0 ? NULL
                                         : json_pack("{si si sb}", "columns", layout->columns,
                                                     "rows", layout->rows, "y_up", layout->y_up);
    // clang-format off
    return json_pack("{s[iii] s{s[fff] s[fff]} sf ss so ss ss so* s{sb} s{ss sf sf so* ss ss}}",
        "size", size[0], size[1], size[2],
        "bounds", "min", box.min[0], box.min[1], box.min[2],
                  "max", box.max[0], box.max[1], box.max[2],
        "voxel_size", layout->grid.voxel,
        "target", space->name,
        "axes", describe_axes(space),
        "handedness", space->left_handed ? "left" : "right",
        "order", "values at voxel centres; x fastest, then y, then z",
        "atlas", atlas,
        "parameters", "raw", layout->raw,
        "decode", "type", type_names[layout->type],
                  "scale", layout->scale,
                  "offset", layout->offset,
                  "range", layout->range > 0 ? json_real(layout->range) : NULL,
                  "distance", "stored * scale + offset, negative inside",
                  "unit", space->unit);
    // clang-format on
}

static bool is_volume(json_t *sidecar) {
    return sidecar &&
           strcmp(json_string_value(json_object_get(sidecar, "mode")), FW_VOLUME_MODE) == 0;
}

/** The copy of a sidecar among a file's first bytes. Its length is zero if there is none. */
static fw_span find_copy(const char *bytes, size_t size) {
    size = FW_MIN(size, HEADER_BYTES);
    for (size_t start = 0; start + sizeof COPY_START <= size; start++) {
        if (memcmp(bytes + start, COPY_START, sizeof COPY_START - 1) == 0) {
            size_t length = 0;
            // None of its strings has a brace.
            for (int depth = 0; start + length < size && (length == 0 || depth > 0); length++) {
                depth += (bytes[start + length] == '{') - (bytes[start + length] == '}');
            }
            return (fw_span){bytes + start, length};
        }
    }
    return (fw_span){0};
}

/** Returns how many of its first bytes were read. It reads none of a pipe. */
static size_t peek(const char *path, char header[HEADER_BYTES]) {
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return 0;
    }
    size_t size = fread(header, 1, HEADER_BYTES, file);
    fclose(file);
    return size;
}

bool fw_file_is_volume(const char *path) {
    const fw_format *format = fw_format_find(path, FW_READS_VOLUME, NULL);
    if (!format || !format->read_raster) {
        return format != NULL;
    }
    char header[HEADER_BYTES + 1] = "";
    size_t size = peek(path, header);
    if (format->volume->is_image) {
        return !format->volume->is_image(header, size);
    }
    json_t *sidecar = NULL;
    bool atlas = find_copy(header, size).length > 0 ||
                 (fw_sidecar_read(path, &sidecar, NULL) && is_volume(sidecar));
    json_decref(sidecar);
    return atlas;
}

static bool check_layout(const fw_volume_layout *layout, const double max[3], fw_error *error) {
    const fw_grid *grid = &layout->grid;
    if (!fw_grid_check(grid, error)) {
        return false;
    }
    fw_box box = fw_grid_box(grid);
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(box.max[axis] - max[axis]) > 0.01 * grid->voxel + 1e-14 * fabs(max[axis])) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "its bounds are not its size times its voxel_size; make them agree");
        }
    }
    bool tiled = layout->columns != 0 || layout->rows != 0;
    if (tiled &&
        !(layout->columns >= 1 && layout->columns <= FW_MAX_VOLUME_SIDE && layout->rows >= 1 &&
          layout->rows <= FW_MAX_VOLUME_SIDE && layout->columns * layout->rows >= grid->size[2])) {
        return fw_fail(error, FW_ERROR_INPUT, "its atlas has no tile for each layer; bake again");
    }
    return (layout->scale != 0 && layout->range >= 0) ||
           fw_fail(error, FW_ERROR_INPUT, "its scale is zero or its range negative; bake again");
}

static bool unpack(json_t *sidecar, fw_volume_layout *layout, fw_error *error) {
    if (!is_volume(sidecar)) {
        return fw_fail(error, FW_ERROR_INPUT, "it describes no volume; bake again, or remove it");
    }
    int *size = layout->grid.size;
    double *min = layout->grid.corner;
    double max[3];
    const char *target = NULL;
    int y_up = 0;
    json_error_t fault;
    // clang-format off
    if (json_unpack_ex(sidecar, &fault, 0,
            "{s[iii!] s{s[FFF!] s[FFF!]} sF ss s?{si si sb} s{sF sF s?F}}",
            "size", size, size + 1, size + 2,
            "bounds", "min", min, min + 1, min + 2, "max", max, max + 1, max + 2,
            "voxel_size", &layout->grid.voxel,
            "target", &target,
            "atlas", "columns", &layout->columns, "rows", &layout->rows, "y_up", &y_up,
            "decode", "scale", &layout->scale, "offset", &layout->offset,
                      "range", &layout->range) != 0) {
        // clang-format on
        return fw_fail(error, FW_ERROR_INPUT,
                       "a member is missing or wrong (%s); correct it, or bake again", fault.text);
    }
    layout->y_up = y_up;
    for (layout->target = 0; layout->target < FW_TARGET_COUNT; layout->target++) {
        if (strcmp(fw_target_describe(layout->target)->name, target) == 0) {
            return check_layout(layout, max, error);
        }
    }
    return fw_fail(error, FW_ERROR_INPUT,
                   "its target is \"%.80s\"; give none, unity, unreal, godot or blender", target);
}

bool fw_volume_read_description(const fw_source *source, fw_stored_volume *file, fw_error *error) {
    json_t *sidecar = NULL;
    if (!fw_sidecar_read(source->path, &sidecar, error)) {
        return false;
    }
    const char *suffix = sidecar ? FW_SIDECAR_SUFFIX : "";
    fw_span copy = find_copy(source->bytes, source->size);
    if (!sidecar && copy.length > 0) {
        sidecar = fw_sidecar_parse(source->path, copy.bytes, copy.length, error);
        if (!sidecar) {
            return false;
        }
    }
    file->described = sidecar != NULL;
    bool read = !sidecar || unpack(sidecar, &file->layout, error);
    if (!read) {
        fw_error_prefix(error, "%s%s: ", source->path, suffix);
    }
    json_decref(sidecar);
    return read;
}
