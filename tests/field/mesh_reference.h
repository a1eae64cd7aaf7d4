/** Any mesh, measured by brute force in double precision. */
#ifndef FW_TESTS_MESH_REFERENCE_H
#define FW_TESTS_MESH_REFERENCE_H

#include "fieldwork/mesh.h"
#include "support/testing.h"

/** With no sign. */
double mesh_reference_distance(const fw_mesh *mesh, const double point[3]);
double mesh_reference_winding(const fw_mesh *mesh, const double point[3]);

/** How many of `direction` take a ray to its first triangle, or infinity. */
double mesh_reference_ray(const fw_mesh *mesh, const double origin[3], const double direction[3]);

/** Checks a signed distance. Its sign is free within `tolerance` of the surface, and where the
 *  winding number is within 0.03 of a half. Returns whether the point is inside. */
bool mesh_reference_check(const fw_mesh *mesh, const double point[3], double value,
                          double tolerance);

/** The sum of the signed tetrahedra. */
double mesh_reference_volume(const fw_mesh *mesh);

#endif
