#include "field/heightmap_walls.h"

#include "base/parallel.h"

#include <string.h>

enum {
    NODES = FW_SLAB_FAN * FW_SLAB_FAN
};

typedef struct search {
    const fw_heightmap_slabs *slabs;
    double grid[2], cell[2];
    double y, under_base; /**< The point is raised to the base, by so much. */
    fw_foot *foot;
} search;

int fw_facet_walls(const fw_heightmap *map, const fw_facet *facet, fw_wall walls[3]) {
    // A north-east triangle's, with the far corner of each neighbour. The other is its mirror
    // image.
    static const struct {
        fw_wall wall;
        int beyond[2];
    } edges[] = {{{{0, 0}, {1, 0}, {0, -1}}, {0, -1}},
                 {{{1, 0}, {0, 1}, {1, 0}}, {2, 1}},
                 {{{0, 0}, {1, 1}, {-1, 1}}, {0, 1}}};
    int x = !facet->north_east;
    int z = facet->north_east;
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const fw_wall *edge = &edges[i].wall;
        if (isnan(fw_sample_at(map, facet->quad[0] + edges[i].beyond[x],
                               facet->quad[1] + edges[i].beyond[z]))) {
            walls[count++] =
                (fw_wall){{facet->quad[0] + edge->from[x], facet->quad[1] + edge->from[z]},
                          {edge->along[x], edge->along[z]},
                          {edge->out[x], edge->out[z]}};
        }
    }
    return count;
}

fw_vec fw_wall_normal(const fw_heightmap *map, const fw_wall *wall) {
    return (fw_vec){{wall->out[0] / map->cell_x, 0, wall->out[1] / map->cell_z}};
}

/** A block may have walls if a sample in it or next to it is missing. */
static void mark_blocks(void *user, size_t row) {
    const fw_heightmap *map = ((fw_heightmap_slabs *)user)->map;
    const fw_slab_level *level = &((fw_heightmap_slabs *)user)->levels[0];
    bool *walled = level->walled + row * level->pitch;
    bool at_edge = row == 0 || 2 * row + 3 >= (size_t)map->rows;
    for (size_t z = 2 * row - 1; !at_edge && z <= 2 * row + 3; z++) {
        const float *heights = map->heights + z * (size_t)map->columns;
        for (int x = 0; x < map->columns; x++) {
            if (isnan(heights[x])) {
                walled[FW_MAX(x / 2 - 1, 0)] = walled[x / 2] = walled[(x + 1) / 2] = true;
            }
        }
    }
    for (int x = 0; x < (int)level->pitch; x++) {
        walled[x] = (walled[x] || at_edge || x == 0 || 2 * x + 3 >= map->columns) &&
                    !isnan(level->height[row * level->pitch + (size_t)x]);
    }
}

static void mark_parents(const fw_slab_level *children, fw_slab_level *parents) {
    for (size_t row = 0; row < (size_t)children->rows; row++) {
        for (size_t column = 0; column < (size_t)children->columns; column++) {
            if (children->walled[row * children->pitch + column]) {
                parents->walled[row / FW_SLAB_FAN * parents->pitch + column / FW_SLAB_FAN] = true;
            }
        }
    }
}

bool fw_heightmap_add_walls(fw_heightmap_slabs *slabs, double base, fw_arena *arena,
                            fw_error *error) {
    slabs->base = base;
    for (int index = 0; index <= slabs->top_level; index++) {
        fw_slab_level *level = &slabs->levels[index];
        level->walled = fw_arena_alloc(
            arena, level->pitch * (size_t)(level->rows + FW_SLAB_FAN - 1), sizeof(bool), error);
        if (!level->walled) {
            return false;
        }
        if (index == 0) {
            fw_parallel_for((size_t)level->rows, mark_blocks, slabs);
        } else {
            mark_parents(level - 1, level);
        }
    }
    return true;
}

