#include "field/query_order.h"

#include <float.h>
#include <stdlib.h>

enum {
    AXIS_BITS = 10,
    AXIS_CELLS = 1 << AXIS_BITS,
    ROW_BITS = 32,
};

/** Puts two zeros after each of ten bits. */
static uint64_t spread(uint64_t bits) {
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

/** One stable pass of a radix sort. */
static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift) {
    size_t starts[AXIS_CELLS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i] >> shift) % AXIS_CELLS + 1]++;
    }
    for (size_t digit = 1; digit < AXIS_CELLS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i] >> shift) % AXIS_CELLS]++] = from[i];
    }
}

uint32_t *fw_query_order(const double *const points[3], size_t rows, fw_box box, fw_arena *arena,
                         fw_error *error) {
    uint32_t *order = fw_arena_alloc(arena, rows, sizeof *order, error);
    uint64_t *entries = order ? fw_alloc(rows, 2 * sizeof *entries, error) : NULL;
    if (!entries) {
        return NULL;
    }
    double side = FLT_MIN;
    for (int axis = 0; axis < 3; axis++) {
        side = FW_MAX(side, box.max[axis] - box.min[axis]);
    }
    double cells_per_metre = AXIS_CELLS / side;
    for (size_t row = 0; row < rows; row++) {
        entries[row] = row;
        // A cube round the box, since points lie above a flat field and not in it.
        for (int axis = 0; axis < 3; axis++) {
            double from_centre = points[axis][row] - (box.min[axis] + box.max[axis]) / 2;
            double cell = from_centre * cells_per_metre + AXIS_CELLS / 2.0;
            cell = FW_MIN(FW_MAX(cell, 0), AXIS_CELLS - 1);
            entries[row] |= spread((uint32_t)cell) << (ROW_BITS + axis);
        }
    }
    uint64_t *sorted = entries + rows;
    sort_by_digit(entries, sorted, rows, ROW_BITS);
    sort_by_digit(sorted, entries, rows, ROW_BITS + AXIS_BITS);
    sort_by_digit(entries, sorted, rows, ROW_BITS + 2 * AXIS_BITS);
    for (size_t i = 0; i < rows; i++) {
        order[i] = (uint32_t)sorted[i];
    }
    free(entries);
    return order;
}
