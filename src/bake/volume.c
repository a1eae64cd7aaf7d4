/** The volume bake: slab by slab, from the field's own values or from triangles. */
#include "data/volume.h"
#include "bake/thin_parts.h"
#include "bake/volume_parts.h"
#include "bake/volume_surface.h"
#include "base/error.h"
#include "compute/brick.h"
#include "compute/triangle_volume.h"
#include "data/mesh_measure.h"
#include "field/query_probe.h"

enum {
    /** A slab has about this many voxels, and at least one layer of bricks. */
    SLAB_VOXELS = 1 << 19,
    BATCH_VOXELS = FW_THIN_PARTS_BATCH,
};

/** In sizes of the field. Further off, a squared distance may pass what a float holds. */
#define MAX_REACH 1e12
/** Below this part of a mesh's size, a voxel is too few steps of a float for its tenths to hold. */
#define FINEST_VOXEL 2e-6

/** Of the whole bake's time, roughly. */
#define EXTRACTION_SHARE 0.3

/** Asks the GPU for the field's own values. */
typedef struct sampler {
    fw_probe *probe;
    fw_spot *spots, **list;
} sampler;

static bool create_sampler(fw_gpu *gpu, const fw_field *field, fw_stats *stats, fw_arena *arena,
                           sampler *samples, fw_error *error) {
    samples->spots = fw_arena_alloc(arena, BATCH_VOXELS, sizeof(fw_spot), error);
    samples->list = fw_arena_alloc(arena, BATCH_VOXELS, sizeof(fw_spot *), error);
    if (!samples->spots || !samples->list) {
        return false;
    }
    for (size_t i = 0; i < BATCH_VOXELS; i++) {
        samples->list[i] = &samples->spots[i];
    }
    const fw_probe_params how = {.capacity = BATCH_VOXELS, .stats = stats};
    samples->probe = fw_probe_create(gpu, arena, field, &how, error);
    return samples->probe != NULL;
}

static bool sample_slab(const sampler *samples, const fw_triangle_slab *slab, fw_error *error) {
    const fw_grid *grid = slab->grid;
    size_t columns = (size_t)grid->size[0];
    size_t rows = (size_t)grid->size[1];
    // A value is zero where two solids touch, so a sign is taken from just beside the centre.
    const double within[3] = {slab->tree ? 0.503 : 0.5, slab->tree ? 0.505 : 0.5,
                              slab->tree ? 0.507 : 0.5};
    size_t voxels = columns * rows * (size_t)slab->layers;
    for (size_t first = 0; first < voxels; first += BATCH_VOXELS) {
        size_t count = FW_MIN(BATCH_VOXELS, voxels - first);
        for (size_t i = 0; i < count; i++) {
            size_t row = (first + i) / columns;
            const size_t index[3] = {(first + i) % columns, row % rows,
                                     row / rows + (size_t)slab->first_z};
            for (int axis = 0; axis < 3; axis++) {
                samples->spots[i].position[axis] =
                    grid->corner[axis] + ((double)index[axis] + within[axis]) * grid->voxel;
            }
        }
        if (!fw_probe_search(samples->probe, (fw_spots){samples->list, count}, error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            slab->values[first + i] = (float)samples->spots[i].value;
        }
    }
    return true;
}

static bool check_grid(const fw_field *field, const fw_grid *grid, fw_error *error) {
    fw_box subject = fw_field_subject(field);
    double reach = MAX_REACH * fmax(fw_box_longest_side(&subject), fw_field_feature_size(field));
    for (int axis = 0; axis < 3; axis++) {
        if (grid->size[axis] < 1 || grid->size[axis] > FW_MAX_VOLUME_SIDE || !(grid->voxel > 0)) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "a side has %d voxels of %g m; give from 1 to %d, of a positive size",
                           grid->size[axis], grid->voxel, FW_MAX_VOLUME_SIDE);
        }
        double furthest =
            fabs(grid->corner[axis] - subject.min[axis]) + grid->size[axis] * grid->voxel;
        if (!(furthest <= reach)) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "the bounds reach %g m from the field, past the limit of %g; give "
                           "nearer ones",
                           furthest, reach);
        }
    }
    return true;
}

/** Turns the progress of one or more extractions into that of the bake. */
typedef struct opening {
    const fw_progress *whole;
    double reached;
} opening;

