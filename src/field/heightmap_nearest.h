/** The nearest point of a heightmap, in doubles. */
#ifndef FW_FIELD_HEIGHTMAP_NEAREST_H
#define FW_FIELD_HEIGHTMAP_NEAREST_H

#include "field/heightmap_slabs.h"

/** Finds each point's foot on the top. The points should lie in an order that keeps neighbours
 *  together. Returns how many triangles were tried. */
size_t fw_heightmap_find_feet(const fw_heightmap_slabs *slabs, const fw_vec *points, size_t count,
                              fw_foot *feet);

#endif
