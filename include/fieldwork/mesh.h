/** Triangle meshes, in host memory. */
#ifndef FIELDWORK_MESH_H
#define FIELDWORK_MESH_H

#include "fieldwork/base.h"

#define FW_MAX_MESH_TRIANGLES ((size_t)100000000)

/** Triangles wind anticlockwise, seen from outside. Each array comes from malloc(), and the mesh
 *  frees it. */
typedef struct fw_mesh {
    size_t vertex_count, triangle_count;
    double (*positions)[3];
    uint32_t (*triangles)[3];
    /** One for each vertex, or NULL. Colours are linear light. */
    float (*normals)[3], (*colours)[3], (*uvs)[2];
    /** Where a file gives one position several UVs, the last `seam_count` vertices are copies that
     *  carry the further ones. `seam_sources` says which vertex each is a copy of. */
    size_t seam_count;
    uint32_t *seam_sources;
    /** If the file had faces of over three corners: the size of every face, and their vertices in
     *  turn. The triangles are these faces, cut up. Otherwise zeros. */
    size_t face_count;
    uint32_t *face_sizes, *face_corners;
} fw_mesh;

/** A mesh whose positions and triangles are zeros, with no other arrays. */
FW_API fw_mesh *fw_mesh_create(size_t vertex_count, size_t triangle_count, fw_error *error);
FW_API void fw_mesh_destroy(fw_mesh *mesh);

#endif
