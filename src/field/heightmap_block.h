/** For heightmap_nearest.c alone: a search's state, and its step on a block's eight triangles. */
#ifndef FW_FIELD_HEIGHTMAP_BLOCK_H
#define FW_FIELD_HEIGHTMAP_BLOCK_H

#include "base/wide.h"
#include "field/heightmap_foot.h"

#include <math.h>
#include <string.h>

/** A square that no search gets past. */
#define NEVER 3e38F
/** More than floats can get a square wrong by, as a part of it and of its node's size squared. */
#define DOUBT 2e-6F
/** In cells, squared. From afar, ever more of a plain would be in doubt. */
#define MOST_DOUBT 32

enum {
    TRIANGLES = 8,
    SHORTLIST = 16,
};

typedef float four __attribute__((vector_size(16), aligned(4), may_alias));
typedef float eight __attribute__((vector_size(32)));

/** What all searches share. Pairs are x and z. */
typedef struct frame {
    const fw_heightmap_slabs *slabs;
    int quads[2];
    double cells_per_metre[2], centre[3], far_square;
    float cell[2], per_cell[2], per_metre;
    float most_doubt, node_doubts[FW_MAX_SLAB_LEVELS];
} frame;

/** A block with a triangle that was the nearest when it was tried, or too nearly so to tell. */
typedef struct candidate {
    _Alignas(32) float squares[TRIANGLES];
    int column, row;
} candidate;

typedef struct search {
    double grid[2];  /**< The point, in cells. */
    double height;   /**< In metres. */
    float y, y_rest; /**< The height is their sum. */
    float square;    /**< Of the distance to the nearest point so far. */
    float doubt;     /**< What floats may have added to that square or taken from it. */
    int listed;
    candidate *shortlist;
    fw_foot *foot;
    size_t triangles;
} search;

FW_WIDE_STEP void set_square(const frame *map, search *from, float square) {
    from->square = square;
    from->doubt = fw_lesser(DOUBT * square, map->most_doubt);
}

/** A triangle whose square is more than this is not the nearest. */
FW_WIDE_STEP float triangle_limit(const frame *map, const search *from) {
    return from->square + from->doubt + map->node_doubts[0];
}

FW_WIDE_STEP float height_above(const frame *map, const search *from, float metres) {
    return (metres - from->y - from->y_rest) * map->per_metre;
}

/** The corners of a block's triangles: north-west, the right angle, and south-east. The first four
 *  are the north-east halves of its quads. */
FW_WIDE_STEP void read_block(const fw_heightmap *heights, int column, int row,
                             float corners[3][TRIANGLES]) {
    four rows[3];
    if (column + 3 < heights->columns && row + 2 < heights->rows) {
        for (int z = 0; z < 3; z++) {
            size_t at = (size_t)(row + z) * (size_t)heights->columns + (size_t)column;
            rows[z] = *(const four *)(heights->heights + at);
        }
    } else {
        for (int z = 0; z < 3; z++) {
            rows[z] = (four){fw_sample_at(heights, column, row + z),
                             fw_sample_at(heights, column + 1, row + z),
                             fw_sample_at(heights, column + 2, row + z)};
        }
    }
    four north_east = __builtin_shufflevector(rows[0], rows[1], 1, 2, 5, 6);
    four south_west = __builtin_shufflevector(rows[1], rows[2], 0, 1, 4, 5);
    const eight found[] = {
        __builtin_shufflevector(rows[0], rows[1], 0, 1, 4, 5, 0, 1, 4, 5),
        __builtin_shufflevector(north_east, south_west, 0, 1, 2, 3, 4, 5, 6, 7),
        __builtin_shufflevector(rows[1], rows[2], 1, 2, 5, 6, 1, 2, 5, 6),
    };
    memcpy(corners, found, sizeof found);
}

