/** Fields that tests make. Each call fails the test if it cannot, and takes over its children. */
#ifndef FW_TESTS_MADE_FIELDS_H
#define FW_TESTS_MADE_FIELDS_H

#include "fieldwork/field.h"
#include "fieldwork/mesh.h"
#include "support/args.h"
#include "support/testing.h"

fw_field *test_node(const char *node, fw_field *const *children, size_t count, const fw_arg *args);

/** A node over one child or two. `second` may be NULL. */
fw_field *field_over(const char *node, fw_field *first, fw_field *second, const fw_arg *args);

fw_field *ball_field(double x, double y, double z, double radius);

/** The `blobs` leaf of some centres and radii. */
fw_field *spheres_field(const double (*spheres)[4], size_t count, double blend);

/** The `heightmap` leaf of a map. */
fw_field *terrain_field(fw_heightmap *map, bool solid);

/** The `mesh` leaf. `heard` may be NULL. */
fw_field *mesh_field(fw_mesh *mesh, test_notes *heard);

#endif
