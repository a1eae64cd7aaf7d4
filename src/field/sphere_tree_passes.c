/** The sphere tree, a level at a time, by compute passes. */
#include "compute/scan.h"
#include "field/sphere_tree_rules.h"
#include "gpu/loan.h"
#include "gpu/pass.h"

enum {
    CHUNK_SIZE = 64,
    NODE_BYTES = 16,
    SPHERE_BYTES = 16,
};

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
    fw_arena node_arena; /**< Holds the tree's nodes while they grow. */
    fw_buffer *longest_list;
    /** What the host reads goes through this, since a driver may move such a buffer off the card.
     */
    fw_buffer *window;
    level levels[FW_SPHERE_TREE_MAX_HEIGHT + 1];
    int level_count;
    size_t node_count, listed_count;
} builder;

static bool start_at_root(builder *build, fw_error *error) {
    fw_sphere_tree *tree = build->tree;
    uint32_t count = (uint32_t)build->params->count;
    bool splits = fw_sphere_root_splits(build->params, tree);
    level *root = &build->levels[build->level_count++];
    root->height = tree->height;
    root->size = splits ? (needs){1, (count + CHUNK_SIZE - 1) / CHUNK_SIZE, count, 0}
                        : (needs){.ids_in_leaves = count};
    build->node_count = 1;
    build->listed_count = root->size.ids_in_leaves;

    const uint32_t branch[8] = {[5] = count};
    const uint32_t node[4] = {splits, splits ? FW_SPHERE_BRANCH : count, (uint32_t)tree->height};
    fw_gpu *gpu = build->gpu;
    fw_arena *scratch = &build->scratch;
    root->ids = fw_buffer_borrow(gpu, scratch, count * sizeof count, error);
    root->branches = fw_buffer_borrow_for(gpu, scratch, sizeof branch, branch, error);
    tree->nodes = fw_buffer_borrow_for(gpu, &build->node_arena, sizeof node, node, error);
    build->longest_list =
        fw_buffer_borrow_for(gpu, scratch, sizeof count, &root->size.ids_in_leaves, error);
    build->window = fw_buffer_create(gpu, scratch, sizeof(needs), &root->size, error);
    const fw_binding bindings[] = {
        {"ids", .buffer = root->ids, .texel = FW_TEXEL_R32UI}, {"count", .value = {count}}, {0}};
    fw_gpu_pass pass = {"field/sphere_tree/number.comp", .bindings = bindings,
                        .invocations = {count}};
    return root->ids && root->branches && tree->nodes && build->longest_list && build->window &&
           fw_gpu_run(gpu, &pass, error);
}

static bool read_back(const builder *build, fw_buffer *buffer, size_t offset, size_t bytes,
                      void *data, fw_error *error) {
    return fw_buffer_copy(build->window, 0, buffer, offset, bytes, error) &&
           fw_buffer_read(build->window, 0, bytes, data, error);
}

/** Moves the nodes to a buffer in `arena` that has room for more. */
static bool move_nodes(const builder *build, fw_arena *arena, size_t more, fw_error *error) {
    fw_buffer *old = build->tree->nodes;
    fw_buffer *larger = build->tree->nodes =
        fw_buffer_borrow(build->gpu, arena, (build->node_count + more) * NODE_BYTES, error);
    return larger && fw_buffer_copy(larger, 0, old, 0, build->node_count * NODE_BYTES, error);
}

static bool add_nodes(builder *build, size_t more, fw_error *error) {
    fw_arena old = build->node_arena;
    build->node_arena = (fw_arena){0};
    bool moved = move_nodes(build, &build->node_arena, more, error);
    fw_arena_clear(&old);
    return moved;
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
        fw_buffer_borrow(build->gpu, arena, slot_count * FW_SCAN_ELEMENT_BYTES, error);
    const fw_binding bindings[] = {
        {"small_reach",
         .value = {fw_sphere_small_reach(build->params, build->tree, parents->height - 1)}},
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
    fw_buffer *each = fw_buffer_borrow(build->gpu, arena, children * sizeof(needs), error);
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
    return sums && read_back(build, sums, children * sizeof(needs), sizeof(needs), total, error)
               ? sums
               : NULL;
}

/** Whether the lists that splitting would give, about four times as long, might not fit. */
static bool would_overflow(const builder *build, const needs *size) {
    return build->listed_count + size->ids_in_leaves + 4 * (size_t)size->ids_in_branches >
           build->params->most_listed;
}

static bool split_level(builder *build, fw_arena *arena, fw_error *error) {
    const level *parents = &build->levels[build->level_count - 1];
    level next = {.height = parents->height - 1};
    fw_buffer *slot_sums = count_children(build, arena, error);
    fw_buffer *need_sums = slot_sums ? classify_children(build, arena, slot_sums,
                                                         FW_SPHERE_LEAF_SIZE, &next.size, error)
                                     : NULL;
    if (need_sums && would_overflow(build, &next.size)) {
        need_sums = classify_children(build, arena, slot_sums, UINT32_MAX, &next.size, error);
    }
    size_t children = 8 * (size_t)parents->size.branches;
    if (!need_sums || !add_nodes(build, children, error)) {
        return false;
    }
    size_t ids = (size_t)next.size.ids_in_branches + next.size.ids_in_leaves;
    next.ids = fw_buffer_borrow(build->gpu, &build->scratch, ids * sizeof(uint32_t), error);
    next.branches = fw_buffer_borrow(build->gpu, &build->scratch,
                                     (size_t)next.size.branches * 2 * NODE_BYTES, error);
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
    tree->lists = fw_buffer_borrow(build->gpu, arena, count * SPHERE_BYTES, error);
    if (colours) {
        tree->list_colours = fw_buffer_borrow(build->gpu, arena, count * sizeof(uint32_t), error);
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

static bool add_shortcuts(const builder *build, fw_arena *arena, fw_error *error) {
    fw_sphere_tree *tree = build->tree;
    size_t count = fw_sphere_plan_shortcuts(tree, build->node_count);
    if (!move_nodes(build, arena, count, error)) {
        return false;
    }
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
    return fw_gpu_run(build->gpu, &pass, error);
}

bool fw_sphere_tree_by_passes(fw_gpu *gpu, fw_arena *arena, const fw_sphere_tree_params *params,
                              fw_sphere_tree *tree, fw_error *error) {
    builder build = {.gpu = gpu, .params = params, .tree = tree};
    bool going = start_at_root(&build, error);
    while (going && build.levels[build.level_count - 1].size.branches > 0) {
        fw_arena sums = {0};
        going = split_level(&build, &sums, error);
        fw_arena_clear(&sums);
    }
    uint32_t longest = 0;
    going = going && add_shortcuts(&build, arena, error) && gather_lists(&build, arena, error) &&
            read_back(&build, build.longest_list, 0, sizeof longest, &longest, error);
    tree->longest_list = longest;
    tree->listed_count = build.listed_count;
    fw_arena_clear(&build.node_arena);
    fw_arena_clear(&build.scratch);
    return going;
}
