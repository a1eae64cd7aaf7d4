#include "field/sphere_tree.h"

#include "compute/scan.h"
#include "gpu/pass.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_HEIGHT = 29, // Places stay within an int, with room for an origin outside the root.
    CHUNK_SIZE = 64,
    LEAF_SIZE = 3, // A node with no more small spheres than this is not split.
    NODE_BYTES = 16,
    SPHERE_BYTES = 16,
    MAX_SHORTCUTS = 1 << 22,
    SHORTCUTS_PER_NODE = 8,
};

/** The width of a leaf over the reach of its spheres, from their centres. Narrower leaves have
 *  shorter lists, but a ray crosses more of them, and each sphere is copied to more. */
#define LEAF_WIDTH 1.6
#define BRANCH_MARK UINT32_MAX

/** The room that a level's children need, as classify.comp orders it. */
typedef struct needs {
    uint32_t branches, chunks, ids_in_branches, ids_in_leaves;
} needs;

/** Branches of one height, and the leaves that were made with them. */
typedef struct level {
    int height;
    needs size;
    fw_buffer *branches, *ids;
} level;

typedef struct builder {
    fw_gpu *gpu;
    const fw_sphere_tree_params *params;
    fw_sphere_tree *tree;
    fw_arena scratch;
    fw_buffer *longest_list;
    level levels[MAX_HEIGHT + 1];
    int level_count;
    size_t node_count, listed_count;
} builder;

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
                         ldexp(span, 3 - MAX_HEIGHT));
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

static bool start_at_root(builder *build, fw_arena *arena, fw_error *error) {
    fw_sphere_tree *tree = build->tree;
    uint32_t count = (uint32_t)build->params->count;
    bool splits = count > LEAF_SIZE && tree->height > 0;
    uint32_t *ids = fw_alloc(count, sizeof *ids, error);
    if (!ids) {
        return false;
    }
    for (uint32_t id = 0; id < count; id++) {
        ids[id] = id;
    }
    level *root = &build->levels[build->level_count++];
    root->ids = fw_buffer_create(build->gpu, &build->scratch, count * sizeof *ids, ids, error);
    free(ids);
    root->height = tree->height;
    root->size = splits ? (needs){1, (count + CHUNK_SIZE - 1) / CHUNK_SIZE, count, 0}
                        : (needs){.ids_in_leaves = count};
    build->node_count = 1;
    build->listed_count = root->size.ids_in_leaves;

    const uint32_t branch[8] = {[5] = count};
    const uint32_t node[4] = {splits, splits ? BRANCH_MARK : count, (uint32_t)tree->height};
    fw_gpu *gpu = build->gpu;
    root->branches = fw_buffer_create(gpu, &build->scratch, sizeof branch, branch, error);
    tree->nodes = fw_buffer_create(gpu, arena, sizeof node, node, error);
    build->longest_list =
        fw_buffer_create(gpu, &build->scratch, sizeof count, &root->size.ids_in_leaves, error);
    return root->ids && root->branches && tree->nodes && build->longest_list;
}

/** Runs one of the shaders that include level.glsl, on the newest level. */
static bool run_on_level(const builder *build, const char *shader, size_t invocations,
                         const fw_binding *bindings, fw_error *error) {
    const fw_sphere_tree *tree = build->tree;
    const level *parents = &build->levels[build->level_count - 1];
    const fw_binding shared[] = {
        {"spheres", .buffer = build->params->spheres, .texel = FW_TEXEL_RGBA32F},
        {"reach", .value = {build->params->reach}},
        {"frame.size", .value = {tree->cell_size}},
        {"frame.origin", .value = {tree->origin[0], tree->origin[1], tree->origin[2]}},
        {"chunk_size", .value = {CHUNK_SIZE}},
        {"height", .value = {parents->height}},
        {"branch_count", .value = {parents->size.branches}},
        {"chunk_count", .value = {parents->size.chunks}},
        {"branches", .buffer = parents->branches, .texel = FW_TEXEL_RGBA32UI},
        {"ids", .buffer = parents->ids, .texel = FW_TEXEL_R32UI},
        {0},
    };
    fw_gpu_pass pass = {.shader = shader,
                        .bindings = bindings,
                        .more_bindings = shared,
                        .invocations = {invocations}};
    return fw_gpu_run(build->gpu, &pass, error);
}

