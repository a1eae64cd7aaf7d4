/** Meshes that tests make, a triangle at a time. */
#ifndef FW_TESTS_MADE_MESHES_H
#define FW_TESTS_MADE_MESHES_H

#include "fieldwork/mesh.h"

/** An empty mesh for the functions below, which give each triangle vertices of its own. */
fw_mesh *made_mesh(void);
void made_triangle(fw_mesh *mesh, const double a[3], const double b[3], const double c[3]);
/** Twelve triangles: two for each side, low x first and high z last. */
void made_box(fw_mesh *mesh, fw_box box);
/** Rings from the top down, each of 4 * `rings` triangles, apart from the two at the poles. */
void made_ball(fw_mesh *mesh, const double centre[3], double radius, int rings);
/** Turns over the triangles from `first` up to `end`. */
void made_turn(fw_mesh *mesh, size_t first, size_t end);

#endif
