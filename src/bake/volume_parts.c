#include "bake/volume_parts.h"

#include "base/error.h"
#include "data/volume.h"

#include <stdlib.h>

typedef struct slab_parts {
    fw_ledger *ledger;
    size_t layer_bytes;
    int layers;
    bool *due;
} slab_parts;

static bool plan_volume(fw_ledger *ledger, const fw_grid *grid, const fw_volume_write_params *file,
                        int layers, fw_error *error) {
    const int *size = grid->size;
    const double *corner = grid->corner;
    fw_text layout = {0};
    fw_record_put_numbers(&layout, "size", (const double[]){size[0], size[1], size[2], layers}, 4);
    fw_record_put_numbers(&layout, "place",
                          (const double[]){corner[0], corner[1], corner[2], grid->voxel}, 4);
    fw_record_put_numbers(&layout, "file", (const double[]){file->target, file->half, file->raw},
                          3);
    fw_record_put_numbers(&layout, "range", &file->range, 1);
    const fw_plan plan = {"volume", "####.part", .inside = true,
                          .count = (size_t)((size[2] + layers - 1) / layers)};
    return fw_ledger_plan(ledger, &plan, &layout, NULL, error);
}

static bool is_due(void *user, int first_z) {
    const slab_parts *parts = user;
    return parts->due[first_z / parts->layers];
}

static bool write_slab(void *user, int first_z, int layers, const float *values, fw_error *error) {
    const slab_parts *parts = user;
    char path[PATH_MAX];
    if (!fw_ledger_path(parts->ledger, (size_t)(first_z / parts->layers), path, error)) {
        return false;
    }
    fw_ledger_begin(parts->ledger, path, NULL);
    return fw_ledger_write(parts->ledger,
                           &(fw_byte_run){values, parts->layer_bytes * (size_t)layers}, 1, error);
}

static bool bake_due_slabs(fw_gpu *gpu, const fw_field *field, fw_volume_params params,
                           slab_parts *parts, fw_error *error) {
    bool any = false;
    for (size_t i = 0; i < parts->ledger->plan.count; i++) {
        char path[PATH_MAX];
        if (!fw_ledger_path(parts->ledger, i, path, error)) {
            return false;
        }
        parts->due[i] =
            fw_ledger_owns(parts->ledger, i) && !fw_ledger_begin(parts->ledger, path, NULL);
        any |= parts->due[i];
    }
    params.choice = (fw_slab_choice){is_due, parts};
    return !any || fw_bake_volume(gpu, field, &params, (fw_slab_sink){write_slab, parts}, error);
}

bool fw_bake_volume_parts(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                          const fw_volume_write_params *file, fw_ledger *ledger, fw_error *error) {
    fw_volume_params settled = params ? *params : (fw_volume_params){0};
    const fw_volume_write_params written = file ? *file : (fw_volume_write_params){0};
    const fw_grid *grid = &settled.grid;
    const char *path = ledger->params.output;
    if (grid->voxel == 0 && grid->size[0] == 0 &&
        !fw_bake_grid(field, 0, NULL, &settled.grid, error)) {
        return false;
    }
    // What the join would refuse is refused now.
    fw_volume_writer *trial = fw_volume_writer_create(path, grid, &written, error);
    if (!trial) {
        return false;
    }
    fw_volume_writer_destroy(trial);
    slab_parts parts = {ledger, fw_grid_layer_size(grid) * sizeof(float),
                        .layers = fw_volume_slab_layers(grid)};
    bool done = plan_volume(ledger, grid, &written, parts.layers, error) &&
                (parts.due = fw_alloc(ledger->plan.count, sizeof(bool), error)) &&
                bake_due_slabs(gpu, field, settled, &parts, error) &&
                (ledger->params.shards || fw_volume_join(ledger, path, &settled.progress, error));
    free(parts.due);
    if (done) {
        fw_ledger_finish(ledger);
    }
    return done;
}

bool fw_volume_join(const fw_ledger *ledger, const char *path, const fw_progress *progress,
                    fw_error *error) {
    int size[4];
    int flags[3];
    double place[4];
    double range;
    if (!fw_record_integers(&ledger->record, "size", 1, FW_MAX_VOLUME_SIDE, size, 4) ||
        !fw_record_numbers(&ledger->record, "place", place, 4) ||
        !fw_record_integers(&ledger->record, "file", 0, FW_TARGET_COUNT - 1, flags, 3) ||
        !fw_record_numbers(&ledger->record, "range", &range, 1)) {
        return fw_ledger_fail_plan(ledger, error);
    }
    const fw_grid grid = {{size[0], size[1], size[2]}, {place[0], place[1], place[2]}, place[3]};
    const fw_volume_write_params file = {
        .target = (fw_target)flags[0], .half = flags[1], .raw = flags[2], .range = range};
    size_t bytes = fw_grid_layer_size(&grid) * sizeof(float);
    fw_volume_writer *writer = fw_volume_writer_create(path, &grid, &file, error);
    float *layer = writer ? fw_alloc(bytes, 1, error) : NULL;
    fw_slab_sink sink = fw_volume_writer_sink(writer);
    bool going = layer != NULL;
    for (int z = 0; going && z < size[2]; z++) {
        going = fw_ledger_read(ledger, (size_t)(z / size[3]), (size_t)(z % size[3]) * bytes, layer,
                               bytes, error) &&
                sink.take(sink.user, z, 1, layer, error) &&
                fw_progress_report(progress, (z + 1.0) / size[2], error);
    }
    going = going && fw_volume_writer_finish(writer, error);
    fw_volume_writer_destroy(writer);
    free(layer);
    return going;
}
