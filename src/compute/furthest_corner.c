/** fw_triangle_tree_extent(). Boxes rule out nodes, and the mesh's own doubles give the answer. */
#include "compute/triangle_tree.h"

#include "base/vector.h"

/** Of tree space. It covers the rounding of corners and of the boxes' axes to floats. */
#define SLACK 1e-5

typedef struct search {
    const fw_triangle_tree *tree;
    const fw_mesh *mesh;
    const double *direction;
    double base; /**< How far along the tree's origin is, with the slack. */
    double furthest;
} search;

static double bound_of(const search *work, size_t node) {
    const fw_tree_box *box = &work->tree->boxes[node];
    double reach = 0;
    for (int i = 0; i < 3; i++) {
        double along = fw_dot(fw_vec_of_floats(box->axis[i]).at, work->direction);
        reach += along * box->axis[i][3] + fabs(along) * box->half[i];
    }
    return work->base + reach * work->tree->unit;
}

static void try_leaf(search *work, size_t leaf) {
    size_t end = fw_triangle_tree_leaf_start(work->tree, leaf + 1);
    for (size_t i = fw_triangle_tree_leaf_start(work->tree, leaf); i < end; i++) {
        const uint32_t *corners = work->mesh->triangles[work->tree->triangles[i].source];
        for (int corner = 0; corner < 3; corner++) {
            double along = fw_dot(work->mesh->positions[corners[corner]], work->direction);
            work->furthest = FW_MAX(work->furthest, along);
        }
    }
}

static void try_node(search *work, size_t node) {
    size_t first_leaf = (size_t)1 << work->tree->depth;
    if (node >= first_leaf) {
        try_leaf(work, node - first_leaf);
        return;
    }
    const double bounds[2] = {bound_of(work, 2 * node), bound_of(work, 2 * node + 1)};
    size_t better = bounds[1] > bounds[0];
    for (size_t turn = 0; turn < 2; turn++) {
        if (bounds[better ^ turn] >= work->furthest) {
            try_node(work, 2 * node + (better ^ turn));
        }
    }
}

double fw_triangle_tree_extent(const fw_triangle_tree *tree, const fw_mesh *mesh,
                               const double direction[3]) {
    double slack = SLACK * tree->unit * fw_vec_length(fw_vec_of(direction));
    search work = {tree, mesh, direction, fw_dot(tree->origin, direction) + slack, -INFINITY};
    try_node(&work, 1);
    return work.furthest;
}
