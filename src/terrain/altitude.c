/** Masks that are a grid from the start. */
#include "terrain/mask.h"

#include "base/error.h"

#include <math.h>

static const fw_param params[] = {
    {"relative",
     FW_TYPE_BOOLEAN,
     {FW_TYPE_BOOLEAN, .number = 0},
     .help = "Give 0 at the lowest point and 1 at the highest."},
    {0},
};

static bool prepare(fw_mask *mask, const fw_notes *notes, fw_error *error) {
    (void)notes;
    if (mask->values[0].number == 0) {
        mask->grid.map = fw_heightmap_retain(fw_terrain_heights(mask->terrain));
        return true;
    }
    float *ends = mask->data = fw_arena_alloc(&mask->arena, 2, sizeof *ends, error);
    return ends && (fw_heightmap_range(fw_terrain_heights(mask->terrain), ends, ends + 1) ||
                    fw_fail(error, FW_ERROR_INPUT, "the terrain has no data; give one that has"));
}

static void evaluate(const fw_mask *mask, const fw_mask_batch *batch, float *values) {
    const float *ends = mask->data;
    float range = ends[1] > ends[0] ? ends[1] - ends[0] : 1;
    fw_grid_read(&(fw_mask_grid){.map = fw_terrain_heights(mask->terrain)}, &batch->points, values);
    for (size_t i = 0; i < batch->points.count; i++) {
        values[i] = (values[i] - ends[0]) / range;
    }
}

const fw_mask_kind fw_altitude_masks[] = {
    {{"altitude", "The height, in metres.", params, .unit = "m"}, prepare, .evaluate = evaluate},
    {.info = {0}},
};

fw_mask *fw_mask_of_grid(fw_terrain *terrain, fw_heightmap *values, fw_error *error) {
    static const fw_mask_kind kind = {.info = {"grid", "Values in memory.", params + 1}};
    if (!(values->cell_x > 0 && values->cell_z > 0 && isfinite(values->cell_x * values->cell_z))) {
        fw_error_set(error, FW_ERROR_USAGE, "the grid's cells are %g by %g m; give them a size",
                     values->cell_x, values->cell_z);
        return NULL;
    }
    fw_mask *mask = fw_mask_make(&kind, terrain, NULL, NULL, NULL, error);
    if (mask) {
        mask->grid.map = fw_heightmap_retain(values);
    }
    return mask;
}