/** Returns the prefix sums of the newest level's slots. */
static fw_buffer *count_children(const builder *build, fw_arena *arena, fw_error *error) {
    const level *parents = &build->levels[build->level_count - 1];
    size_t slot_count = 8 * (size_t)parents->size.chunks;
    fw_buffer *slots =
        fw_buffer_create(build->gpu, arena, slot_count * FW_SCAN_ELEMENT_BYTES, NULL, error);
    // Leaves come out within a factor of sqrt(2) of their best width.
    double child_width = ldexp(build->tree->cell_size, parents->height - 1);
    double small_reach =
        parents->height > 1 ? child_width / (leaf_width(build->params) * M_SQRT2) : 0;
    const fw_binding bindings[] = {
        {"small_reach", .value = {small_reach}},
        {"slots", .buffer = slots, .texel = FW_TEXEL_RGBA32UI},
        {0},
    };
    return slots && run_on_level(build, "field/sphere_tree/count.comp", parents->size.chunks,
                                 bindings, error)
               ? fw_scan(build->gpu, arena, slots, slot_count, error)
               : NULL;
}

/** Returns the prefix sums of what each child needs, and fills `total`. */
static fw_buffer *classify_children(const builder *build, fw_arena *arena, fw_buffer *slot_sums,
                                    double leaf_size, needs *total, fw_error *error) {
    size_t children = 8 * (size_t)build->levels[build->level_count - 1].size.branches;
    fw_buffer *each = fw_buffer_create(build->gpu, arena, children * sizeof(needs), NULL, error);
    const fw_binding bindings[] = {
        {"slot_sums", .buffer = slot_sums, .texel = FW_TEXEL_RGBA32UI},
        {"leaf_size", .value = {leaf_size}},
        {"needs", .buffer = each, .texel = FW_TEXEL_RGBA32UI},
        {0},
    };
    if (!each ||
        !run_on_level(build, "field/sphere_tree/classify.comp", children, bindings, error)) {
        return NULL;
    }
    fw_buffer *sums = fw_scan(build->gpu, arena, each, children, error);
    return sums && fw_buffer_read(sums, children * sizeof(needs), sizeof(needs), total, error)
               ? sums
               : NULL;
}

/** Whether the lists that splitting would give, about four times as long, might not fit. */
static bool would_overflow(const builder *build, const needs *size) {
    size_t most = FW_MIN(fw_gpu_describe(build->gpu)->max_buffer_texels, (size_t)INT32_MAX / 2);
    return build->listed_count + size->ids_in_leaves + 4 * (size_t)size->ids_in_branches > most;
}

static bool split_level(builder *build, fw_arena *arena, fw_error *error) {
    const level *parents = &build->levels[build->level_count - 1];
    level next = {.height = parents->height - 1};
    fw_buffer *slot_sums = count_children(build, arena, error);
    fw_buffer *need_sums =
        slot_sums ? classify_children(build, arena, slot_sums, LEAF_SIZE, &next.size, error) : NULL;
    if (need_sums && would_overflow(build, &next.size)) {
        need_sums = classify_children(build, arena, slot_sums, UINT32_MAX, &next.size, error);
    }
    if (!need_sums) {
        return false;
    }
    size_t children = 8 * (size_t)parents->size.branches;
    size_t ids = (size_t)next.size.ids_in_branches + next.size.ids_in_leaves;
    next.ids = fw_buffer_create(build->gpu, &build->scratch, ids * sizeof(uint32_t), NULL, error);
    next.branches = fw_buffer_create(build->gpu, &build->scratch,
                                     (size_t)next.size.branches * 2 * NODE_BYTES, NULL, error);
    const fw_binding bindings[] = {
        {"slot_sums", .buffer = slot_sums, .texel = FW_TEXEL_RGBA32UI},
        {"need_sums", .buffer = need_sums, .texel = FW_TEXEL_RGBA32UI},
        {"first_node", .value = {(double)build->node_count}},
        {"first_leaf", .value = {(double)build->listed_count}},
        {"ids_in_branches", .value = {next.size.ids_in_branches}},
        {"nodes", .buffer = build->tree->nodes, .texel = FW_TEXEL_RGBA32UI},
        {"next_branches", .buffer = next.branches, .texel = FW_TEXEL_RGBA32UI},
        {"next_ids", .buffer = next.ids, .texel = FW_TEXEL_R32UI},
        {"Longest", .buffer = build->longest_list},
        {0},
    };
    if (!next.ids || !next.branches ||
        !fw_buffer_reserve(build->tree->nodes, (build->node_count + children) * NODE_BYTES,
                           error) ||
        !run_on_level(build, "field/sphere_tree/link.comp", children, bindings, error) ||
        !run_on_level(build, "field/sphere_tree/deal.comp", parents->size.chunks, bindings,
                      error)) {
        return false;
    }
    build->node_count += children;
    build->listed_count += next.size.ids_in_leaves;
    build->levels[build->level_count++] = next;
    return true;
}

