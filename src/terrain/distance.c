/** The signed distance to a mask's edge. */
#include "terrain/shapes.h"

#include "compute/edge_distance.h"

#include <float.h>
#include <math.h>

enum {
    REACH,
    THRESHOLD,
    DETAIL
};

static const fw_param params[] = {
    [REACH] = {"reach", FW_TYPE_NUMBER, .max = FW_MAX_MASK_LENGTH, .above_min = true,
               .help = "The greatest size that it gives. Default: the terrain's diagonal."},
    [THRESHOLD] = {"threshold",
                   FW_TYPE_NUMBER,
                   {FW_TYPE_NUMBER, .number = 0.5},
                   -FLT_MAX,
                   FLT_MAX,
                   .help = "Above this is inside."},
    [DETAIL] = FW_DETAIL_PARAM,
    {0},
};

/** The transform needs square cells. Their side is the lesser of the grid's two, within reason. */
static fw_heightmap *create_square_grid(const fw_mask *mask, fw_error *error) {
    const double most_stretch = 4;
    fw_heightmap *oblong = fw_grid_create(fw_terrain_heights(mask->terrain),
                                          fw_mask_detail(&mask->values[DETAIL]), error);
    if (!oblong || oblong->cell_x == oblong->cell_z) {
        return oblong;
    }
    double cell = fmax(fmin(oblong->cell_x, oblong->cell_z),
                       fmax(oblong->cell_x, oblong->cell_z) / most_stretch);
    int columns = (int)ceil((oblong->columns - 1) * (oblong->cell_x / cell)) + 1;
    int rows = (int)ceil((oblong->rows - 1) * (oblong->cell_z / cell)) + 1;
    fw_heightmap_destroy(oblong);
    fw_heightmap *square = fw_heightmap_create(columns, rows, error);
    if (square) {
        square->cell_x = square->cell_z = cell;
    }
    return square;
}

static bool compute(const fw_mask *mask, const fw_mask_work *work, fw_mask_grid *grid,
                    fw_error *error) {
    fw_heightmap *map = grid->map = create_square_grid(mask, error);
    fw_gpu *gpu;
    if (!map || !fw_mask_fill(mask->inputs[0], work, map, error) ||
        !fw_mask_choose_gpu(work, 0, &gpu, error)) {
        return false;
    }
    fw_seconds began = fw_seconds_now();
    const fw_image image = {map->columns, map->rows, 1, map->heights};
    const fw_mask_rule rule = {(float)mask->values[THRESHOLD].number, .greys = FW_GREYS_DISTANCES};
    const fw_edge_distance_params how = {
        work->engine == FW_MASK_SHADERS ? FW_DISTANCE_SHADER : FW_DISTANCE_FASTEST, work->progress};
    fw_arena arena = {0};
    fw_contour contour;
    fw_image *texels = fw_contour_find(&contour, &image, rule, 0, &arena, error)
                           ? fw_edge_distance(gpu, &contour, &how, error)
                           : NULL;
    fw_arena_clear(&arena);
    double reach = mask->values[REACH].number;
    for (size_t i = 0; texels && i < fw_grid_samples(map); i++) {
        double metres = texels->pixels[i] * map->cell_x;
        map->heights[i] = (float)FW_MAX(FW_MIN(metres, reach), -reach);
    }
    bool done = texels != NULL;
    fw_image_destroy(texels);
    fw_stats_add_stage(work->stats, "distance", began);
    return done;
}

static void measure_to_shapes(const fw_mask *mask, const fw_mask_batch *batch, float *values) {
    fw_shapes_measure(mask->data, &batch->points, mask->values[REACH].number, values);
}

#define HELP "Metres to its edge, negative inside. To lines, areas and points it is exact."

/** It reads the shapes themselves, so that a road that is thinner than a cell is not lost. */
static const fw_mask_kind exact_kind = {{"distance", HELP, params, .unit = "m"},
                                        .evaluate = measure_to_shapes};

static bool prepare(fw_mask *mask, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    const fw_heightmap *map = fw_terrain_heights(mask->terrain);
    if (!mask->values[REACH].type) {
        mask->values[REACH].number = hypot(map->columns * map->cell_x, map->rows * map->cell_z);
    }
    double threshold = mask->values[THRESHOLD].number;
    mask->data = threshold >= 0 && threshold < 1 ? fw_shapes_of(mask->inputs[0]) : NULL;
    mask->kind = mask->data ? &exact_kind : mask->kind;
    return true;
}

const fw_mask_kind fw_distance_masks[] = {
    {{"distance", HELP, params, 1, .unit = "m"}, prepare, .compute = compute},
    {.info = {0}},
};
