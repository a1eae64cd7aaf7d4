/** Searches of a triangle tree for a small cube of points at once. Neighbours need much the same
 *  nodes, so they share one walk, and each step of it is a loop that the compiler vectorises. */
#ifndef FW_COMPUTE_BRICK_H
#define FW_COMPUTE_BRICK_H

#include "base/wide.h"
#include "compute/triangle_tree.h"

enum {
    FW_BRICK_SIDE = 4,
    FW_BRICK_POINTS = FW_BRICK_SIDE * FW_BRICK_SIDE * FW_BRICK_SIDE,
};

/** A lattice in tree space, x fastest. The first point is the lowest along every axis. */
typedef struct fw_brick {
    _Alignas(64) float x[FW_BRICK_POINTS], y[FW_BRICK_POINTS], z[FW_BRICK_POINTS];
} fw_brick;

/** Lowers each distance to that of the point's nearest triangle, overstated by at most `tolerance`.
 */
void fw_brick_distances(const fw_triangle_tree *tree, const fw_brick *brick, float tolerance,
                        float distances[FW_BRICK_POINTS]);

/** As fw_triangle_tree_winding(), at each point. */
void fw_brick_windings(const fw_triangle_tree *tree, const fw_brick *brick,
                       float windings[FW_BRICK_POINTS]);

#endif