static bool gather_lists(const builder *build, fw_arena *arena, fw_error *error) {
    fw_sphere_tree *tree = build->tree;
    fw_buffer *colours = build->params->colours;
    size_t count = build->listed_count;
    tree->lists = fw_buffer_create(build->gpu, arena, count * SPHERE_BYTES, NULL, error);
    if (colours) {
        tree->list_colours =
            fw_buffer_create(build->gpu, arena, count * sizeof(uint32_t), NULL, error);
    }
    bool going = tree->lists && (!colours || tree->list_colours);
    double first_leaf = 0;
    for (const level *at = build->levels; going && at < build->levels + build->level_count; at++) {
        const fw_binding bindings[] = {
            {"ids", .buffer = at->ids, .texel = FW_TEXEL_R32UI},
            {"first_id", .value = {at->size.ids_in_branches}},
            {"count", .value = {at->size.ids_in_leaves}},
            {"first_leaf", .value = {first_leaf}},
            {"spheres", .buffer = build->params->spheres, .texel = FW_TEXEL_RGBA32F},
            {"lists", .buffer = tree->lists, .texel = FW_TEXEL_RGBA32F},
            {"colours", .buffer = colours, .texel = FW_TEXEL_R32UI},
            {"list_colours", .buffer = tree->list_colours, .texel = FW_TEXEL_R32UI},
            {0},
        };
        fw_gpu_pass pass = {.shader = "field/sphere_tree/gather.comp",
                            .prelude = colours ? "#define COLOURS\n" : NULL,
                            .bindings = bindings,
                            .invocations = {at->size.ids_in_leaves}};
        going = at->size.ids_in_leaves == 0 || fw_gpu_run(build->gpu, &pass, error);
        first_leaf += at->size.ids_in_leaves;
    }
    return going;
}

/** The finest grid, down to the typical leaves, that is not much larger than the tree. */
static size_t size_shortcuts(const builder *build) {
    fw_sphere_tree *tree = build->tree;
    double most = fmin(MAX_SHORTCUTS, SHORTCUTS_PER_NODE * (double)build->node_count);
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

static bool add_shortcuts(const builder *build, fw_error *error) {
    fw_sphere_tree *tree = build->tree;
    size_t count = size_shortcuts(build);
    tree->first_shortcut = build->node_count;
    const double *size = tree->shortcut_size;
    const fw_binding bindings[] = {
        {"nodes", .buffer = tree->nodes, .texel = FW_TEXEL_RGBA32UI},
        {"first", .value = {(double)tree->first_shortcut}},
        {"size", .value = {size[0], size[1], size[2]}},
        {"height", .value = {tree->shortcut_height}},
        {0},
    };
    fw_gpu_pass pass = {
        .shader = "field/sphere_tree/shortcuts.comp", .bindings = bindings, .invocations = {count}};
    return fw_buffer_reserve(tree->nodes, (build->node_count + count) * NODE_BYTES, error) &&
           fw_gpu_run(build->gpu, &pass, error);
}

bool fw_sphere_tree_build(fw_gpu *gpu, fw_arena *arena, const fw_sphere_tree_params *params,
                          fw_sphere_tree *tree, fw_error *error) {
    *tree = (fw_sphere_tree){0};
    lay_out_cells(params, tree);
    builder build = {.gpu = gpu, .params = params, .tree = tree};
    bool going = start_at_root(&build, arena, error);
    while (going && build.levels[build.level_count - 1].size.branches > 0) {
        fw_arena sums = {0};
        going = split_level(&build, &sums, error);
        fw_arena_clear(&sums);
    }
    uint32_t longest = 0;
    going = going && add_shortcuts(&build, error) && gather_lists(&build, arena, error) &&
            fw_buffer_read(build.longest_list, 0, sizeof longest, &longest, error);
    tree->longest_list = longest;
    fw_arena_clear(&build.scratch);
    return going;
}
