#include "compute/grid_lines.h"

#include "base/memory.h"

#include <string.h>

enum {
    /** Lines that cross the grid's rows are turned in squares of this side: a cache line. */
    TILE = 16
};

typedef float four __attribute__((vector_size(16), aligned(4), may_alias));

static size_t side(const fw_distance_grid *grid, int axis) {
    return (size_t)FW_MAX(grid->size[axis], 1);
}

fw_grid_lines fw_grid_lines_along(const fw_distance_grid *grid, int axis, size_t batch_texels) {
    fw_grid_lines along = {
        .squares = grid->squares, .wrap = grid->wrap, .length = side(grid, axis), .stride = 1};
    for (int before = 0; before < axis; before++) {
        along.stride *= side(grid, before);
    }
    along.count = side(grid, 0) * side(grid, 1) * side(grid, 2) / along.length;
    along.batch = FW_MAX(FW_MIN(batch_texels / along.length, along.count), 1);
    along.batch -= along.batch > TILE ? along.batch % TILE : 0;
    return along;
}

/** Rows whose pitch is a power of two evict each other from the cache, so each is read whole and
 *  written whole. */
static void turn_tile(float *to, size_t to_pitch, const float *from, size_t from_pitch) {
    four tile[TILE][TILE / 4];
    for (size_t row = 0; row < TILE; row++) {
        memcpy(tile[row], from + row * from_pitch, sizeof tile[row]);
    }
    for (size_t x = 0; x < TILE / 4; x++) {
        for (size_t y = 0; y < TILE; y += 4) {
            four a = __builtin_shufflevector(tile[y][x], tile[y + 1][x], 0, 4, 1, 5);
            four b = __builtin_shufflevector(tile[y][x], tile[y + 1][x], 2, 6, 3, 7);
            four c = __builtin_shufflevector(tile[y + 2][x], tile[y + 3][x], 0, 4, 1, 5);
            four d = __builtin_shufflevector(tile[y + 2][x], tile[y + 3][x], 2, 6, 3, 7);
            float *corner = to + 4 * x * to_pitch + y;
            *(four *)corner = __builtin_shufflevector(a, c, 0, 1, 4, 5);
            *(four *)(corner + to_pitch) = __builtin_shufflevector(a, c, 2, 3, 6, 7);
            *(four *)(corner + 2 * to_pitch) = __builtin_shufflevector(b, d, 0, 1, 4, 5);
            *(four *)(corner + 3 * to_pitch) = __builtin_shufflevector(b, d, 2, 3, 6, 7);
        }
    }
}

/** The columns of `from` become the rows of `to`. */
static void turn(float *to, size_t to_pitch, const float *from, size_t from_pitch, size_t columns,
                 size_t rows) {
    if (columns == TILE && rows == TILE) {
        turn_tile(to, to_pitch, from, from_pitch);
        return;
    }
    for (size_t column = 0; column < columns; column++) {
        for (size_t row = 0; row < rows; row++) {
            to[column * to_pitch + row] = from[row * from_pitch + column];
        }
    }
}

static void copy_batch(const fw_grid_lines *along, size_t first, float *staging, bool back) {
    size_t length = along->length;
    size_t stride = along->stride;
    size_t end = FW_MIN(first + along->batch, along->count);
    for (size_t i = 0; i < length; i += TILE) {
        size_t texels = FW_MIN(TILE, length - i);
        // Lines lie side by side in the grid until their slab of it ends.
        for (size_t line = first, lines; line < end; line += lines) {
            lines = FW_MIN(FW_MIN(TILE, end - line), stride - line % stride);
            float *held = along->squares + (line / stride * length + i) * stride + line % stride;
            float *staged = staging + (line - first) * length + i;
            if (back) {
                turn(held, stride, staged, length, texels, lines);
            } else {
                turn(staged, length, held, stride, lines, texels);
            }
        }
    }
}

float *fw_grid_lines_take(const fw_grid_lines *along, size_t first, float *staging) {
    if (along->stride == 1) {
        return along->squares + first * along->length;
    }
    copy_batch(along, first, staging, false);
    return staging;
}

void fw_grid_lines_return(const fw_grid_lines *along, size_t first, float *staging) {
    if (along->stride > 1) {
        copy_batch(along, first, staging, true);
    }
}
