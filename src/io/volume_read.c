/** Turns what a codec read into distances in the library's space. */
#include "base/error.h"
#include "io/header_check.h"
#include "io/volume_sidecar.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/** A value this near the range was cut off there. Half floats round by less. */
#define CUT_OFF_SHARE 0.999

enum {
    SLOPE_SAMPLES = 4096
};

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

/** A distance changes by one voxel from voxel to voxel, so the median slope is the voxel's size. */
static double measure_voxel(const fw_volume *volume) {
    const fw_grid *grid = &volume->grid;
    size_t total = fw_grid_voxel_count(grid);
    const size_t strides[] = {1, (size_t)grid->size[0], fw_grid_layer_size(grid)};
    float slopes[SLOPE_SAMPLES];
    size_t count = 0;
    for (size_t sample = 0; sample < SLOPE_SAMPLES; sample++) {
        // A large prime scatters the samples over every row and column.
        size_t i = sample * 2654435761U % total;
        float slope = 0;
        for (int axis = 0; axis < 3; axis++) {
            size_t place = i / strides[axis] % (size_t)grid->size[axis];
            size_t before = place > 0;
            size_t after = place + 1 < (size_t)grid->size[axis];
            float rise = volume->values[i + after * strides[axis]] -
                         volume->values[i - before * strides[axis]];
            slope = hypotf(slope, before && after ? rise / 2 : rise);
        }
        if (slope > 0 && isfinite(slope)) {
            slopes[count++] = slope;
        }
    }
    qsort(slopes, count, sizeof *slopes, compare_floats);
    return count > 0 ? slopes[count / 2] : 1;
}

/** Sets the volume's corner and voxel, in the file's space. */
static bool place(fw_stored_volume *file, const char *path, const fw_volume_read_params *params,
                  fw_error *error) {
    fw_grid *grid = &file->volume->grid;
    const int *stated = file->layout.grid.size;
    if (file->placed) {
        return true;
    }
    if (file->described) {
        if (memcmp(grid->size, stated, sizeof grid->size) != 0) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "it has %d by %d by %d voxels, and its sidecar describes %d by %d by "
                           "%d; correct or remove the sidecar",
                           grid->size[0], grid->size[1], grid->size[2], stated[0], stated[1],
                           stated[2]);
        }
        *grid = file->layout.grid;
        return true;
    }
    grid->voxel = params->voxel != 0 ? params->voxel : measure_voxel(file->volume);
    for (int axis = 0; axis < 3; axis++) {
        grid->corner[axis] = -0.5 * grid->size[axis] * grid->voxel;
    }
    fw_note(&params->notes,
            "%s: no sidecar gives its place, so it is centred on the origin, with voxels of %.4g "
            "m%s",
            path, grid->voxel,
            params->voxel != 0 ? ""
                               : " as its values' slope suggests; set -D voxel to change that");
    return true;
}

/** Stored numbers become distances, times `factor`. Those that were cut off are worked out. */
static bool decode(fw_volume *volume, const fw_volume_layout *layout, double factor,
                   fw_error *error) {
    size_t count = fw_grid_voxel_count(&volume->grid);
    for (size_t i = 0; i < count; i++) {
        volume->values[i] = (float)((volume->values[i] * layout->scale + layout->offset) * factor);
    }
    if (!fw_volume_check_finite(volume, error)) {
        return false;
    }
    double limit = layout->range > 0 ? CUT_OFF_SHARE * layout->range * factor : INFINITY;
    size_t cut_off = 0;
    for (size_t i = 0; i < count; i++) {
        cut_off += fabsf(volume->values[i]) >= limit;
    }
    if (cut_off == 0 || cut_off == count) {
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (fabsf(volume->values[i]) >= limit) {
            volume->values[i] = copysignf(INFINITY, volume->values[i]);
        }
    }
    return fw_volume_spread(volume, false, error);
}

static bool leave_target(fw_stored_volume *file, fw_error *error) {
    const fw_target_space *space = fw_target_describe(file->layout.target);
    fw_volume *stored = file->volume;
    fw_grid grid = fw_grid_from_target(&stored->grid, file->layout.target);
    if (!space->left_handed && space->axis[1] == 1) {
        stored->grid = grid;
        return true;
    }
    fw_volume *volume = fw_volume_create(&grid, error);
    if (!volume) {
        return false;
    }
    const float *value = stored->values;
    int at[3];
    for (at[2] = 0; at[2] < stored->grid.size[2]; at[2]++) {
        for (at[1] = 0; at[1] < stored->grid.size[1]; at[1]++) {
            for (at[0] = 0; at[0] < stored->grid.size[0]; at[0]++) {
                int own[3] = {0};
                for (int i = 0; i < 3; i++) {
                    own[space->axis[i]] =
                        space->sign[i] > 0 ? at[i] : stored->grid.size[i] - 1 - at[i];
                }
                volume->values[fw_grid_index(&grid, own[0], own[1], own[2])] = *value++;
            }
        }
    }
    fw_volume_destroy(stored);
    file->volume = volume;
    return true;
}

static bool interpret(fw_stored_volume *file, const char *path, const fw_volume_read_params *params,
                      fw_error *error) {
    if (!fw_volume_check_finite(file->volume, error) || !place(file, path, params, error) ||
        !fw_grid_check(&file->volume->grid, error) || !leave_target(file, error)) {
        return false;
    }
    fw_grid *grid = &file->volume->grid;
    double zoom = params->voxel != 0 ? params->voxel / grid->voxel : 1;
    grid->voxel *= zoom;
    for (int axis = 0; axis < 3; axis++) {
        grid->corner[axis] *= zoom;
    }
    return fw_grid_check(grid, error) &&
           decode(file->volume, &file->layout,
                  zoom / fw_target_describe(file->layout.target)->units_per_metre, error);
}

fw_volume *fw_volume_read(const char *path, const fw_volume_read_params *params, fw_error *error) {
    params = params ? params : &(const fw_volume_read_params){0};
    const fw_format *format = fw_format_find(path, FW_READS_VOLUME, error);
    fw_stored_volume file = {.layout.scale = 1};
    fw_source source;
    if (!format || !fw_header_check(path, format, FW_READS_VOLUME, error) ||
        !fw_source_read(&source, path, &file.arena, error) ||
        !fw_volume_read_description(&source, &file, error)) {
        fw_arena_clear(&file.arena);
        return NULL;
    }
    bool read = format->volume->read(&source, &file, error);
    fw_arena_clear(&file.arena);
    if (!read || !interpret(&file, path, params, error)) {
        fw_error_prefix(error, "%s: ", path);
        fw_volume_destroy(file.volume);
        return NULL;
    }
    return file.volume;
}
