#include "field/sphere_tree.h"

#include "field/sphere_tree_rules.h"

#include <math.h>

enum {
    MAX_SHORTCUTS = 1 << 22,
    SHORTCUTS_PER_NODE = 8,
};

/** The width of a leaf over the reach of its spheres, from their centres. Narrower leaves have
 *  shorter lists, but a ray crosses more of them, and each sphere is copied to more. */
#define LEAF_WIDTH 1.6

static double leaf_width(const fw_sphere_tree_params *params) {
    return params->narrow ? LEAF_WIDTH / 2 : LEAF_WIDTH;
}

/** Chooses the cells so that some height is just right for typical spheres. */
static void lay_out_cells(const fw_sphere_tree_params *params, fw_sphere_tree *tree) {
    const fw_box *bounds = &params->bounds;
    double typical_reach = params->typical_radius + params->reach;
    double margin = params->reach + 0.01 * typical_reach;
    double span = 0;
    for (int axis = 0; axis < 3; axis++) {
        span = fmax(span, fmax(bounds->max[axis], 0) - fmin(bounds->min[axis], 0) + 2 * margin);
    }
    margin += 4e-6 * span;
    double leaf = leaf_width(params) * typical_reach;
    double finest = fmax(leaf_width(params) * (params->least_radius + params->reach),
                         ldexp(span, 3 - FW_SPHERE_TREE_MAX_HEIGHT));
    int halvings = (int)ceil(log2(leaf / finest));
    tree->cell_size = (float)ldexp(leaf, -halvings);
    double widest = 1;
    for (int axis = 0; axis < 3; axis++) {
        tree->origin[axis] = -floor((bounds->min[axis] - margin) / tree->cell_size);
        tree->extent[axis] =
            ceil((bounds->max[axis] + margin) / tree->cell_size) + tree->origin[axis];
        widest = fmax(widest, tree->extent[axis]);
    }
    tree->height = (int)ceil(log2(widest));
    tree->typical_height = FW_MIN(FW_MAX(halvings, 0), tree->height);
}

double fw_sphere_small_reach(const fw_sphere_tree_params *params, const fw_sphere_tree *tree,
                             int height) {
    // Leaves come out within a factor of sqrt(2) of their best width.
    return height > 0 ? ldexp(tree->cell_size, height) / (leaf_width(params) * M_SQRT2) : 0;
}

size_t fw_sphere_plan_shortcuts(fw_sphere_tree *tree, size_t node_count) {
    tree->first_shortcut = node_count;
    double most = fmin(MAX_SHORTCUTS, SHORTCUTS_PER_NODE * (double)node_count);
    for (tree->shortcut_height = tree->typical_height;; tree->shortcut_height++) {
        double count = 1;
        for (int axis = 0; axis < 3; axis++) {
            tree->shortcut_size[axis] = ceil(ldexp(tree->extent[axis], -tree->shortcut_height));
            count *= tree->shortcut_size[axis];
        }
        if (count <= most) {
            return (size_t)count;
        }
    }
}

bool fw_sphere_tree_build(fw_gpu *gpu, fw_arena *arena, const fw_sphere_tree_params *params,
                          fw_sphere_tree *tree, fw_error *error) {
    const fw_gpu_info *driver = fw_gpu_describe(gpu);
    fw_sphere_tree_params settled = *params;
    if (settled.most_listed == 0) {
        settled.most_listed = FW_MIN(driver->max_buffer_texels, (size_t)INT32_MAX / 2);
    }
    *tree = (fw_sphere_tree){0};
    lay_out_cells(params, tree);
    // Building is all scattered writes, which a software rasteriser makes lane by lane.
    bool threads = params->builder == FW_SPHERE_BUILDER_FASTEST
                       ? driver->software
                       : params->builder == FW_SPHERE_BUILDER_THREADS;
    return threads ? fw_sphere_tree_on_threads(gpu, arena, &settled, tree, error)
                   : fw_sphere_tree_by_passes(gpu, arena, &settled, tree, error);
}