/** Measures the shortlist's triangles that are still in doubt, in doubles, and empties it. */
FW_WIDE_STEP void settle(const frame *map, search *from) {
    const fw_heightmap *heights = map->slabs->map;
    float limit = triangle_limit(map, from);
    for (; from->listed > 0; from->listed--) {
        const candidate *block = &from->shortlist[from->listed - 1];
        static const unsigned bits[TRIANGLES] = {1, 2, 4, 8, 16, 32, 64, 128};
        unsigned doubted = 0;
#pragma GCC unroll 1
        for (int i = 0; i < TRIANGLES; i++) {
            doubted |= bits[i] & -(unsigned)(block->squares[i] <= limit);
        }
        for (; doubted; doubted &= doubted - 1) {
            int i = __builtin_ctz(doubted);
            fw_facet facet = fw_facet_of(heights, block->column + (i & 1),
                                         block->row + (i >> 1 & 1), i < TRIANGLES / 2);
            offer_facet(heights, &facet, from->grid, from->height, from->foot);
        }
    }
}

FW_WIDE_STEP float square_of(float u, float y, float v) {
    return u * u + y * y + v * v;
}

FW_WIDE_STEP float share_of_edge(float towards, float length_square) {
    return fw_lesser(fw_greater(-towards / length_square, 0), 1);
}

FW_WIDE_STEP void try_block(const frame *map, search *from, int column, int row) {
    static const float turned[TRIANGLES] = {0, 0, 0, 0, 1, 1, 1, 1};
    static const float columns[TRIANGLES] = {0, 1, 0, 1, 0, 1, 0, 1};
    static const float rows[TRIANGLES] = {0, 0, 1, 1, 0, 0, 1, 1};
    _Alignas(32) float corners[3][TRIANGLES];
    _Alignas(32) float squares[TRIANGLES];
    read_block(map->slabs->map, column, row, corners);
    float west = (float)(column - from->grid[0]);
    float north = (float)(row - from->grid[1]);
    int32_t least = INT32_MAX;
#pragma GCC unroll 1
    for (int i = 0; i < TRIANGLES; i++) {
        float x = (west + columns[i]) * map->cell[0];
        float z = (north + rows[i]) * map->cell[1];
        float u = turned[i] > 0 ? z : x;
        float v = turned[i] > 0 ? x : z;
        float run_u = turned[i] > 0 ? map->cell[1] : map->cell[0];
        float run_v = turned[i] > 0 ? map->cell[0] : map->cell[1];
        float y = height_above(map, from, corners[0][i]);
        float bend = height_above(map, from, corners[1][i]);
        float rise_u = (corners[1][i] - corners[0][i]) * map->per_metre;
        float rise_v = (corners[2][i] - corners[1][i]) * map->per_metre;
        float rise = (corners[2][i] - corners[0][i]) * map->per_metre;

        float t = share_of_edge(u * run_u + y * rise_u, run_u * run_u + rise_u * rise_u);
        float square = square_of(u + t * run_u, y + t * rise_u, v);
        t = share_of_edge(v * run_v + bend * rise_v, run_v * run_v + rise_v * rise_v);
        square = fw_lesser(square_of(u + run_u, bend + t * rise_v, v + t * run_v), square);
        t = share_of_edge(u * run_u + v * run_v + y * rise,
                          run_u * run_u + run_v * run_v + rise * rise);
        square = fw_lesser(square_of(u + t * run_u, y + t * rise, v + t * run_v), square);

        float slope_u = rise_u * (turned[i] > 0 ? map->per_cell[1] : map->per_cell[0]);
        float slope_v = rise_v * (turned[i] > 0 ? map->per_cell[0] : map->per_cell[1]);
        float gap = y - slope_u * u - slope_v * v;
        float up = gap / (1 + slope_u * slope_u + slope_v * slope_v);
        float along_u = -slope_u * up - u;
        float along_v = -slope_v * up - v;
        bool on_face = (along_u <= run_u) & (along_v >= 0) & (along_u * run_v >= along_v * run_u);

        // A corner with no data makes `up` NaN.
        squares[i] = fw_lesser((on_face ? gap * up : square) + 0 * up, NEVER);
        int32_t bits;
        memcpy(&bits, &squares[i], sizeof bits);
        least = FW_MIN(bits, least);
    }
    from->triangles += TRIANGLES;
    float square;
    memcpy(&square, &least, sizeof square);
    candidate *block = &from->shortlist[from->listed];
    memcpy(block->squares, squares, sizeof squares);
    block->column = column;
    block->row = row;
    from->listed += square < triangle_limit(map, from);
    set_square(map, from, fw_lesser(square, from->square));
    if (from->listed == SHORTLIST) {
        settle(map, from);
    }
}

#endif
