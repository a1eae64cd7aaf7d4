/** An octree over spheres. Each leaf lists every sphere that comes within
 *  reach of it, and a node is split only where that shortens the lists. So a large sphere costs as
 *  many entries as it meets leaves, and the space between clusters costs only depth.
 *  shaders/field/sphere_tree/node.glsl gives the layout. */
#ifndef FW_FIELD_SPHERE_TREE_H
#define FW_FIELD_SPHERE_TREE_H

#include "gpu/resource.h"

typedef enum fw_sphere_builder {
    FW_SPHERE_BUILDER_FASTEST, /**< The passes, unless the driver would run them on the CPU. */
    FW_SPHERE_BUILDER_PASSES,
    FW_SPHERE_BUILDER_THREADS,
} fw_sphere_builder;

/** Lengths are in field space. */
typedef struct fw_sphere_tree_params {
    size_t count;
    fw_buffer *spheres; /**< Four floats each: the centre and the radius. */
    fw_buffer *colours; /**< Four bytes each, or NULL. */
    fw_box bounds;      /**< Of the spheres, without their reach. */
    double reach;       /**< How far beyond its radius a sphere must be listed. */
    double typical_radius, least_radius;
    bool narrow; /**< Lists under half as long, for three times the memory. */
    fw_sphere_builder builder;
    /** Leaves are made wider if their lists would be longer in all. Default: the driver's limit. */
    size_t most_listed;
} fw_sphere_tree_params;

typedef struct fw_sphere_tree {
    fw_buffer *nodes;        /**< The nodes, then the shortcuts. */
    fw_buffer *lists;        /**< The spheres of every leaf. */
    fw_buffer *list_colours; /**< Their colours, or NULL. */
    size_t listed_count, longest_list;

    double cell_size;   /**< Of the finest cell. */
    double origin[3];   /**< The place of field space's origin, in cells. */
    double extent[3];   /**< How many cells hold everything within reach. */
    int height;         /**< Of the root. */
    int typical_height; /**< Of the leaves among typical spheres. */

    size_t first_shortcut;
    int shortcut_height;
    double shortcut_size[3];
} fw_sphere_tree;

/** The tree's buffers belong to `arena`. */
bool fw_sphere_tree_build(fw_gpu *gpu, fw_arena *arena, const fw_sphere_tree_params *params,
                          fw_sphere_tree *tree, fw_error *error);

#endif
