/** The transform is separable: one pass along each axis in turn, over every line of the grid. The
 *  lines go to the GPU in batches, so the grid's size is bounded by the host's memory alone. */
#include "compute/distance_transform.h"

#include "gpu/pass.h"

#include <string.h>

enum {
    /** Lines that cross the grid's rows are interleaved in groups of this many: a cache line. */
    GROUP_LINES = 16,
    /** What a line may do in one dispatch. The shader has three loops, and lines that run in step
     *  can be in different ones, so three times this stays under Mesa's limit of 65,535. */
    STEPS_PER_DISPATCH = 16384,
    /** A software rasteriser wants a batch that stays in its cache; a card, many lines at once. */
    SOFTWARE_BATCH_TEXELS = 1 << 18,
    CARD_BATCH_TEXELS = 1 << 23,
    ENTRY_BYTES = 16,
};

/** The lines along one axis. */
typedef struct axis {
    size_t length, stride, lines;
    size_t group; /**< Lines that are interleaved in a batch. */
    size_t batch; /**< Lines in a full batch: whole groups. */
} axis;

typedef struct workspace {
    fw_gpu *gpu;
    const fw_distance_grid *grid;
    float *staging;
    fw_buffer *squares, *envelopes, *progress;
} workspace;

static size_t side(const fw_distance_grid *grid, int index) {
    return (size_t)FW_MAX(grid->size[index], 1);
}

static axis plan_axis(const fw_gpu_info *driver, const fw_distance_grid *grid, int index) {
    axis along = {.length = side(grid, index), .stride = 1};
    for (int before = 0; before < index; before++) {
        along.stride *= side(grid, before);
    }
    along.lines = side(grid, 0) * side(grid, 1) * side(grid, 2) / along.length;
    size_t texels = grid->batch_texels ? grid->batch_texels
                    : driver->software ? SOFTWARE_BATCH_TEXELS
                                       : CARD_BATCH_TEXELS;
    size_t fitting = FW_MIN(texels, driver->max_buffer_texels) / along.length;
    along.batch = FW_MIN(FW_MAX(fitting, 1), along.lines);
    along.group = along.stride == 1 ? 1 : FW_MIN(along.batch, GROUP_LINES);
    along.batch -= along.batch % along.group;
    return along;
}

/** Copies `count` lines from the grid to the staging area, or back. */
static void stage_lines(const workspace *work, const axis *along, size_t first, size_t count,
                        bool back) {
    for (size_t i = 0; i < along->length; i++) {
        size_t slab = first / along->stride;
        size_t place = first % along->stride;
        size_t lane = 0;
        float *staged = work->staging + i * along->group;
        // A run of lines lies side by side in both, until its group or its slab of the grid ends.
        for (size_t left = count, run; left > 0; left -= run) {
            run = FW_MIN(left, FW_MIN(along->group - lane, along->stride - place));
            float *held = work->grid->squares + (slab * along->length + i) * along->stride + place;
            memcpy(back ? held : staged + lane, back ? staged + lane : held, run * sizeof(float));
            place += run;
            lane += run;
            if (place == along->stride) {
                place = 0;
                slab++;
            }
            if (lane == along->group) {
                lane = 0;
                staged += along->group * along->length;
            }
        }
    }
}

static bool run_batch(const workspace *work, const axis *along, size_t count, fw_error *error) {
    // Each site is pushed once and popped at most once, and each texel is written once.
    size_t most_steps = (along->length + 1) * (work->grid->wrap ? 4 : 3);
    for (size_t done = 0; done < most_steps; done += STEPS_PER_DISPATCH) {
        const fw_binding bindings[] = {
            {"squares", .buffer = work->squares, .texel = FW_TEXEL_R32F},
            {"envelopes", .buffer = work->envelopes, .texel = FW_TEXEL_RGBA32UI},
            {"progress", .buffer = work->progress, .texel = FW_TEXEL_RGBA32UI},
            {"line_count", .value = {(double)count}},
            {"line_length", .value = {(double)along->length}},
            {"group_lines", .value = {(double)along->group}},
            {"wrap", .value = {work->grid->wrap}},
            {"resume", .value = {done > 0}},
            {"step_budget", .value = {STEPS_PER_DISPATCH}},
            {0},
        };
        fw_gpu_pass pass = {.shader = "compute/lower_envelope.comp",
                            .bindings = bindings,
                            .invocations = {count}};
        if (!fw_gpu_run(work->gpu, &pass, error)) {
            return false;
        }
    }
    return true;
}

static bool transform_axis(const workspace *work, const axis *along, fw_error *error) {
    bool staged = along->stride > 1;
    for (size_t first = 0; along->length > 1 && first < along->lines; first += along->batch) {
        size_t count = FW_MIN(along->batch, along->lines - first);
        size_t whole_groups = (count + along->group - 1) / along->group * along->group;
        size_t bytes = whole_groups * along->length * sizeof(float);
        float *lines = staged ? work->staging : work->grid->squares + first * along->length;
        if (staged) {
            stage_lines(work, along, first, count, false);
        }
        if (!fw_buffer_write(work->squares, 0, bytes, lines, error) ||
            !run_batch(work, along, count, error) ||
            !fw_buffer_read(work->squares, 0, bytes, lines, error)) {
            return false;
        }
        if (staged) {
            stage_lines(work, along, first, count, true);
        }
    }
    return true;
}

bool fw_distance_transform(fw_gpu *gpu, const fw_distance_grid *grid, fw_error *error) {
    axis axes[3];
    size_t texels = 0;
    size_t lines = 0;
    for (int index = 0; index < 3; index++) {
        axes[index] = plan_axis(fw_gpu_describe(gpu), grid, index);
        if (axes[index].length > 1) {
            texels = FW_MAX(texels, axes[index].batch * axes[index].length);
            lines = FW_MAX(lines, axes[index].batch);
        }
    }
    fw_arena arena = {0};
    workspace work = {.gpu = gpu, .grid = grid};
    bool done = (work.staging = fw_arena_alloc(&arena, texels, sizeof(float), error)) &&
                (work.squares = fw_buffer_create(gpu, &arena, texels * sizeof(float), NULL, error)) &&
                (work.envelopes = fw_buffer_create(gpu, &arena, texels * ENTRY_BYTES, NULL, error)) &&
                (work.progress = fw_buffer_create(gpu, &arena, lines * ENTRY_BYTES, NULL, error));
    for (int index = 0; done && index < 3; index++) {
        done = transform_axis(&work, &axes[index], error);
    }
    fw_arena_clear(&arena);
    return done;
}
