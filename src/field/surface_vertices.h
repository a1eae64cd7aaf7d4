/** The mesh's vertices: one for each sheet of each cell. Round each crossed edge four of them make
 *  a quad. */
#ifndef FW_FIELD_SURFACE_VERTICES_H
#define FW_FIELD_SURFACE_VERTICES_H

#include "field/surface_crossings.h"

/** Where the sheets of two cells meet twice over one face, four quads would share the side between
 *  their vertices. A further vertex in each meeting keeps the mesh manifold. */
typedef struct fw_pinch {
    uint32_t edge, vertex;
    int corners; /**< A mask of the two corners of the edge's quad that it stands between. */
} fw_pinch;

typedef struct fw_vertices {
    fw_mesh *mesh; /**< In the grid's coordinates, with no triangles yet. */
    /** For each crossed edge, at u + 2 v: the vertex, plus one, of the cell that has the edge at u
     *  and v. It is zero past the rim of an open mesh. */
    uint32_t (*quads)[4];
    fw_pinch *pinches; /**< In order of edge. */
    size_t pinch_count;
} fw_vertices;

/** The arena owns the quads. The caller frees the mesh and the pinches, even after a failure. */
bool fw_vertices_place(fw_vertices *vertices, const fw_bricks *bricks,
                       const fw_crossings *crossings, fw_sampler *sampler, fw_arena *arena,
                       fw_error *error);

#endif
