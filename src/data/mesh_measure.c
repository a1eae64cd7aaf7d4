#include "data/mesh_measure.h"

#include "base/memory.h"

fw_box fw_mesh_bounds(const fw_mesh *mesh) {
    fw_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const double *position = mesh->positions[mesh->triangles[i][corner]];
            for (int axis = 0; axis < 3; axis++) {
                box.min[axis] = FW_MIN(box.min[axis], position[axis]);
                box.max[axis] = FW_MAX(box.max[axis], position[axis]);
            }
        }
    }
    return box;
}

double fw_box_longest_side(const fw_box *box) {
    return fmax(fmax(box->max[0] - box->min[0], box->max[1] - box->min[1]),
                box->max[2] - box->min[2]);
}

fw_box fw_mesh_vertex_bounds(const fw_mesh *mesh) {
    fw_box box = {0};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double place = mesh->positions[i][axis];
            box.min[axis] = i == 0 ? place : fmin(box.min[axis], place);
            box.max[axis] = i == 0 ? place : fmax(box.max[axis], place);
        }
    }
    return box;
}
