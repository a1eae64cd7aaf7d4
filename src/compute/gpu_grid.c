#include "compute/gpu_grid.h"

#include "gpu/pass.h"

enum {
    /** From one level to the next. More means fewer passes, and more sites tried in each. */
    REFINEMENT = 8,
    /** Three buffers of this many floats leave room on a small card, and a pass stays short. */
    MAX_TEXELS = 1 << 26,
    BAND_ROWS = 32, /**< As in compute/column_bands.glsl. */
};

size_t fw_gpu_grid_limit(const fw_gpu *gpu) {
    return FW_MIN(fw_gpu_describe(gpu)->max_storage_bytes / sizeof(float), MAX_TEXELS);
}

bool fw_gpu_grid_create(fw_gpu_grid *grid, fw_gpu *gpu, size_t texels, fw_arena *arena,
                        fw_error *error) {
    *grid = (fw_gpu_grid){.gpu = gpu};
    fw_buffer **buffers[] = {&grid->squares, &grid->spare, &grid->owners[0], &grid->owners[1]};
    for (size_t i = 0; i < FW_COUNT_OF(buffers); i++) {
        *buffers[i] = fw_buffer_create(gpu, arena, i < 2 ? texels * sizeof(float) : 0, NULL, error);
        if (!*buffers[i]) {
            return false;
        }
    }
    return true;
}

/** Every `spacing`th texel of a line, and its last. */
static size_t texels_on_level(const fw_gpu_lines *lines, size_t spacing) {
    return (lines->length - 1 + spacing - 1) / spacing + 1;
}

static bool run_levels(fw_gpu_grid *grid, const fw_gpu_lines *lines, bool to_edge,
                       fw_error *error) {
    size_t spacing = 1;
    while (spacing * REFINEMENT < lines->length) {
        spacing *= REFINEMENT;
    }
    for (size_t level = 0, coarse_count = 0; spacing > 0; level++, spacing /= REFINEMENT) {
        size_t count = texels_on_level(lines, spacing);
        size_t total = count * lines->count;
        fw_buffer *found = spacing > 1 ? grid->owners[level % 2] : grid->spare;
        const fw_binding bindings[] = {
            {"Squares", .buffer = grid->squares},
            {"CoarseOwners", .buffer = grid->owners[(level + 1) % 2]},
            {"Found", .buffer = found},
            {"line_length", .value = {(double)lines->length}},
            {"stride", .value = {(double)lines->stride}},
            {"total", .value = {(double)total}},
            {"spacing", .value = {(double)spacing}},
            {"count", .value = {(double)count}},
            {"coarse_spacing", .value = {(double)(spacing * REFINEMENT)}},
            {"coarse_count", .value = {(double)coarse_count}},
            {"to_edge", .value = {to_edge}},
            {0},
        };
        const fw_gpu_pass pass = {.shader = "compute/lower_envelope.comp",
                                  .prelude =
                                      lines->wrap ? "#define WRAP true\n" : "#define WRAP false\n",
                                  .bindings = bindings,
                                  .invocations = {total}};
        if (!fw_buffer_reserve(found, total * sizeof(int32_t), error) ||
            !fw_gpu_run(grid->gpu, &pass, error)) {
            return false;
        }
        coarse_count = count;
    }
    fw_buffer *result = grid->spare;
    grid->spare = grid->squares;
    grid->squares = result;
    return true;
}

bool fw_gpu_grid_transform(fw_gpu_grid *grid, const fw_gpu_lines *lines, fw_error *error) {
    return lines->length <= 1 || run_levels(grid, lines, false, error);
}

bool fw_gpu_grid_measure_mask(fw_gpu_grid *grid, fw_buffer *inside, const int size[2], bool wrap,
                              fw_error *error) {
    int bands = (size[1] + BAND_ROWS - 1) / BAND_ROWS;
    const fw_binding bindings[] = {
        {"Inside", .buffer = inside},
        {"Edges", .buffer = grid->spare},
        {"Squares", .buffer = grid->squares},
        {"width", .value = {size[0]}},
        {"height", .value = {size[1]}},
        {"bands", .value = {bands}},
        {"wrap", .value = {wrap}},
        {0},
    };
    const fw_gpu_pass edges = {.shader = "compute/column_edges.comp",
                               .bindings = bindings,
                               .invocations = {(size_t)size[0] * (size_t)bands}};
    fw_gpu_pass squares = edges;
    squares.shader = "compute/column_squares.comp";
    const fw_gpu_lines rows = {(size_t)size[1], (size_t)size[0], 1, wrap};
    return fw_gpu_run(grid->gpu, &edges, error) && fw_gpu_run(grid->gpu, &squares, error) &&
           run_levels(grid, &rows, true, error);
}
