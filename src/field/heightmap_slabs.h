/** A heightmap's hierarchy of tilted slabs in host memory, arranged for a CPU's vectors. A node of
 *  level 0 is a block of 2 by 2 quads, and one of each higher level is 4 by 4 of the level below.
 */
#ifndef FW_FIELD_HEIGHTMAP_SLABS_H
#define FW_FIELD_HEIGHTMAP_SLABS_H

#include "base/memory.h"
#include "base/vector.h"
#include "fieldwork/field.h"

enum {
    FW_SLAB_FAN = 4,
    FW_MAX_SLAB_LEVELS = 8, /**< Enough for the longest side that a terrain may have. */
};

/** A node's triangles lie within `thickness`, measured vertically, of a plane. Rows and columns of
 *  nodes with no triangles follow the last, so that any 4 by 4 that start on the map can be read.
 */
typedef struct fw_slab_level {
    float *height;          /**< In metres, at the node's centre. NaN if it has no samples. */
    float *rise_x, *rise_z; /**< In metres, over one cell. */
    float *thickness;
    bool *walled; /**< Whether it may have walls. NULL unless the map is a solid. */
    int columns, rows;
    size_t pitch;
} fw_slab_level;

typedef struct fw_heightmap_slabs {
    const fw_heightmap *map;
    fw_box bounds;
    double base;      /**< NaN unless the map is a solid. */
    double tolerance; /**< A point within so many metres of the surface is on it. */
    double rim;       /**< The same in cells, for fw_facet_near(). */
    int top_level;    /**< It has at most 4 by 4 nodes. */
    fw_slab_level levels[FW_MAX_SLAB_LEVELS];
} fw_heightmap_slabs;

static inline int fw_slab_quads(int level) {
    return 2 << 2 * level;
}

static inline bool fw_slabs_are_solid(const fw_heightmap_slabs *slabs) {
    return !isnan(slabs->base);
}

/** The lowest level on which 4 by 4 nodes hold all that is within `radii` cells of a grid position.
 *  `first` gets the north-west one. */
static inline int fw_slab_window(const fw_heightmap_slabs *slabs, const double grid[2],
                                 const double radii[2], int first[2]) {
    const double last_quad[] = {slabs->map->columns - 2, slabs->map->rows - 2};
    unsigned low[2];
    unsigned high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = (unsigned)FW_MIN(FW_MAX(grid[axis] - radii[axis], 0), last_quad[axis]) / 2;
        high[axis] = (unsigned)FW_MIN(FW_MAX(grid[axis] + radii[axis], 0), last_quad[axis]) / 2;
    }
    int level = 0;
    for (; FW_MAX(high[0] - low[0], high[1] - low[1]) >= FW_SLAB_FAN; level++) {
        for (int axis = 0; axis < 2; axis++) {
            low[axis] /= FW_SLAB_FAN;
            high[axis] /= FW_SLAB_FAN;
        }
    }
    first[0] = (int)low[0];
    first[1] = (int)low[1];
    return level;
}

/** Borrows the field's heights. The arena owns the result. */
fw_heightmap_slabs *fw_heightmap_slabs_fit(const fw_field *heightmap, fw_arena *arena,
                                           fw_error *error);

/** What a search has found to be nearest to its point. */
typedef struct fw_foot {
    fw_vec offset;
    double square; /**< Of the offset's length. */
    fw_vec normal; /**< Outwards, and not of unit length. */
    bool inside;   /**< The point is. */
} fw_foot;

static inline void fw_foot_offer(fw_foot *foot, fw_vec offset, fw_vec normal) {
    double square = fw_vec_dot(offset, offset);
    if (square < foot->square) {
        foot->offset = offset;
        foot->square = square;
        foot->normal = normal;
    }
}

#endif
