/** Branch and bound over the slabs, nearest first, sixteen nodes or eight triangles at a time. All
 *  floats are measured from the point, in a power of two near the map's cell. */
#include "field/heightmap_slabs.h"

#include "base/parallel.h"
#include "field/heightmap_block.h"

#include <math.h>
#include <string.h>

/** A few units in a float's last place. */
#define ROUNDING 4e-7
/** In sizes of the map. From further, floats cannot tell one node from another. */
#define FAR 16

enum {
    NODES = FW_SLAB_FAN * FW_SLAB_FAN,
    SHARE_SPOTS = 512,
};

/** Sixteen nodes, of which `first` is the north-west one. */
typedef struct window {
    _Alignas(64) float bounds[NODES];
    /** The bounds' bits, which are in the same order, with each node's number in the last four. */
    _Alignas(64) int32_t keys[NODES];
    int first[2];
} window;

/** What is left of `value` beyond `margin`, on either side. */
FW_WIDE_STEP float beyond(float value, float margin) {
    return value - fw_lesser(fw_greater(value, -margin), margin);
}

FW_WIDE_STEP void read_window(const float *plane, size_t at, size_t pitch, float nodes[NODES]) {
    for (size_t half = 0; half < 2; half++) {
        const float *row = plane + at + 2 * half * pitch;
        eight rows = __builtin_shufflevector(*(const four *)row, *(const four *)(row + pitch), 0, 1,
                                             2, 3, 4, 5, 6, 7);
        memcpy(nodes + 8 * half, &rows, sizeof rows);
    }
}

/** A lower bound on the squared distance to each node. Along any direction, a slab's least extent
 *  is such a bound; the direction to a guess at its nearest point makes it a tight one. */
FW_WIDE_STEP void bound_nodes(const frame *map, const search *from, int index, window *nodes) {
    static const float columns[NODES] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
    static const float rows[NODES] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    const fw_slab_level *level = &map->slabs->levels[index];
    size_t at = (size_t)nodes->first[1] * level->pitch + (size_t)nodes->first[0];
    _Alignas(64) float slab[4][NODES];
    read_window(level->height, at, level->pitch, slab[0]);
    read_window(level->rise_x, at, level->pitch, slab[1]);
    read_window(level->rise_z, at, level->pitch, slab[2]);
    read_window(level->thickness, at, level->pitch, slab[3]);
    int quads = fw_slab_quads(index);
    float size[2];
    float centre[2];
    float rim[2];
    for (int axis = 0; axis < 2; axis++) {
        int middle = nodes->first[axis] * quads + quads / 2;
        size[axis] = (float)quads * map->cell[axis];
        centre[axis] = (float)(middle - from->grid[axis]) * map->cell[axis];
        rim[axis] = (float)(map->quads[axis] - middle) * map->cell[axis];
    }
#pragma GCC unroll 2
    for (int i = 0; i < NODES; i++) {
        float x = centre[0] + columns[i] * size[0];
        float y = height_above(map, from, slab[0][i]);
        float z = centre[1] + rows[i] * size[1];
        float west = -0.5F * size[0];
        float north = -0.5F * size[1];
        float east = fw_lesser(rim[0] - columns[i] * size[0], -west);
        float south = fw_lesser(rim[1] - rows[i] * size[1], -north);
        float slope_x = slab[1][i] * (map->per_metre * map->per_cell[0]);
        float slope_z = slab[2][i] * (map->per_metre * map->per_cell[1]);
        float thickness = slab[3][i] * map->per_metre;

        float pull = beyond(slope_x * x + slope_z * z - y, thickness) /
                     (1 + slope_x * slope_x + slope_z * slope_z);
        float guess_x = fw_lesser(fw_greater(slope_x * pull - x, west), east);
        float guess_z = fw_lesser(fw_greater(slope_z * pull - z, north), south);
        float up = beyond(y + slope_x * guess_x + slope_z * guess_z, thickness);
        float to_x = x + guess_x;
        float to_z = z + guess_z;
        float lean_x = to_x + up * slope_x;
        float lean_z = to_z + up * slope_z;
        float along =
            to_x * x + to_z * z + (up * y - fabsf(up) * thickness) +
            (fw_lesser(lean_x * west, lean_x * east) + fw_lesser(lean_z * north, lean_z * south));
        // A void node's NaN is kept to the end, where it loses.
        along = fw_greater(0, along);
        float bound =
            fw_lesser(along * (along / (to_x * to_x + to_z * to_z + up * up + 1e-30F)), NEVER);
        int32_t bits;
        memcpy(&bits, &bound, sizeof bits);
        nodes->bounds[i] = bound;
        nodes->keys[i] = (bits & -NODES) | i;
    }
}

