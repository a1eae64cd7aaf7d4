/** A part of the sphere tree that one thread grows, in host memory. */
#ifndef FW_FIELD_SPHERE_TREE_PART_H
#define FW_FIELD_SPHERE_TREE_PART_H

#include "field/sphere_tree_rules.h"

/** In place of a count: a branch that is left to the part `next[first]`. */
#define FW_SPHERE_HANDED_ON (FW_SPHERE_BRANCH - 1)

typedef struct fw_sphere_cube {
    int corner[3], height;
} fw_sphere_cube;

/** What all the parts of a tree share. */
typedef struct fw_sphere_growth {
    const fw_sphere_tree *tree;
    const float *spheres; /**< Four each. */
    float reach;
    float small_reach[FW_SPHERE_TREE_MAX_HEIGHT + 1]; /**< By height. */
} fw_sphere_growth;

typedef struct fw_sphere_ids {
    uint32_t *ids;
    size_t count, capacity;
} fw_sphere_ids;

typedef struct fw_sphere_part {
    fw_sphere_cube cube; /**< Of the branch that it grows from. */
    fw_sphere_ids stack; /**< At first, that branch's list. */

    /** If not NULL, that list and its spheres, side by side so that they stay in the cache. The
     *  other lists then count within these. */
    uint32_t *own_ids;
    float *own_spheres, *own_reaches;

    /** From the branch's children on. Only `first` and `count` are set, within the part. */
    fw_sphere_node *nodes;
    size_t node_count, node_capacity;
    fw_sphere_ids listed;
    size_t longest_list;
    struct fw_sphere_part *next[8]; /**< By child. A long list is split once, and handed on. */

    /** Places in the whole tree. */
    size_t branch_node, first_node, first_listed;
} fw_sphere_part;

static inline fw_sphere_cube fw_sphere_cube_child(fw_sphere_cube cube, int child) {
    cube.height--;
    for (int axis = 0; axis < 3; axis++) {
        cube.corner[axis] += (child >> axis & 1) << cube.height;
    }
    return cube;
}

/** A part whose list has room for `count` ids, for the caller to fill. NULL if memory ran out. */
fw_sphere_part *fw_sphere_part_create(fw_sphere_cube cube, size_t count);
/** Leaves the parts in `next`. */
void fw_sphere_part_destroy(fw_sphere_part *part);

/** Returns false if memory ran out. */
bool fw_sphere_part_grow(fw_sphere_part *part, const fw_sphere_growth *growth);

#endif
