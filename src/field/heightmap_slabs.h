/** A heightmap's hierarchy of tilted slabs in host memory, and the search of it: what
 *  heightmap_nearest.glsl does for a map's top, arranged for a CPU's vectors. A node of level 0 is
 *  a block of 2 by 2 quads, and one of each higher level is 4 by 4 of the level below. */
#ifndef FW_FIELD_HEIGHTMAP_SLABS_H
#define FW_FIELD_HEIGHTMAP_SLABS_H

#include "field/query_probe.h"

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
    int columns, rows;
    size_t pitch;
} fw_slab_level;

typedef struct fw_heightmap_slabs {
    const fw_heightmap *map;
    fw_box bounds;
    int top_level; /**< It has at most 4 by 4 nodes. */
    fw_slab_level levels[FW_MAX_SLAB_LEVELS];
} fw_heightmap_slabs;

static inline int fw_slab_quads(int level) {
    return 2 << 2 * level;
}

/** Borrows the field's heights. The arena owns the result. */
fw_heightmap_slabs *fw_heightmap_slabs_fit(const fw_field *heightmap, fw_arena *arena,
                                           fw_error *error);

/** Sets each spot's value and gradient. The spots should lie in an order that keeps neighbours
 *  together. Returns how many triangles were tried. */
size_t fw_heightmap_slabs_search(const fw_heightmap_slabs *slabs, fw_spots spots);

#endif
