/** What makes a heightmap a solid: its base, and a wall under each edge that has one triangle. */
#ifndef FW_FIELD_HEIGHTMAP_WALLS_H
#define FW_FIELD_HEIGHTMAP_WALLS_H

#include "data/facet.h"
#include "field/heightmap_slabs.h"

/** In cells: where it starts on the grid, its run, and a direction square to that and outwards. */
typedef struct fw_wall {
    int from[2], along[2], out[2];
} fw_wall;

/** Returns how many of the triangle's edges have walls. */
int fw_facet_walls(const fw_heightmap *map, const fw_facet *facet, fw_wall walls[3]);

/** Not of unit length. */
fw_vec fw_wall_normal(const fw_heightmap *map, const fw_wall *wall);

/** Gives the slabs a base, and each level its `walled`. */
bool fw_heightmap_add_walls(fw_heightmap_slabs *slabs, double base, fw_arena *arena,
                            fw_error *error);

/** Turns a point's foot on the top into its foot on the solid. */
void fw_heightmap_offer_walls(const fw_heightmap_slabs *slabs, fw_vec point, fw_foot *foot);

#endif
