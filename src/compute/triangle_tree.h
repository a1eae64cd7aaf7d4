/** A hierarchy of oriented boxes over triangles, for nearest points and winding numbers. It never
 *  changes, so any thread may search it. shaders/field/mesh/tree.glsl reads the same arrays. */
#ifndef FW_COMPUTE_TRIANGLE_TREE_H
#define FW_COMPUTE_TRIANGLE_TREE_H

#include "base/memory.h"
#include "fieldwork/mesh.h"

enum {
    /** Enough for FW_MAX_MESH_TRIANGLES, and for a walk's trail to fit 32 bits. */
    FW_MAX_TREE_DEPTH = 30,
    FW_MAX_LEAF_TRIANGLES = 6,
};

/** The points p for which |dot(axis[i], p) - axis[i][3]| <= half[i]. The axes are orthonormal. */
typedef struct fw_tree_box {
    float axis[3][4];
    float half[4]; /**< The last only fills the texel. */
} fw_tree_box;

/** How a node's triangles look from afar. */
typedef struct fw_tree_dipole {
    float centre[3], radius; /**< A ball that holds them, about their centre of area. */
    float area[3];           /**< The sum of their normals, each times its area. */
    float total_area;
} fw_tree_dipole;

typedef struct fw_tree_triangle {
    float corners[3][3]; /**< The edge from the first to the second is the longest. */
    uint32_t source;     /**< Its number in the mesh. */
} fw_tree_triangle;

/** A complete binary tree. The root is node 1, the children of n are 2n and 2n + 1, and the leaves
 *  start at node 2^depth. Everything is in tree space, (world - origin) / unit, within -1 to 1. */
typedef struct fw_triangle_tree {
    double origin[3], unit;
    fw_box bounds; /**< In the world. */
    int depth;
    size_t triangle_count;
    fw_tree_triangle *triangles;
    fw_tree_box *boxes;
    fw_tree_dipole *dipoles;
} fw_triangle_tree;

/** The mesh needs a triangle, and finite positions. The arena owns the result, which keeps nothing
 *  of the mesh. */
fw_triangle_tree *fw_triangle_tree_create(fw_arena *arena, const fw_mesh *mesh, fw_error *error);

/** Which of a triangle's corners in the mesh comes first in the tree. */
uint32_t fw_triangle_tree_first_corner(const fw_mesh *mesh, uint32_t triangle);

/** Where the triangles of a leaf start, and those of the leaf before it end. Leaves count from 0.
 */
static inline size_t fw_triangle_tree_leaf_start(const fw_triangle_tree *tree, size_t leaf) {
    return leaf * tree->triangle_count >> tree->depth;
}

typedef struct fw_nearest_point {
    double position[3], distance; /**< In the world. The distance has no sign. */
    uint32_t triangle;            /**< Its number in the mesh. */
} fw_nearest_point;

/** The nearest point of any triangle, to within the rounding of tree space to floats. */
fw_nearest_point fw_triangle_tree_nearest(const fw_triangle_tree *tree, const double point[3]);

/** The greatest dot product of `direction` with a corner of `mesh`, which the tree was made from.
 */
double fw_triangle_tree_extent(const fw_triangle_tree *tree, const fw_mesh *mesh,
                               const double direction[3]);

/** The generalised winding number: 1 inside a closed mesh, 0 outside, and between near a hole. It
 *  is an estimate, which is taken again with more care where it is near a half. */
double fw_triangle_tree_winding(const fw_triangle_tree *tree, const double point[3]);

#endif
