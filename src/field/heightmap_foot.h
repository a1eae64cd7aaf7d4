/** For heightmap_nearest.c alone: the nearest point of one triangle, in doubles. */
#ifndef FW_FIELD_HEIGHTMAP_FOOT_H
#define FW_FIELD_HEIGHTMAP_FOOT_H

#include "base/wide.h"
#include "data/facet.h"
#include "field/heightmap_slabs.h"

/** A few units in a double's last place. */
#define SAME_PLANE 5e-16

FW_WIDE_STEP void offer_edge(fw_vec start, fw_vec edge, fw_vec normal, fw_foot *foot) {
    double share = -fw_vec_dot(start, edge) / fw_vec_dot(edge, edge);
    share = share > 0 ? share : 0;
    share = share < 1 ? share : 1;
    fw_foot_offer(foot, fw_vec_add(start, fw_vec_scale(edge, share)), normal);
}

/** The point is at `grid`, and `y` high. */
FW_WIDE_STEP void offer_facet(const fw_heightmap *map, const fw_facet *facet, const double grid[2],
                              double y, fw_foot *foot) {
    fw_vec corner = {{(facet->quad[0] - grid[0]) * map->cell_x, facet->corner - y,
                      (facet->quad[1] - grid[1]) * map->cell_z}};
    fw_vec east = {{map->cell_x, facet->rise[0], 0}};
    fw_vec south = {{0, facet->rise[1], map->cell_z}};
    // Most of those in doubt only share the foot, at a corner or an edge, and lie behind it.
    const double *way = foot->offset.at;
    double eastwards = east.at[0] * way[0] + east.at[1] * way[1];
    double southwards = south.at[1] * way[1] + south.at[2] * way[2];
    double lean = FW_MIN(facet->north_east ? eastwards : southwards, eastwards + southwards);
    if (fw_dot(corner.at, way) + FW_MIN(lean, 0) >= foot->square * (1 - SAME_PLANE)) {
        return;
    }
    fw_vec normal = fw_vec_cross(south, east);
    fw_vec below = fw_vec_scale(normal, fw_vec_dot(corner, normal) / fw_vec_dot(normal, normal));
    // From 0 to the quad's area, along the first edge and along the second.
    double x = (below.at[0] - corner.at[0]) * map->cell_z;
    double z = (below.at[2] - corner.at[2]) * map->cell_x;
    double u = facet->north_east ? x : z;
    double v = facet->north_east ? z : x;
    bool past[] = {v<0, u> normal.at[1], v > u};
    if (!(past[0] | past[1] | past[2])) {
        fw_foot_offer(foot, below, normal);
        return;
    }
    fw_vec first = facet->north_east ? east : south;
    if (past[0]) {
        offer_edge(corner, first, normal, foot);
    }
    if (past[1]) {
        offer_edge(fw_vec_add(corner, first), facet->north_east ? south : east, normal, foot);
    }
    if (past[2]) {
        offer_edge(corner, fw_vec_add(east, south), normal, foot);
    }
}

#endif
