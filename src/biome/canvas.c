#include "biome/canvas.h"

#include "base/error.h"
#include "base/parallel.h"
#include "terrain/mask.h"

#include <math.h>
#include <stdatomic.h>

fw_canvas fw_canvas_of(const fw_planting *planting, int detail) {
    const fw_heightmap *map = fw_terrain_heights(planting->biome->given.terrain);
    fw_canvas canvas = {{map->cell_x, map->cell_z}, .detail = detail};
    for (int axis = 0; axis < 2; axis++) {
        double end = (axis ? map->rows : map->columns) - 1;
        double first =
            fmin(fmax(floor(planting->region.min[axis] / canvas.cell[axis]), 0), end - 1);
        double last =
            fmin(fmax(ceil(planting->region.max[axis] / canvas.cell[axis]), first + 1), end);
        canvas.first[axis] = (int)first * detail;
        canvas.size[axis] = (int)(last - first + 1) * detail;
    }
    return canvas;
}

typedef struct reading {
    const fw_mask_reader *reader;
    const fw_canvas *canvas;
    float *values;
    atomic_bool failed;
} reading;

static void read_row(void *user, size_t row) {
    reading *work = user;
    const fw_canvas *canvas = work->canvas;
    double x[FW_MASK_BATCH];
    double z[FW_MASK_BATCH];
    for (int first = 0; first < canvas->size[0]; first += FW_MASK_BATCH) {
        int count = FW_MIN(FW_MASK_BATCH, canvas->size[0] - first);
        for (int i = 0; i < count; i++) {
            x[i] = fw_canvas_place(canvas, 0, first + i);
            z[i] = fw_canvas_place(canvas, 1, (int)row);
        }
        const fw_mask_points points = {x, z, (size_t)count,
                                       fmax(canvas->cell[0], canvas->cell[1]) / canvas->detail};
        float *values = work->values + row * (size_t)canvas->size[0] + first;
        if (!fw_mask_reader_read(work->reader, &points, values, NULL)) {
            work->failed = true;
        }
    }
}

bool fw_canvas_fill(const fw_mask_reader *reader, const fw_canvas *canvas, float *values,
                    fw_error *error) {
    reading work = {reader, canvas, NULL, false};
    work.values = values;
    fw_parallel_for((size_t)canvas->size[1], read_row, &work);
    return !work.failed || fw_fail(error, FW_ERROR_SYSTEM, "out of memory for a layer; free some");
}

bool fw_canvas_read(const fw_planting *planting, fw_mask *mask, const fw_canvas *canvas,
                    float *values, fw_error *error) {
    fw_arena arena = {0};
    const fw_mask_reader *reader = fw_planting_reader(planting, mask, &arena, error);
    bool read = reader && fw_canvas_fill(reader, canvas, values, error);
    fw_arena_clear(&arena);
    return read;
}
