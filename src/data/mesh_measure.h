/** Sizes of a mesh and of its triangles. */
#ifndef FW_DATA_MESH_MEASURE_H
#define FW_DATA_MESH_MEASURE_H

#include "base/vector.h"
#include "fieldwork/mesh.h"

/** The least box that holds the triangles. Vertices that none uses are left out. */
fw_box fw_mesh_bounds(const fw_mesh *mesh);

/** The same for every vertex. With none, it is all zeros. */
fw_box fw_mesh_vertex_bounds(const fw_mesh *mesh);

double fw_box_longest_side(const fw_box *box);

/** A triangle's normal, times its area. */
static inline fw_vec fw_mesh_area(const fw_mesh *mesh, const uint32_t corners[3]) {
    fw_vec first = fw_vec_of(mesh->positions[corners[0]]);
    return fw_vec_scale(fw_vec_cross(fw_vec_sub(fw_vec_of(mesh->positions[corners[1]]), first),
                                     fw_vec_sub(fw_vec_of(mesh->positions[corners[2]]), first)),
                        0.5);
}

static inline fw_vec fw_mesh_centre(const fw_mesh *mesh, const uint32_t corners[3]) {
    fw_vec sum = {0};
    for (int i = 0; i < 3; i++) {
        sum = fw_vec_add(sum, fw_vec_of(mesh->positions[corners[i]]));
    }
    return fw_vec_scale(sum, 1.0 / 3);
}

#endif
