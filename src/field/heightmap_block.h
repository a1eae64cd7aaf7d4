/** For heightmap_nearest.c alone: a search's state, and its step on a block's eight triangles. */
#ifndef FW_FIELD_HEIGHTMAP_BLOCK_H
#define FW_FIELD_HEIGHTMAP_BLOCK_H

#include "base/wide.h"
#include "field/heightmap_slabs.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

/** A square that no search gets past. */
#define NEVER 3e38F

enum {
    TRIANGLES = 8
};

typedef float four __attribute__((vector_size(16), aligned(4), may_alias));
typedef float eight __attribute__((vector_size(32)));

/** What all searches share. Pairs are x and z. */
typedef struct frame {
    const fw_heightmap_slabs *slabs;
    int quads[2];
    double unit, cells_per_metre[2], centre[3], far_square;
    float cell[2], per_cell[2], per_metre;
    fw_spots spots;
    atomic_size_t triangles;
} frame;

typedef struct search {
    double grid[2];  /**< The point, in cells. */
    float y, y_rest; /**< Its height in metres is their sum. */
    float square;    /**< Of the distance to the nearest point so far. */
    float offset[3];
    float slope[2]; /**< Of the triangle there. */
    size_t triangles;
} search;

FW_WIDE_STEP float height_above(const frame *map, const search *from, float metres) {
    return (metres - from->y - from->y_rest) * map->per_metre;
}

FW_WIDE_STEP float sample_at(const fw_heightmap *heights, int column, int row) {
    return (unsigned)column < (unsigned)heights->columns && (unsigned)row < (unsigned)heights->rows
               ? heights->heights[(size_t)row * (size_t)heights->columns + (size_t)column]
               : NAN;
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
            rows[z] =
                (four){sample_at(heights, column, row + z), sample_at(heights, column + 1, row + z),
                       sample_at(heights, column + 2, row + z)};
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

/** A point's offset along a triangle's first edge, upwards, and along its second. */
typedef struct foot {
    float u, y, v, square;
} foot;

FW_WIDE_STEP foot foot_at(float u, float y, float v) {
    return (foot){u, y, v, u * u + y * y + v * v};
}

FW_WIDE_STEP foot either(bool first, foot a, foot b) {
    return (foot){first ? a.u : b.u, first ? a.y : b.y, first ? a.v : b.v,
                  first ? a.square : b.square};
}

FW_WIDE_STEP float share_of_edge(float towards, float length_square) {
    return fw_lesser(fw_greater(-towards / length_square, 0), 1);
}

FW_WIDE_STEP void try_block(const frame *map, search *from, int column, int row) {
    static const float turned[TRIANGLES] = {0, 0, 0, 0, 1, 1, 1, 1};
    static const float columns[TRIANGLES] = {0, 1, 0, 1, 0, 1, 0, 1};
    static const float rows[TRIANGLES] = {0, 0, 1, 1, 0, 0, 1, 1};
    _Alignas(32) float corners[3][TRIANGLES];
    _Alignas(32) float found[5][TRIANGLES];
    _Alignas(32) int32_t squares[TRIANGLES];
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
        foot best = foot_at(u + t * run_u, y + t * rise_u, v);
        t = share_of_edge(v * run_v + bend * rise_v, run_v * run_v + rise_v * rise_v);
        foot other = foot_at(u + run_u, bend + t * rise_v, v + t * run_v);
        best = either(other.square < best.square, other, best);
        t = share_of_edge(u * run_u + v * run_v + y * rise,
                          run_u * run_u + run_v * run_v + rise * rise);
        other = foot_at(u + t * run_u, y + t * rise, v + t * run_v);
        best = either(other.square < best.square, other, best);

        float slope_u = rise_u / run_u;
        float slope_v = rise_v / run_v;
        float up = (y - slope_u * u - slope_v * v) / (1 + slope_u * slope_u + slope_v * slope_v);
        other = foot_at(-slope_u * up, up, -slope_v * up);
        float along_u = other.u - u;
        float along_v = other.v - v;
        best = either((along_u <= run_u) & (along_v >= 0) & (along_u * run_v >= along_v * run_u),
                      other, best);

        // A corner with no data makes `up` NaN.
        float square = fw_lesser(best.square + 0 * up, NEVER);
        memcpy(&squares[i], &square, sizeof square);
        least = FW_MIN(squares[i], least);
        found[0][i] = best.u;
        found[1][i] = best.y;
        found[2][i] = best.v;
        found[3][i] = slope_u;
        found[4][i] = slope_v;
    }
    from->triangles += TRIANGLES;
    float square;
    memcpy(&square, &least, sizeof square);
    if (square < from->square) {
        int nearest = TRIANGLES;
#pragma GCC unroll 1
        for (int i = 0; i < TRIANGLES; i++) {
            int candidate = i | (squares[i] != least) * TRIANGLES;
            nearest = FW_MIN(candidate, nearest);
        }
        size_t swap = nearest >= TRIANGLES / 2;
        from->square = square;
        from->offset[0] = found[2 * swap][nearest];
        from->offset[1] = found[1][nearest];
        from->offset[2] = found[2 - 2 * swap][nearest];
        from->slope[0] = found[3 + swap][nearest];
        from->slope[1] = found[4 - swap][nearest];
    }
}

#endif
