/** Cutting polygons into triangles. */
#ifndef FW_DATA_EAR_CLIPPING_H
#define FW_DATA_EAR_CLIPPING_H

#include "fieldwork/mesh.h"

/** Writes the `count` - 2 triangles that cover a polygon of the mesh's vertices, from
 *  `first_triangle` on. It may be concave; a convex one becomes a fan about its first corner. */
bool fw_clip_ears(fw_mesh *mesh, const uint32_t *vertices, size_t count, size_t first_triangle,
                  fw_error *error);

#endif