/** The quad at a place along an axis, or the nearest that is no further out than `margin`. */
FW_WIDE_STEP int quad_at(const frame *map, int axis, double place, int margin) {
    place = FW_MAX(place, -margin);
    return (int)(FW_MIN(place, map->quads[axis] - 1 + margin) + margin) - margin;
}

/** Takes the triangle above or below the point, nudged, as the nearest so far, if there is one. */
FW_WIDE_STEP bool try_ground(const frame *map, search *from, double nudge_x, double nudge_z) {
    const fw_heightmap *heights = map->slabs->map;
    int column = quad_at(map, 0, from->grid[0] + nudge_x, 1);
    int row = quad_at(map, 1, from->grid[1] + nudge_z, 1);
    double x = from->grid[0] - column;
    double z = from->grid[1] - row;
    bool north_east = x + nudge_x > z + nudge_z;
    double first = sample_at(heights, column, row);
    double bend = sample_at(heights, column + north_east, row + !north_east);
    double last = sample_at(heights, column + 1, row + 1);
    const double rises[] = {bend - first, last - bend};
    double rise_x = rises[!north_east];
    double rise_z = rises[north_east];
    float gap = (float)(first + rise_x * x + rise_z * z - from->y - from->y_rest) * map->per_metre;
    if (isnan(gap)) {
        return false;
    }
    from->offset[1] = gap;
    from->square = gap * gap;
    from->slope[0] = (float)rise_x * map->per_metre * map->per_cell[0];
    from->slope[1] = (float)rise_z * map->per_metre * map->per_cell[1];
    return true;
}

/** The rim of the map or of a hole belongs to the surface, to within the shader's rounding. These
 *  eight directions enter all six triangles at a sample. */
static void try_rim(const frame *map, search *from) {
    double cells = 0;
    for (int axis = 0; axis < 2; axis++) {
        cells =
            fmax(cells, fmin(fabs(from->grid[axis] - map->quads[axis] / 2.0), map->quads[axis]));
    }
    double reach = ROUNDING * (cells + 1);
    for (int i = 0; i < 8; i++) {
        if (try_ground(map, from, reach * (i & 4 ? 1 : 2) * (i & 1 ? -1 : 1),
                       reach * (i & 4 ? 2 : 1) * (i & 2 ? -1 : 1))) {
            return;
        }
    }
}

/** Starts from the lowest level on which one window covers all that could be nearer. */
FW_WIDE_STEP void descend(const frame *map, search *from, float keenness) {
    window windows[FW_MAX_SLAB_LEVELS];
    int low[2];
    int high[2];
    for (int axis = 0; axis < 2; axis++) {
        double radius = sqrtf(from->square) * map->per_cell[axis];
        low[axis] = quad_at(map, axis, from->grid[axis] - radius, 0) / 2;
        high[axis] = quad_at(map, axis, from->grid[axis] + radius, 0) / 2;
    }
    int root = 0;
    for (; FW_MAX(high[0] - low[0], high[1] - low[1]) >= FW_SLAB_FAN; root++) {
        for (int axis = 0; axis < 2; axis++) {
            low[axis] /= FW_SLAB_FAN;
            high[axis] /= FW_SLAB_FAN;
        }
    }
    memcpy(windows[root].first, low, sizeof low);
    bool fresh = true;
    for (int level = root; level <= root;) {
        window *nodes = &windows[level];
        if (fresh) {
            bound_nodes(map, from, level, nodes);
        }
        float limit = from->square * keenness;
        int32_t key = INT32_MAX;
#pragma GCC unroll 2
        for (int i = 0; i < NODES; i++) {
            int32_t wanted = nodes->keys[i] | (-(nodes->bounds[i] >= limit) & INT32_MAX);
            key = FW_MIN(wanted, key);
        }
#pragma GCC unroll 2
        for (int i = 0; i < NODES; i++) {
            nodes->keys[i] |= -(nodes->keys[i] == key) & INT32_MAX;
        }
        int column = nodes->first[0] + key % FW_SLAB_FAN;
        int row = nodes->first[1] + key % NODES / FW_SLAB_FAN;
        fresh = key != INT32_MAX && level > 0;
        if (key == INT32_MAX) {
            level++;
        } else if (fresh) {
            level--;
            windows[level].first[0] = FW_SLAB_FAN * column;
            windows[level].first[1] = FW_SLAB_FAN * row;
        } else {
            try_block(map, from, 2 * column, 2 * row);
        }
    }
}

