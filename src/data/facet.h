/** The triangles of a heightmap, in doubles. A quad is named by its north-west sample, and is split
 *  from there to the south-east. Pairs are x and z, and a grid position counts cells. */
#ifndef FW_DATA_FACET_H
#define FW_DATA_FACET_H

#include "base/memory.h"
#include "fieldwork/data.h"

#include <math.h>

typedef struct fw_facet {
    int quad[2];
    bool north_east;
    double corner;  /**< The height at the north-west. */
    double rise[2]; /**< Over one cell. */
} fw_facet;

/** NaN off the map. */
static inline float fw_sample_at(const fw_heightmap *map, int column, int row) {
    return (unsigned)column < (unsigned)map->columns && (unsigned)row < (unsigned)map->rows
               ? map->heights[(size_t)row * (size_t)map->columns + (size_t)column]
               : NAN;
}

static inline fw_facet fw_facet_of(const fw_heightmap *map, int column, int row, bool north_east) {
    double first = fw_sample_at(map, column, row);
    double bend = fw_sample_at(map, column + north_east, row + !north_east);
    const double rises[] = {bend - first, fw_sample_at(map, column + 1, row + 1) - bend};
    return (fw_facet){{column, row}, north_east, first, {rises[!north_east], rises[north_east]}};
}

/** Whether all three corners have data. */
static inline bool fw_facet_exists(const fw_facet *facet) {
    return !isnan(facet->rise[0] + facet->rise[1]);
}

/** The height of its plane, which is NaN unless it exists. */
static inline double fw_facet_height(const fw_facet *facet, const double grid[2]) {
    return facet->corner + (grid[0] - facet->quad[0]) * facet->rise[0] +
           (grid[1] - facet->quad[1]) * facet->rise[1];
}

/** The triangle above or below a grid position. The map's edges are on it. */
static inline fw_facet fw_facet_at(const fw_heightmap *map, double column, double row) {
    if (!(column >= 0 && column <= map->columns - 1 && row >= 0 && row <= map->rows - 1)) {
        return (fw_facet){.corner = NAN, .rise = {NAN, NAN}};
    }
    int west = FW_MIN((int)column, map->columns - 2);
    int north = FW_MIN((int)row, map->rows - 2);
    return fw_facet_of(map, west, north, column - west >= row - north);
}

/** The same, or failing that one within about `reach` cells: the rim of the map or of a hole
 *  belongs to the surface. These eight directions enter all six triangles at a sample. */
static inline fw_facet fw_facet_near(const fw_heightmap *map, const double grid[2], double reach) {
    fw_facet facet = fw_facet_at(map, grid[0], grid[1]);
    for (int i = 0; i < 8 && !fw_facet_exists(&facet); i++) {
        facet = fw_facet_at(map, grid[0] + reach * (i & 4 ? 1 : 2) * (i & 1 ? -1 : 1),
                            grid[1] + reach * (i & 4 ? 2 : 1) * (i & 2 ? -1 : 1));
    }
    return facet;
}

/** The height of the surface at a point in metres, or NaN where there is none. `slope` may be NULL.
 */
static inline double fw_ground_height(const fw_heightmap *map, double x, double z,
                                      double slope[2]) {
    const double grid[] = {x / map->cell_x, z / map->cell_z};
    fw_facet facet = fw_facet_at(map, grid[0], grid[1]);
    if (slope) {
        slope[0] = facet.rise[0] / map->cell_x;
        slope[1] = facet.rise[1] / map->cell_z;
    }
    return fw_facet_height(&facet, grid);
}

#endif