/** A point of a wall's upper edge is the top's, so only one that is level with the point counts. */
static void offer_wall(const search *from, const fw_facet *facet, const fw_wall *wall) {
    double start[2];
    double run[2];
    for (int axis = 0; axis < 2; axis++) {
        start[axis] = (wall->from[axis] - from->grid[axis]) * from->cell[axis];
        run[axis] = wall->along[axis] * from->cell[axis];
    }
    double share = -(start[0] * run[0] + start[1] * run[1]) / (run[0] * run[0] + run[1] * run[1]);
    share = FW_MIN(FW_MAX(share, 0), 1);
    const double abreast[] = {wall->from[0] + share * wall->along[0],
                              wall->from[1] + share * wall->along[1]};
    if (fw_facet_height(facet, abreast) > from->y) {
        fw_vec offset = {{start[0] + share * run[0], from->under_base, start[1] + share * run[1]}};
        fw_foot_offer(from->foot, offset, fw_wall_normal(from->slabs->map, wall));
    }
}

static void offer_block(const search *from, int column, int row) {
    const fw_heightmap *map = from->slabs->map;
    for (int i = 0; i < 8; i++) {
        fw_facet facet = fw_facet_of(map, 2 * column + (i & 1), 2 * row + (i >> 1 & 1), i < 4);
        fw_wall walls[3];
        for (int wall = fw_facet_exists(&facet) ? fw_facet_walls(map, &facet, walls) : 0; wall--;) {
            offer_wall(from, &facet, &walls[wall]);
        }
    }
}

/** A lower bound on the squared distance to a node's walls. */
static double bound_node(const search *from, int index, int column, int row) {
    const fw_slab_level *level = &from->slabs->levels[index];
    size_t at = (size_t)row * level->pitch + (size_t)column;
    if (!level->walled[at]) {
        return INFINITY;
    }
    double radius = fw_slab_quads(index) / 2.0;
    double top = (double)level->height[at] + level->thickness[at] +
                 radius * ((double)fabsf(level->rise_x[at]) + fabsf(level->rise_z[at]));
    double x = FW_MAX(fabs(from->grid[0] - (2 * column + 1) * radius) - radius, 0) * from->cell[0];
    double z = FW_MAX(fabs(from->grid[1] - (2 * row + 1) * radius) - radius, 0) * from->cell[1];
    return from->y > top ? INFINITY : x * x + from->under_base * from->under_base + z * z;
}

/** Visits 4 by 4 nodes, nearest first. */
static void visit(const search *from, int index, int west, int north) {
    double bounds[NODES];
    for (int i = 0; i < NODES; i++) {
        bounds[i] = bound_node(from, index, west + i % FW_SLAB_FAN, north + i / FW_SLAB_FAN);
    }
    for (;;) {
        int nearest = 0;
        for (int i = 1; i < NODES; i++) {
            nearest = bounds[i] < bounds[nearest] ? i : nearest;
        }
        if (!(bounds[nearest] < from->foot->square)) {
            return;
        }
        bounds[nearest] = INFINITY;
        int column = west + nearest % FW_SLAB_FAN;
        int row = north + nearest / FW_SLAB_FAN;
        if (index == 0) {
            offer_block(from, column, row);
        } else {
            visit(from, index - 1, FW_SLAB_FAN * column, FW_SLAB_FAN * row);
        }
    }
}

void fw_heightmap_offer_walls(const fw_heightmap_slabs *slabs, fw_vec point, fw_foot *foot) {
    const fw_heightmap *map = slabs->map;
    search from = {.slabs = slabs,
                   .grid = {point.at[0] / map->cell_x, point.at[2] / map->cell_z},
                   .cell = {map->cell_x, map->cell_z},
                   .y = FW_MAX(point.at[1], slabs->base),
                   .under_base = FW_MAX(slabs->base - point.at[1], 0),
                   .foot = foot};
    if (foot->inside) {
        fw_foot_offer(foot, (fw_vec){{0, slabs->base - point.at[1], 0}}, (fw_vec){{0, -1, 0}});
        foot->inside = from.under_base == 0;
    }
    const double radii[] = {sqrt(foot->square) / map->cell_x, sqrt(foot->square) / map->cell_z};
    int first[2];
    int level = fw_slab_window(slabs, from.grid, radii, first);
    visit(&from, level, first[0], first[1]);
}
