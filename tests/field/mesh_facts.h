/** What a mesh's triangles add up to, counted by sorting their sides. */
#ifndef FW_TESTS_MESH_FACTS_H
#define FW_TESTS_MESH_FACTS_H

#include "fieldwork/mesh.h"
#include "fieldwork/surface.h"

typedef struct mesh_facts {
    long euler;          /**< Vertices less edges plus triangles. */
    size_t rim_edges;    /**< With a triangle on one side only. */
    size_t bad_edges;    /**< That two triangles run along the same way. */
    size_t bad_vertices; /**< Whose triangles make no single fan, or that have none. */
    size_t twins;        /**< Vertices that are at the same place as another, in floats. */
    double volume, area;
    fw_box bounds;
} mesh_facts;

/** Extracts a mesh, and destroys the field. */
fw_mesh *surface_of(fw_field *field, fw_extract_params params);

mesh_facts mesh_facts_of(const fw_mesh *mesh);

/** Fails the test unless the mesh has triangles, and is closed, manifold and wound one way, even
 *  once it is welded. */
mesh_facts assert_closed(const fw_mesh *mesh);

/** How far the nearest vertex is from a point. */
double mesh_gap_to_vertex(const fw_mesh *mesh, const double point[3]);

#endif