static bool advance_opening(void *user, double fraction, fw_error *error) {
    opening *stage = user;
    stage->reached = fmax(stage->reached, EXTRACTION_SHARE * fraction);
    return fw_progress_report(stage->whole, stage->reached, error);
}

/** Sets what the slabs are measured to, and gives `samples` a probe if they need values too. */
static bool choose_sources(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                           fw_arena *arena, fw_triangle_slab *slab, sampler *samples,
                           fw_error *error) {
    fw_volume_surface surface;
    if (!fw_volume_surface_find(gpu, field, params, arena, &surface, error)) {
        return false;
    }
    if ((surface.extracted || !surface.encloses) &&
        !create_sampler(gpu, field, params->stats, arena, samples, error)) {
        return false;
    }
    const fw_triangle_tree *points = NULL;
    const fw_thin_parts_params how = {samples->probe, &params->grid, surface.tree, params->stats};
    if (surface.extracted && !fw_thin_parts_find(&how, arena, &points, error)) {
        return false;
    }
    slab->tree = surface.tree ? surface.tree : points;
    slab->skin = surface.skin;
    slab->more = surface.tree ? points : NULL;
    slab->keep_signs = !surface.encloses;
    if (surface.extracted && !slab->tree) {
        fw_note(&params->notes, "no surface was found, so the values are the field's own");
    }
    if (slab->tree && params->grid.voxel < FINEST_VOXEL * slab->tree->unit) {
        fw_note(&params->notes,
                "the voxels are so small beside the surface that distances are good only to %.2g m",
                0.1 * FINEST_VOXEL * slab->tree->unit);
    }
    return true;
}

int fw_volume_slab_layers(const fw_grid *grid) {
    size_t layer = fw_grid_layer_size(grid);
    int layers = (int)(SLAB_VOXELS / FW_BRICK_SIDE / layer + 1) * FW_BRICK_SIDE;
    return FW_MIN(layers, grid->size[2]);
}

static bool bake(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                 fw_slab_sink sink, fw_arena *arena, fw_error *error) {
    const fw_grid *grid = &params->grid;
    opening stage = {.whole = &params->progress};
    fw_volume_params early = *params;
    early.progress = (fw_progress){advance_opening, &stage};
    fw_triangle_slab slab = {.grid = grid};
    sampler samples = {0};
    if (!check_grid(field, grid, error) || !fw_progress_report(&params->progress, 0, error) ||
        !choose_sources(gpu, field, &early, arena, &slab, &samples, error)) {
        return false;
    }
    size_t layer = fw_grid_layer_size(grid);
    int layers = fw_volume_slab_layers(grid);
    slab.values = fw_arena_alloc(arena, layer * (size_t)layers, sizeof(float), error);
    for (; slab.values && slab.first_z < grid->size[2]; slab.first_z += layers) {
        if (params->choice.wants && !params->choice.wants(params->choice.user, slab.first_z)) {
            continue;
        }
        slab.layers = FW_MIN(layers, grid->size[2] - slab.first_z);
        if (slab.keep_signs && !sample_slab(&samples, &slab, error)) {
            return false;
        }
        if (slab.tree) {
            fw_seconds start = fw_seconds_now();
            fw_triangle_slab_fill(&slab);
            fw_stats_add_stage(params->stats, "distances", start);
        }
        fw_stats_add_count(params->stats, "voxels", (double)layer * slab.layers);
        double left = 1 - (double)(slab.first_z + slab.layers) / grid->size[2];
        if (!sink.take(sink.user, slab.first_z, slab.layers, slab.values, error) ||
            !fw_progress_report(&params->progress, 1 - left * (1 - stage.reached), error)) {
            return false;
        }
    }
    return slab.values != NULL;
}

bool fw_bake_volume(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                    fw_slab_sink sink, fw_error *error) {
    fw_volume_params settled = params ? *params : (fw_volume_params){0};
    bool has_grid = settled.grid.voxel != 0 || settled.grid.size[0] != 0;
    fw_arena arena = {0};
    bool baked = (has_grid || fw_bake_grid(field, 0, NULL, &settled.grid, error)) &&
                 bake(gpu, field, &settled, sink, &arena, error);
    fw_arena_clear(&arena);
    return baked;
}
