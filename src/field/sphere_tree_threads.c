/** The sphere tree, depth first, on the host's threads. Parts grow apart with lists of ids, and
 *  then each writes its nodes and spheres straight into the driver's buffers. How the tree is cut
 *  into parts depends on the spheres alone, so any number of threads gives the same bytes. */
#include "base/error.h"
#include "base/parallel.h"
#include "field/sphere_tree_part.h"
#include "gpu/loan.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define SPHERE_BYTES (4 * sizeof(float))

typedef struct builder {
    const fw_sphere_tree_params *params;
    fw_sphere_tree *tree;
    fw_sphere_growth growth;
    const uint32_t *colours;

    fw_sphere_part **parts; /**< Each comes after the one that handed it on. */
    size_t part_count, part_capacity, first_ungrown;
    atomic_size_t ids_held; /**< In leaves, and in the lists of parts that are handed on. */
    atomic_bool out_of_memory;

    fw_sphere_node *nodes;
    float *lists;
    uint32_t *list_colours;
} builder;

static void drop_parts(builder *build) {
    while (build->part_count > 0) {
        fw_sphere_part_destroy(build->parts[--build->part_count]);
    }
    build->first_ungrown = 0;
}

/** Takes over the part, whatever happens. */
static void add_part(builder *build, fw_sphere_part *part) {
    fw_sphere_part **parts = fw_grow(build->parts, &build->part_capacity, build->part_count + 1,
                                     sizeof(fw_sphere_part *), NULL);
    build->parts = parts ? parts : build->parts;
    if (parts && part) {
        parts[build->part_count++] = part;
    } else {
        fw_sphere_part_destroy(part);
        build->out_of_memory = true;
    }
}

static bool overflows(const builder *build) {
    return build->ids_held > build->params->most_listed;
}

static void grow_part(void *user, size_t index) {
    builder *build = user;
    fw_sphere_part *part = build->parts[build->first_ungrown + index];
    if (overflows(build)) {
        return;
    }
    if (!fw_sphere_part_grow(part, &build->growth)) {
        build->out_of_memory = true;
    }
    build->ids_held += part->listed.count;
    for (int child = 0; child < 8; child++) {
        build->ids_held += part->next[child] ? part->next[child]->stack.count : 0;
    }
}

/** Splits nothing that is `least_height` high or lower, except the root. */
static void grow_parts(builder *build, int least_height) {
    const fw_sphere_tree *tree = build->tree;
    for (int height = 0; height <= tree->height; height++) {
        build->growth.small_reach[height] =
            height > least_height ? (float)fw_sphere_small_reach(build->params, tree, height) : 0;
    }
    fw_sphere_part *root =
        fw_sphere_part_create((fw_sphere_cube){.height = tree->height}, build->params->count);
    for (; root && root->stack.count < build->params->count; root->stack.count++) {
        root->stack.ids[root->stack.count] = (uint32_t)root->stack.count;
    }
    add_part(build, root);
    size_t listed = 0;
    build->ids_held = 0;
    while (build->first_ungrown < build->part_count && !build->out_of_memory && !overflows(build)) {
        size_t end = build->part_count;
        build->ids_held = listed;
        fw_parallel_for(end - build->first_ungrown, grow_part, build);
        for (; build->first_ungrown < end; build->first_ungrown++) {
            const fw_sphere_part *part = build->parts[build->first_ungrown];
            listed += part->listed.count;
            for (int child = 0; child < 8; child++) {
                if (part->next[child]) {
                    add_part(build, part->next[child]);
                }
            }
        }
    }
}

static bool grow_tree(builder *build, fw_error *error) {
    int least_height = 0;
    grow_parts(build, least_height);
    while (overflows(build) && !build->out_of_memory && least_height < build->tree->height - 1) {
        drop_parts(build);
        least_height = FW_MAX(least_height + 1, build->tree->typical_height);
        grow_parts(build, least_height);
    }
    return !build->out_of_memory ||
           fw_fail(error, FW_ERROR_SYSTEM,
                   "out of memory for its tree; free some, or use fewer spheres");
}

/** Returns the count of nodes. */
static size_t place_parts(const builder *build) {
    fw_sphere_tree *tree = build->tree;
    size_t node_count = 1;
    for (size_t i = 0; i < build->part_count; i++) {
        fw_sphere_part *part = build->parts[i];
        part->first_node = node_count;
        part->first_listed = tree->listed_count;
        node_count += part->node_count;
        tree->listed_count += part->listed.count;
        tree->longest_list = FW_MAX(tree->longest_list, part->longest_list);
        for (size_t child = 0; child < 8; child++) {
            if (part->next[child]) {
                part->next[child]->branch_node = part->first_node + child;
            }
        }
    }
    return node_count;
}

