/** Branch and bound over the slabs, nearest first, sixteen nodes or eight triangles at a time. All
 *  floats are measured from the point, in a power of two near the map's cell. They only narrow the
 *  choice to a few triangles, and doubles make it. */
#include "field/heightmap_nearest.h"

#include "field/heightmap_block.h"

#include <math.h>
#include <string.h>

/** A few units in a float's last place. */
#define ROUNDING 4e-7F
/** In sizes of the map. From further, floats cannot tell one node from another. */
#define FAR 16

enum {
    NODES = FW_SLAB_FAN * FW_SLAB_FAN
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

/** Takes the point of the surface above or below as the nearest so far, if there is one. */
FW_WIDE_STEP void try_ground(const frame *map, search *from) {
    const fw_heightmap *heights = map->slabs->map;
    fw_facet facet = fw_facet_near(heights, from->grid, map->slabs->rim);
    double gap = fw_facet_height(&facet, from->grid) - from->height;
    *from->foot = (fw_foot){
        .offset = {{0, gap, 0}},
        .square = isnan(gap) ? INFINITY : gap * gap,
        .normal = {{-facet.rise[0] * map->cells_per_metre[0], 1,
                    -facet.rise[1] * map->cells_per_metre[1]}},
        .inside = gap > 0,
    };
    float units = (float)gap * map->per_metre;
    set_square(map, from, fw_lesser(units * units, NEVER));
}

/** Starts from the lowest level on which one window covers all that could be nearer. */
FW_WIDE_STEP void descend(const frame *map, search *from, float keenness) {
    window windows[FW_MAX_SLAB_LEVELS];
    float radius = sqrtf(from->square);
    const double radii[] = {radius * map->per_cell[0], radius * map->per_cell[1]};
    int first[2];
    int root = fw_slab_window(map->slabs, from->grid, radii, first);
    memcpy(windows[root].first, first, sizeof first);
    bool fresh = true;
    for (int level = root; level <= root;) {
        window *nodes = &windows[level];
        if (fresh) {
            bound_nodes(map, from, level, nodes);
        }
        float limit = from->square * keenness + from->doubt + map->node_doubts[level];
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
FW_WIDE_STEP size_t find_foot(const frame *map, const double p[3], fw_foot *foot) {
    candidate shortlist[SHORTLIST];
    search from = {.grid = {p[0] * map->cells_per_metre[0], p[2] * map->cells_per_metre[1]},
                   .height = p[1],
                   .y = (float)p[1],
                   .y_rest = (float)(p[1] - (float)p[1]),
                   .shortlist = shortlist,
                   .foot = foot};
    try_ground(map, &from);
    fw_vec offset = fw_vec_sub(fw_vec_of(p), fw_vec_of(map->centre));
    descend(map, &from, fw_vec_dot(offset, offset) > map->far_square ? 1 - 4 * ROUNDING : 1);
    settle(map, &from);
    return from.triangles;
}

FW_WIDEST static size_t find_feet_widely(const frame *map, const fw_vec *points, size_t count,
                                         fw_foot *feet) {
    size_t triangles = 0;
    for (size_t i = 0; i < count; i++) {
        triangles += find_foot(map, points[i].at, &feet[i]);
    }
    return triangles;
}

size_t fw_heightmap_find_feet(const fw_heightmap_slabs *slabs, const fw_vec *points, size_t count,
                              fw_foot *feet) {
    const fw_heightmap *heights = slabs->map;
    double unit = ldexp(1, ilogb(FW_MIN(heights->cell_x, heights->cell_z)));
    frame map = {
        .slabs = slabs,
        .quads = {heights->columns - 1, heights->rows - 1},
        .cells_per_metre = {1 / heights->cell_x, 1 / heights->cell_z},
        .cell = {(float)(heights->cell_x / unit), (float)(heights->cell_z / unit)},
        .per_cell = {(float)(unit / heights->cell_x), (float)(unit / heights->cell_z)},
        .per_metre = (float)(1 / unit),
    };
    float area = map.cell[0] * map.cell[1];
    map.most_doubt = MOST_DOUBT * area;
    for (int level = 0; level < FW_MAX_SLAB_LEVELS; level++) {
        float quads = (float)fw_slab_quads(level);
        map.node_doubts[level] = DOUBT * quads * quads * area;
    }
    for (int axis = 0; axis < 3; axis++) {
        double reach = FAR * (slabs->bounds.max[axis] - slabs->bounds.min[axis]);
        map.centre[axis] = (slabs->bounds.min[axis] + slabs->bounds.max[axis]) / 2;
        map.far_square += reach * reach;
    }
    return find_feet_widely(&map, points, count, feet);
}
