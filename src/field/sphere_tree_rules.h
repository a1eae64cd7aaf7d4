/** What the two builders of the sphere tree share, so that they make the same tree. */
#ifndef FW_FIELD_SPHERE_TREE_RULES_H
#define FW_FIELD_SPHERE_TREE_RULES_H

#include "field/sphere_tree.h"

enum {
    /** Places stay within an int, with room for an origin outside the root. */
    FW_SPHERE_TREE_MAX_HEIGHT = 29,
    FW_SPHERE_LEAF_SIZE = 8, /**< A node with no more small spheres than this is not split. */
};

#define FW_SPHERE_BRANCH UINT32_MAX

/** As shaders/field/sphere_tree/node.glsl describes it. */
typedef struct fw_sphere_node {
    uint32_t first, count, height, parent;
} fw_sphere_node;

static inline bool fw_sphere_root_splits(const fw_sphere_tree_params *params,
                                         const fw_sphere_tree *tree) {
    return params->count > FW_SPHERE_LEAF_SIZE && tree->height > 0;
}

/** Spheres that reach less far than this are small beside a node of that height, so that splitting
 *  it would part them. */
double fw_sphere_small_reach(const fw_sphere_tree_params *params, const fw_sphere_tree *tree,
                             int height);

/** Chooses the finest grid, down to the typical leaves, that is not much larger than the tree, and
 *  returns the count of its cells. */
size_t fw_sphere_plan_shortcuts(fw_sphere_tree *tree, size_t node_count);

/** Each completes a tree whose cells are laid out. They number its nodes in different orders. */
bool fw_sphere_tree_by_passes(fw_gpu *gpu, fw_arena *arena, const fw_sphere_tree_params *params,
                              fw_sphere_tree *tree, fw_error *error);
bool fw_sphere_tree_on_threads(fw_gpu *gpu, fw_arena *arena, const fw_sphere_tree_params *params,
                               fw_sphere_tree *tree, fw_error *error);

#endif
