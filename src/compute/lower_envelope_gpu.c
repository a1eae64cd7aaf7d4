/** Runs compute/lower_envelope.comp. The lines go to the GPU in batches, so a grid's size is
 * bounded by the host's memory alone. */
#include "compute/lower_envelope.h"

#include "gpu/pass.h"

enum {
    /** What a line may do in one dispatch. The shader has three loops, and lines that run in step
     *  can be in different ones, so three times this stays under Mesa's limit of 65,535. */
    STEPS_PER_DISPATCH = 16384,
    ENTRY_BYTES = 16,
};

typedef struct workspace {
    fw_gpu *gpu;
    float *staging;
    fw_buffer *squares, *envelopes, *progress;
} workspace;

static bool run_batch(const workspace *work, const fw_grid_lines *along, size_t count,
                      fw_error *error) {
    // Each site is pushed once and popped at most once, and each texel is written once.
    size_t most_steps = (along->length + 1) * (along->wrap ? 4 : 3);
    for (size_t done = 0; done < most_steps; done += STEPS_PER_DISPATCH) {
        const fw_binding bindings[] = {
            {"squares", .buffer = work->squares, .texel = FW_TEXEL_R32F},
            {"envelopes", .buffer = work->envelopes, .texel = FW_TEXEL_RGBA32UI},
            {"progress", .buffer = work->progress, .texel = FW_TEXEL_RGBA32UI},
            {"line_count", .value = {(double)count}},
            {"line_length", .value = {(double)along->length}},
            {"group_lines", .value = {(double)along->group}},
            {"wrap", .value = {along->wrap}},
            {"resume", .value = {done > 0}},
            {"step_budget", .value = {STEPS_PER_DISPATCH}},
            {0},
        };
        fw_gpu_pass pass = {
            .shader = "compute/lower_envelope.comp", .bindings = bindings, .invocations = {count}};
        if (!fw_gpu_run(work->gpu, &pass, error)) {
            return false;
        }
    }
    return true;
}

static bool run_batches(const workspace *work, const fw_grid_lines *along, fw_error *error) {
    for (size_t first = 0; first < along->count; first += along->batch) {
        size_t count = FW_MIN(along->batch, along->count - first);
        size_t whole_groups = (count + along->group - 1) / along->group * along->group;
        size_t bytes = whole_groups * along->length * sizeof(float);
        float *batch = fw_grid_lines_take(along, first, work->staging);
        if (!fw_buffer_write(work->squares, 0, bytes, batch, error) ||
            !run_batch(work, along, count, error) ||
            !fw_buffer_read(work->squares, 0, bytes, batch, error)) {
            return false;
        }
        fw_grid_lines_return(along, first, work->staging);
    }
    return true;
}

bool fw_lower_envelopes_on_gpu(fw_gpu *gpu, const fw_grid_lines *along, fw_error *error) {
    size_t texels = along->batch * along->length;
    fw_arena arena = {0};
    workspace work = {.gpu = gpu, .staging = fw_arena_alloc(&arena, texels, sizeof(float), error)};
    fw_buffer **buffers[] = {&work.squares, &work.envelopes, &work.progress};
    size_t sizes[] = {texels * sizeof(float), texels * ENTRY_BYTES, along->batch * ENTRY_BYTES};
    bool ready = work.staging != NULL;
    for (size_t i = 0; ready && i < FW_COUNT_OF(buffers); i++) {
        *buffers[i] = fw_buffer_create(gpu, &arena, sizes[i], NULL, error);
        ready = *buffers[i] != NULL;
    }
    bool done = ready && run_batches(&work, along, error);
    fw_arena_clear(&arena);
    return done;
}
