/** Reading a mask at points: its parts in order, a batch at a time. */
#include "terrain/mask.h"

#include <stdlib.h>

/** Inputs and results are numbered batches of scratch memory. */
typedef struct step {
    fw_mask *mask;
    size_t inputs[FW_MAX_MASK_INPUTS];
} step;

struct fw_mask_reader {
    step *steps; /**< The last is the whole mask, which the reader owns. */
    size_t count;
};

static bool reads_its_inputs(const fw_mask *mask) {
    return mask->kind->evaluate != NULL;
}

static bool list_steps(fw_mask_reader *reader, fw_mask *mask, fw_error *error) {
    fw_mask_walk walk = {.enters = reads_its_inputs};
    if (fw_mask_walk_from(&walk, mask, error)) {
        reader->steps = fw_alloc(walk.count, sizeof *reader->steps, error);
    }
    for (; reader->steps && reader->count < walk.count; reader->count++) {
        step *next = &reader->steps[reader->count];
        next->mask = walk.masks[reader->count];
        for (size_t i = 0; reads_its_inputs(next->mask) && i < next->mask->kind->info.inputs; i++) {
            next->inputs[i] = next->mask->inputs[i]->mark - 1;
        }
    }
    fw_mask_walk_end(&walk);
    free(walk.masks);
    return reader->steps && fw_mask_retain(mask);
}

fw_mask_reader *fw_mask_reader_create(fw_mask *mask, const fw_mask_work *work, fw_error *error) {
    work = work ? work : &(const fw_mask_work){0};
    fw_mask_reader *reader = fw_alloc(1, sizeof *reader, error);
    bool ready = reader && fw_mask_check_cost(&mask, 1, error) && list_steps(reader, mask, error);
    for (size_t i = 0; ready && i < reader->count; i++) {
        ready = fw_mask_work_out(reader->steps[i].mask, work, error);
    }
    if (!ready) {
        fw_mask_reader_destroy(reader);
        return NULL;
    }
    return reader;
}

void fw_mask_reader_destroy(fw_mask_reader *reader) {
    if (reader) {
        fw_mask_destroy(reader->count ? reader->steps[reader->count - 1].mask : NULL);
        free(reader->steps);
        free(reader);
    }
}

bool fw_mask_reader_read(const fw_mask_reader *reader, const fw_mask_points *points, float *values,
                         fw_error *error) {
    size_t room = FW_MIN(points->count, FW_MASK_BATCH);
    float *results = fw_alloc(reader->count * room, sizeof *results, error);
    for (size_t first = 0; results && first < points->count; first += room) {
        fw_mask_batch batch = {.points = {points->x + first, points->z + first,
                                          FW_MIN(room, points->count - first),
                                          points->pixel_metres}};
        for (size_t i = 0; i < reader->count; i++) {
            const step *now = &reader->steps[i];
            float *result = i + 1 < reader->count ? results + i * room : values + first;
            for (size_t input = 0; input < FW_MAX_MASK_INPUTS; input++) {
                batch.inputs[input] = results + now->inputs[input] * room;
            }
            if (now->mask->grid.map) {
                fw_grid_read(&now->mask->grid, &batch.points, result);
            } else {
                now->mask->kind->evaluate(now->mask, &batch, result);
            }
        }
    }
    bool read = results != NULL;
    free(results);
    return read;
}
