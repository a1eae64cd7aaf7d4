/** Meshes made for tests, and any mesh measured by brute force in double precision. */
#ifndef FW_TESTS_MESH_REFERENCE_H
#define FW_TESTS_MESH_REFERENCE_H

#include "fieldwork/field.h"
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

/** An empty mesh for the functions below, which give each triangle vertices of its own. */
fw_mesh *made_mesh(void);
void made_triangle(fw_mesh *mesh, const double a[3], const double b[3], const double c[3]);
/** Twelve triangles: two for each side, low x first and high z last. */
void made_box(fw_mesh *mesh, fw_box box);
/** Rings from the top down, each of 4 * `rings` triangles, apart from the two at the poles. */
void made_ball(fw_mesh *mesh, const double centre[3], double radius, int rings);
/** Turns over the triangles from `first` up to `end`. */
void made_turn(fw_mesh *mesh, size_t first, size_t end);

/** The `mesh` leaf. `heard` may be NULL. */
fw_field *mesh_field(fw_mesh *mesh, test_notes *heard);

/** A node over one child or two, which it takes from the caller. `second` may be NULL. */
fw_field *field_over(const char *node, fw_field *first, fw_field *second, const fw_arg *args);
fw_field *ball_field(double x, double y, double z, double radius);

#endif