/** Writes a node, and copies it to the shortcuts if it is the deepest that holds their cells. */
static void write_node(const builder *build, size_t index, fw_sphere_node node,
                       const fw_sphere_cube *cube) {
    const fw_sphere_tree *tree = build->tree;
    build->nodes[index] = node;
    int above = cube->height - tree->shortcut_height;
    if (above < 0 || (above > 0 && node.count == FW_SPHERE_BRANCH)) {
        return;
    }
    int size[3];
    int low[3];
    int high[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = (int)tree->shortcut_size[axis];
        low[axis] = cube->corner[axis] >> tree->shortcut_height;
        high[axis] = FW_MIN(low[axis] + (1 << above), size[axis]);
    }
    fw_sphere_node *shortcuts = build->nodes + tree->first_shortcut;
    for (int z = low[2]; z < high[2]; z++) {
        for (int y = low[1]; y < high[1]; y++) {
            for (int x = low[0]; x < high[0]; x++) {
                shortcuts[x + size[0] * (y + size[1] * z)] = node;
            }
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree is high.
static void write_children(const builder *build, const fw_sphere_part *part, size_t first,
                           size_t parent, fw_sphere_cube cube) {
    for (size_t at = first; at < first + 8; at++) {
        fw_sphere_cube inner = fw_sphere_cube_child(cube, (int)(at - first));
        fw_sphere_node node = part->nodes[at];
        size_t start = node.count ? part->first_listed + node.first : 0;
        if (node.count == FW_SPHERE_BRANCH) {
            write_children(build, part, node.first, part->first_node + at, inner);
            start = part->first_node + node.first;
        } else if (node.count == FW_SPHERE_HANDED_ON) {
            start = part->next[node.first]->first_node;
            node.count = FW_SPHERE_BRANCH;
        }
        node =
            (fw_sphere_node){(uint32_t)start, node.count, (uint32_t)inner.height, (uint32_t)parent};
        write_node(build, part->first_node + at, node, &inner);
    }
}

static void write_part(void *user, size_t index) {
    const builder *build = user;
    const fw_sphere_part *part = build->parts[index];
    write_children(build, part, 0, part->branch_node, part->cube);
    const uint32_t *ids = part->listed.ids;
    const float *spheres = part->own_spheres ? part->own_spheres : build->growth.spheres;
    float *to = build->lists + 4 * part->first_listed;
    for (size_t i = 0, count = part->listed.count; i < count; i++) {
        memcpy(to + 4 * i, spheres + 4 * (size_t)ids[i], SPHERE_BYTES);
    }
    for (size_t i = 0; build->colours && i < part->listed.count; i++) {
        uint32_t id = part->own_ids ? part->own_ids[ids[i]] : ids[i];
        build->list_colours[part->first_listed + i] = build->colours[id];
    }
}

static void write_tree(builder *build) {
    const fw_sphere_tree *tree = build->tree;
    bool splits = build->part_count > 0;
    size_t count = build->params->count;
    fw_sphere_node root = {splits, splits ? FW_SPHERE_BRANCH : (uint32_t)count,
                           (uint32_t)tree->height, 0};
    write_node(build, 0, root, &(fw_sphere_cube){.height = tree->height});
    fw_parallel_for(build->part_count, write_part, build);
    if (!splits) {
        memcpy(build->lists, build->growth.spheres, count * SPHERE_BYTES);
    }
    if (!splits && build->colours) {
        memcpy(build->list_colours, build->colours, count * sizeof(uint32_t));
    }
}

static void *borrow_mapped(fw_gpu *gpu, fw_arena *arena, fw_arena *maps, size_t bytes,
                           fw_buffer **buffer, fw_error *error) {
    *buffer = fw_buffer_borrow(gpu, arena, bytes, error);
    return *buffer ? fw_buffer_map(*buffer, maps, error) : NULL;
}

static bool make_buffers(builder *build, fw_gpu *gpu, fw_arena *arena, fw_arena *maps,
                         fw_error *error) {
    fw_sphere_tree *tree = build->tree;
    size_t node_count = place_parts(build);
    if (build->part_count == 0) {
        tree->listed_count = tree->longest_list = build->params->count;
    }
    if (overflows(build)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its spheres need lists of over %zu, this driver's limit; thin them",
                       build->params->most_listed);
    }
    size_t texels = node_count + fw_sphere_plan_shortcuts(tree, node_count);
    size_t listed = tree->listed_count;
    build->nodes =
        borrow_mapped(gpu, arena, maps, texels * sizeof(fw_sphere_node), &tree->nodes, error);
    build->lists = borrow_mapped(gpu, arena, maps, listed * SPHERE_BYTES, &tree->lists, error);
    if (build->colours) {
        build->list_colours =
            borrow_mapped(gpu, arena, maps, listed * sizeof(uint32_t), &tree->list_colours, error);
    }
    return build->nodes && build->lists && (!build->colours || build->list_colours);
}

bool fw_sphere_tree_on_threads(fw_gpu *gpu, fw_arena *arena, const fw_sphere_tree_params *params,
                               fw_sphere_tree *tree, fw_error *error) {
    fw_arena maps = {0};
    builder build = {
        .params = params,
        .tree = tree,
        .growth = {tree, fw_buffer_map(params->spheres, &maps, error), (float)params->reach, {0}},
        .colours = params->colours ? fw_buffer_map(params->colours, &maps, error) : NULL,
    };
    bool built = build.growth.spheres && (!params->colours || build.colours) &&
                 (!fw_sphere_root_splits(params, tree) || grow_tree(&build, error)) &&
                 make_buffers(&build, gpu, arena, &maps, error);
    if (built) {
        write_tree(&build);
    }
    drop_parts(&build);
    free(build.parts);
    fw_arena_clear(&maps);
    return built;
}
