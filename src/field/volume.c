/** The `volume` leaf. shaders/field/volume.glsl describes what it puts on the GPU. */
#include "data/volume.h"
#include "base/error.h"
#include "field/node.h"
#include "fieldwork/volume_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PARAM_FILE,
    PARAM_VOLUME,
    PARAM_VOXEL,
    PARAM_SOLID
};

enum {
    /** A grid is widened only so far for a band: by this part of its longest side, and to so many
     *  voxels in all. */
    PADDING_DIVISOR = 4,
    MAX_PADDED_VOXELS = 1 << 24,
    /** Looks and tolerances follow a feature, which is this part of the longest side. */
    FEATURES_ACROSS = 32,
};

/** Neighbours that differ by more than so many voxels, and this part of their size for rounding,
 *  are not distances to one closed surface. */
#define STEEPEST_STEP 1.25f
#define ROUNDING 0.002f
/** In voxels. Samples of a distance differ by no more than their separation, so a trilinear value f
 *  is at least max(f / sqrt(3), sqrt(f^2 - 3/4)) from the nearest zero. That is within this of f.
 */
#define MAX_EXCESS 0.45f

static const fw_param params[] = {
    [PARAM_FILE] = {"file", FW_TYPE_PATH, .help = "A volume of distances, such as `bake` writes."},
    [PARAM_VOLUME] = {"volume", FW_TYPE_VOLUME, .help = "A volume in memory, in place of a file."},
    [PARAM_VOXEL] = {"voxel", FW_TYPE_NUMBER, .min = 1e-9, .max = 1e9,
                     .help = "Metres between voxels. Default: the file's, or its values' slope."},
    [PARAM_SOLID] = {"solid", FW_TYPE_BOOLEAN, .fallback = {FW_TYPE_BOOLEAN, .number = 1},
                     .help = "Measure also to where the inside is cut off, as by the box."},
    {0},
};

typedef struct baked {
    fw_volume *volume;
    bool solid;
    /** Voxels from each side of the box to where the surface can first be. */
    double clear_below[3], clear_above[3];
} baked;

static void release_volume(void *volume) {
    fw_volume_destroy(volume);
}

/** A copy with `padding` more voxels on every side. They are infinite, with the nearest's sign. */
static fw_volume *widen(const fw_volume *volume, int padding, fw_error *error) {
    const int *size = volume->grid.size;
    fw_grid grid = volume->grid;
    for (int axis = 0; axis < 3; axis++) {
        grid.size[axis] += 2 * padding;
        grid.corner[axis] -= padding * grid.voxel;
    }
    fw_volume *wide = fw_volume_create(&grid, error);
    for (int z = 0; wide && z < grid.size[2]; z++) {
        for (int y = 0; y < grid.size[1]; y++) {
            int near_y = FW_MIN(FW_MAX(y - padding, 0), size[1] - 1);
            int near_z = FW_MIN(FW_MAX(z - padding, 0), size[2] - 1);
            const float *from = volume->values + fw_grid_index(&volume->grid, 0, near_y, near_z);
            float *row = wide->values + fw_grid_index(&grid, 0, y, z);
            for (int x = 0; x < grid.size[0]; x++) {
                row[x] = copysignf(INFINITY, from[FW_MIN(FW_MAX(x - padding, 0), size[0] - 1)]);
            }
            if (near_y == y - padding && near_z == z - padding) {
                memcpy(row + padding, from, (size_t)size[0] * sizeof *row);
            }
        }
    }
    return wide;
}

/** The caller owns the result. */
static fw_volume *open_volume(const fw_value *values, const fw_notes *notes, fw_error *error) {
    if (values[PARAM_FILE].type && !values[PARAM_VOLUME].type) {
        const fw_volume_read_params how = {
            .voxel = values[PARAM_VOXEL].type ? values[PARAM_VOXEL].number : 0,
            .notes = notes ? *notes : (fw_notes){0},
        };
        return fw_volume_read(values[PARAM_FILE].text, &how, error);
    }
    if (values[PARAM_FILE].type || !values[PARAM_VOLUME].type || values[PARAM_VOXEL].type) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "volume: give either `file`, with or without `voxel`, or `volume`");
        return NULL;
    }
    const fw_volume *given = values[PARAM_VOLUME].volume;
    if (!fw_grid_check(&given->grid, error) || !fw_volume_check_finite(given, error)) {
        fw_error_prefix(error, "volume: ");
        return NULL;
    }
    return widen(given, 0, error);
}

/** Returns whether the step is too steep. If it crosses the surface it is then made one voxel. */
static bool ease_step(float *a, float *b, float voxel) {
    float step = fabsf(*a - *b);
    bool steep = step > STEEPEST_STEP * voxel + ROUNDING * fabsf(*a);
    if (steep && (*a < 0) != (*b < 0)) {
        *a = copysignf(fminf(fabsf(*a), voxel * fabsf(*a) / step), *a);
        *b = copysignf(fminf(fabsf(*b), voxel * fabsf(*b) / step), *b);
    }
    return steep;
}

