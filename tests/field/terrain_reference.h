/** A heightmap as a plain list of triangles, measured by brute force in double precision. */
#ifndef FW_TESTS_TERRAIN_REFERENCE_H
#define FW_TESTS_TERRAIN_REFERENCE_H

#include "fieldwork/data.h"

typedef struct terrain_reference terrain_reference;

/** The top alone if `base` is NAN. Otherwise a solid, with walls down to that height: the least y
 *  of its field's bounds. */
terrain_reference *terrain_reference_create(const fw_heightmap *map, double base);
void terrain_reference_destroy(terrain_reference *terrain);

/** The signed distance. `nearest` may be NULL. */
double terrain_reference_distance(const terrain_reference *terrain, const double point[3],
                                  double nearest[3]);

/** How many of `direction` take a ray to its first triangle, or infinity. `normal`, which may be
 *  NULL, gets that triangle's outward unit normal. */
double terrain_reference_ray(const terrain_reference *terrain, const double origin[3],
                             const double direction[3], double normal[3]);

/** Hills with detail at every scale, from 0 to about `relief` metres. The caller destroys it. */
fw_heightmap *terrain_hills(int columns, int rows, double relief, uint64_t seed);

#endif