/** Returns how many triangles it tried. */
FW_WIDE_STEP size_t search_spot(const frame *map, fw_spot *spot) {
    const double *p = spot->position;
    search from = {.grid = {p[0] * map->cells_per_metre[0], p[2] * map->cells_per_metre[1]},
                   .y = (float)p[1],
                   .y_rest = (float)(p[1] - (float)p[1]),
                   .square = NEVER};
    if (!try_ground(map, &from, 0, 0)) {
        try_rim(map, &from);
    }
    bool inside = from.offset[1] > 0;
    double size = 0;
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = fabs(p[axis] - map->centre[axis]);
        size = FW_MAX(offset, size);
        square += offset * offset;
    }
    descend(map, &from, square > map->far_square ? (float)(1 - 4 * ROUNDING) : 1);

    float distance = sqrtf(from.square) * (float)(1 - 2 * inside);
    spot->value = distance * map->unit;
    // On the surface the offset is all rounding, and the triangle's normal stands.
    if (fabs(spot->value) <= 2 * ROUNDING * (size + (map->cell[0] + map->cell[1]) * map->unit)) {
        from.offset[0] = from.slope[0];
        from.offset[1] = -1;
        from.offset[2] = from.slope[1];
        distance = sqrtf(1 + from.slope[0] * from.slope[0] + from.slope[1] * from.slope[1]);
    }
    for (int axis = 0; axis < 3; axis++) {
        spot->gradient[axis] = from.offset[axis] / -distance;
    }
    return from.triangles;
}

FW_WIDEST static void search_share(void *user, size_t share) {
    frame *map = user;
    size_t end = FW_MIN((share + 1) * SHARE_SPOTS, map->spots.count);
    size_t triangles = 0;
    for (size_t i = share * SHARE_SPOTS; i < end; i++) {
        triangles += search_spot(map, map->spots.items[i]);
    }
    map->triangles += triangles;
}

size_t fw_heightmap_slabs_search(const fw_heightmap_slabs *slabs, fw_spots spots) {
    const fw_heightmap *heights = slabs->map;
    double unit = ldexp(1, ilogb(FW_MIN(heights->cell_x, heights->cell_z)));
    frame map = {
        .slabs = slabs,
        .quads = {heights->columns - 1, heights->rows - 1},
        .unit = unit,
        .cells_per_metre = {1 / heights->cell_x, 1 / heights->cell_z},
        .cell = {(float)(heights->cell_x / unit), (float)(heights->cell_z / unit)},
        .per_cell = {(float)(unit / heights->cell_x), (float)(unit / heights->cell_z)},
        .per_metre = (float)(1 / unit),
        .spots = spots,
    };
    for (int axis = 0; axis < 3; axis++) {
        double reach = FAR * (slabs->bounds.max[axis] - slabs->bounds.min[axis]);
        map.centre[axis] = (slabs->bounds.min[axis] + slabs->bounds.max[axis]) / 2;
        map.far_square += reach * reach;
    }
    fw_parallel_for((spots.count + SHARE_SPOTS - 1) / SHARE_SPOTS, search_share, &map);
    return map.triangles;
}