/** Where only the sign jumps, the jump's true place is anywhere between the two voxels. Taking the
 *  outer one as inside keeps interpolation right as far as that. Returns whether it did. */
static bool turn_outer(float *a, float *b, float voxel) {
    bool jumps = (*a < 0) != (*b < 0) && 2 * FW_MIN(fabsf(*a), fabsf(*b)) > STEEPEST_STEP * voxel &&
                 fabsf(*a + *b) <= STEEPEST_STEP * voxel;
    if (jumps) {
        *a = -fabsf(*a);
        *b = -fabsf(*b);
    }
    return jumps;
}

/** The sign jumps at a terrain's edge and across a mesh's hole. For a solid, this lowers the values
 *  round such places to their distance from there. */
static bool mend_jumps(baked *shape, fw_error *error) {
    const fw_grid *grid = &shape->volume->grid;
    float *values = shape->volume->values;
    float voxel = (float)grid->voxel;
    size_t stride = 1;
    bool steep = false;
    for (int axis = 0; axis < 3; axis++) {
        size_t run = stride * (size_t)grid->size[axis];
        // Whether the last pair in each line was turned, so that a turn does not run on along it.
        bool *turned = fw_alloc(stride, sizeof *turned, error);
        if (!turned) {
            return false;
        }
        for (float *start = values; start < values + fw_grid_voxel_count(grid); start += run) {
            memset(turned, 0, stride * sizeof *turned);
            for (float *a = start; a + stride < start + run;) {
                for (size_t line = 0; line < stride; line++, a++) {
                    steep |= shape->solid && ease_step(a, a + stride, voxel);
                    turned[line] =
                        !shape->solid && !turned[line] && turn_outer(a, a + stride, voxel);
                }
            }
        }
        free(turned);
        stride = run;
    }
    return !steep || fw_volume_spread(shape->volume, true, error);
}

/** Returns whether any voxel is inside. */
static bool measure_clearance(baked *shape) {
    const int *size = shape->volume->grid.size;
    int low[] = {size[0], size[1], size[2]};
    int high[] = {-1, -1, -1};
    const float *value = shape->volume->values;
    int at[3];
    for (at[2] = 0; at[2] < size[2]; at[2]++) {
        for (at[1] = 0; at[1] < size[1]; at[1]++) {
            for (at[0] = 0; at[0] < size[0]; at[0]++, value++) {
                for (int axis = 0; *value <= 0 && axis < 3; axis++) {
                    low[axis] = FW_MIN(low[axis], at[axis]);
                    high[axis] = FW_MAX(high[axis], at[axis]);
                }
            }
        }
    }
    for (int axis = 0; high[0] >= 0 && axis < 3; axis++) {
        shape->clear_below[axis] = fmax(low[axis] - 0.5, 0);
        shape->clear_above[axis] = fmax(size[axis] - high[axis] - 1.5, 0);
    }
    return high[0] >= 0;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    fw_value *values = field->values;
    baked *shape = field->data = fw_arena_alloc(&field->arena, 1, sizeof *shape, error);
    if (!shape) {
        return false;
    }
    shape->volume =
        fw_arena_own(&field->arena, open_volume(values, notes, error), release_volume, error);
    shape->solid = values[PARAM_SOLID].number != 0;
    field->top_only = !shape->solid;
    if (!shape->volume || !mend_jumps(shape, error)) {
        return false;
    }
    if (!measure_clearance(shape)) {
        fw_note(notes,
                "%s: no voxel is inside, so it has no surface; distances are negative inside",
                values[PARAM_FILE].type ? values[PARAM_FILE].text : "volume");
    }
    const fw_grid *grid = &shape->volume->grid;
    field->bounds = fw_grid_box(grid);
    field->feature_size =
        grid->voxel * fmax(1, (double)fw_grid_longest_side(grid) / FEATURES_ACROSS);
    values[PARAM_VOXEL] = (fw_value){FW_TYPE_NUMBER, .number = grid->voxel};
    return true;
}

/** Voxels to add on every side, so that values are full as far out as the band reaches. */
static int padding_for(const baked *shape, double band) {
    const fw_grid *grid = &shape->volume->grid;
    double clear = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        clear = fmin(clear, fmin(shape->clear_below[axis], shape->clear_above[axis]));
    }
    int most = FW_MIN(fw_grid_longest_side(grid) / PADDING_DIVISOR,
                      (FW_MAX_VOLUME_SIDE - fw_grid_longest_side(grid)) / 2);
    int padding = (int)fmax(0, fmin(ceil(band / grid->voxel - clear), most));
    while (padding > 0 && (grid->size[0] + 2.0 * padding) * (grid->size[1] + 2.0 * padding) *
                                  (grid->size[2] + 2.0 * padding) >
                              MAX_PADDED_VOXELS) {
        padding--;
    }
    return padding;
}

