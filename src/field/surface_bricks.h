/** The field's values near its surface, in bricks of 4 x 4 x 4 points. A brick also owns the cell
 *  and the three edges that start at each of its points. */
#ifndef FW_FIELD_SURFACE_BRICKS_H
#define FW_FIELD_SURFACE_BRICKS_H

#include "field/surface_sampler.h"

enum {
    FW_SURFACE_BRICK_SIDE = 4,
    FW_SURFACE_BRICK_POINTS = 64,
};

/** In a mask, the point (x, y, z) of a brick is bit x + 4 y + 16 z. */
typedef struct fw_surface_brick {
    int corner[3];
    bool visited; /**< Its cells have been looked at, and all below is set. */
    uint32_t first_edge;
    uint32_t ahead[8]; /**< Itself, and the bricks that hold its cells' far corners. */
    uint64_t inside;
    uint64_t crossed[3]; /**< The edges along each axis whose ends differ in sign. */
    uint64_t cells;      /**< The cells that the surface passes through. */
    float values[FW_SURFACE_BRICK_POINTS];
} fw_surface_brick;

/** Zero is empty. */
typedef struct fw_bricks {
    fw_surface_brick *items;
    size_t count, capacity;
    uint32_t *slots; /**< A hash table of indices, plus one. */
    size_t slot_count;
    size_t edge_count; /**< Crossed edges are numbered by brick, then axis, then point. */
} fw_bricks;

/** Finds every cell that the surface passes through. */
bool fw_bricks_find(fw_bricks *bricks, fw_sampler *sampler, fw_error *error);
void fw_bricks_clear(fw_bricks *bricks);

/** The grid point that is `bit` of a brick. */
static inline void fw_brick_point(const fw_surface_brick *brick, int bit, int point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = brick->corner[axis] + (bit >> 2 * axis & 3);
    }
}

/** Moves `*bit` to a corner of its cell, numbered x + 2 y + 4 z. Returns the brick that has it. */
static inline const fw_surface_brick *
fw_brick_step(const fw_bricks *bricks, const fw_surface_brick *brick, int corner, int *bit) {
    int x = (*bit & 3) + (corner & 1);
    int y = (*bit >> 2 & 3) + (corner >> 1 & 1);
    int z = (*bit >> 4) + (corner >> 2);
    *bit = (x & 3) | (y & 3) << 2 | (z & 3) << 4;
    return &bricks->items[brick->ahead[x >> 2 | y >> 2 << 1 | z >> 2 << 2]];
}

static inline float fw_brick_value(const fw_bricks *bricks, const fw_surface_brick *brick, int bit,
                                   int corner) {
    const fw_surface_brick *holder = fw_brick_step(bricks, brick, corner, &bit);
    return holder->values[bit];
}

/** The number of a crossed edge. */
static inline uint32_t fw_brick_edge(const fw_surface_brick *brick, int axis, int bit) {
    int before = __builtin_popcountll(brick->crossed[axis] & ((UINT64_C(1) << bit) - 1));
    for (int earlier = 0; earlier < axis; earlier++) {
        before += __builtin_popcountll(brick->crossed[earlier]);
    }
    return brick->first_edge + (uint32_t)before;
}

#endif