/** One row's texels. Interpolation adds to a size only where that curves upward, and by at most a
 *  quarter of the second difference, which is what a crease half-way between two samples costs. */
static void make_texels(const fw_volume *volume, int y, int z, float (*texels)[2]) {
    const fw_grid *grid = &volume->grid;
    const float *row = volume->values + fw_grid_index(grid, 0, y, z);
    const ptrdiff_t strides[] = {1, grid->size[0], (ptrdiff_t)fw_grid_layer_size(grid)};
    float per_voxel = (float)(1 / grid->voxel);
    for (int x = 0; x < grid->size[0]; x++) {
        const int at[] = {x, y, z};
        float value = row[x] * per_voxel;
        float excess = 0;
        for (int axis = 0; axis < 3; axis++) {
            ptrdiff_t step = at[axis] > 0 && at[axis] + 1 < grid->size[axis] ? strides[axis] : 0;
            float bend = (row[x - step] + row[x + step]) * per_voxel - 2 * value;
            // Within a cell of the surface, either sign may be interpolated from this voxel.
            excess += fabsf(value) < 1.75f || (bend < 0) == (value < 0) ? fabsf(bend) / 2 : 0;
        }
        texels[x][0] = value;
        texels[x][1] = FW_MIN(excess, MAX_EXCESS);
    }
}

static fw_buffer *upload_voxels(const fw_volume *volume, fw_gpu_field *target, fw_arena *scratch,
                                fw_error *error) {
    const fw_grid *grid = &volume->grid;
    size_t layer_bytes = fw_grid_layer_size(grid) * sizeof(float[2]);
    float(*layer)[2] = fw_arena_alloc(scratch, 1, layer_bytes, error);
    fw_buffer *buffer = layer ? fw_buffer_create(target->gpu, &target->arena,
                                                 layer_bytes * (size_t)grid->size[2], NULL, error)
                              : NULL;
    for (int z = 0; buffer && z < grid->size[2]; z++) {
        for (int y = 0; y < grid->size[1]; y++) {
            make_texels(volume, y, z, layer + fw_grid_index(grid, 0, y, 0));
        }
        if (!fw_buffer_write(buffer, (size_t)z * layer_bytes, layer_bytes, layer, error)) {
            return NULL;
        }
    }
    return buffer;
}

static bool upload(const fw_field *field, fw_gpu_field *target, fw_error *error) {
    const baked *shape = field->data;
    const fw_grid *grid = &shape->volume->grid;
    const fw_gpu_info *driver = fw_gpu_describe(target->gpu);
    if (fw_grid_voxel_count(grid) > driver->max_buffer_texels) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the volume has %d by %d by %d voxels, and %s allows %zu in all; bake it "
                       "with a smaller --size",
                       grid->size[0], grid->size[1], grid->size[2], driver->renderer,
                       driver->max_buffer_texels);
    }
    fw_arena scratch = {0};
    int padding = padding_for(shape, target->searched ? INFINITY : target->band);
    fw_volume *volume = shape->volume;
    if (padding > 0) {
        volume = fw_arena_own(&scratch, widen(volume, padding, error), release_volume, error);
    }
    fw_buffer *voxels = volume && (padding == 0 || fw_volume_spread(volume, false, error))
                            ? upload_voxels(volume, target, &scratch, error)
                            : NULL;
    fw_arena_clear(&scratch);
    const double *below = shape->clear_below;
    const double *above = shape->clear_above;
    const fw_binding members[] = {
        {"voxels", .buffer = voxels, .texel = FW_TEXEL_RG32F},
        {"size", .value = {grid->size[0], grid->size[1], grid->size[2]}},
        {"padding", .value = {padding}},
        {"corner", .value = {fw_gpu_field_coordinate(target, 0, grid->corner[0]),
                             fw_gpu_field_coordinate(target, 1, grid->corner[1]),
                             fw_gpu_field_coordinate(target, 2, grid->corner[2])}},
        {"voxel", .value = {grid->voxel / target->unit}},
        {"clear_below", .value = {below[0], below[1], below[2]}},
        {"clear_above", .value = {above[0], above[1], above[2]}},
        {"solid", .value = {shape->solid}},
        {0},
    };
    return voxels && fw_gpu_field_bind(target, members, error);
}

const fw_node fw_volume_node = {
    .info = {"volume", "A baked volume: distances on a grid, interpolated.", params, "data"},
    .shader = "field/volume.glsl",
    .glsl_struct = "Volume",
    .prepare = prepare,
    .upload = upload,
    .skips_space = true,
    .interpolates = true,
};
