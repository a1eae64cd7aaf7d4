/** Builds the tree: each node's triangles are halved at the median of their centres. */
#include "compute/triangle_tree.h"

#include "base/parallel.h"
#include "data/mesh_measure.h"

#include <float.h>
#include <stdlib.h>

enum {
    /** The subtrees this far down are built side by side. */
    PARALLEL_LEVEL = 4,
};

/** Covers the rounding of a box's axes, and of a point's offsets along them. */
#define BOX_SLACK (4 * FLT_EPSILON)

typedef struct entry {
    float centre[3];
    uint32_t source;
} entry;

typedef struct builder {
    const fw_mesh *mesh;
    fw_triangle_tree *tree;
    entry *entries;
    int parallel_level;
} builder;

typedef struct range {
    size_t first, end;
} range;

static range range_of(const fw_triangle_tree *tree, size_t node, int level) {
    size_t index = node - ((size_t)1 << level);
    int below = tree->depth - level;
    return (range){fw_triangle_tree_leaf_start(tree, index << below),
                   fw_triangle_tree_leaf_start(tree, (index + 1) << below)};
}

static void choose_space(fw_triangle_tree *tree, const fw_mesh *mesh) {
    tree->bounds = fw_mesh_bounds(mesh);
    for (int axis = 0; axis < 3; axis++) {
        tree->origin[axis] = (tree->bounds.min[axis] + tree->bounds.max[axis]) / 2;
    }
    double longest = fw_box_longest_side(&tree->bounds);
    tree->unit = isnormal(longest) ? ldexp(1, ilogb(longest)) : 1;
}

uint32_t fw_triangle_tree_first_corner(const fw_mesh *mesh, uint32_t triangle) {
    const uint32_t *corners = mesh->triangles[triangle];
    uint32_t first = 0;
    double longest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        fw_vec edge = fw_vec_sub(fw_vec_of(mesh->positions[corners[(i + 1) % 3]]),
                                 fw_vec_of(mesh->positions[corners[i]]));
        first = fw_vec_dot(edge, edge) > longest ? i : first;
        longest = FW_MAX(longest, fw_vec_dot(edge, edge));
    }
    return first;
}

static fw_tree_triangle place_triangle(const builder *build, uint32_t source) {
    const fw_triangle_tree *tree = build->tree;
    const fw_mesh *mesh = build->mesh;
    uint32_t first = fw_triangle_tree_first_corner(mesh, source);
    double per_metre = 1 / tree->unit;
    fw_tree_triangle triangle = {.source = source};
    for (uint32_t i = 0; i < 3; i++) {
        const double *world = mesh->positions[mesh->triangles[source][(first + i) % 3]];
        for (int axis = 0; axis < 3; axis++) {
            triangle.corners[i][axis] = (float)((world[axis] - tree->origin[axis]) * per_metre);
        }
    }
    return triangle;
}

static int widest_axis(const entry *entries, range part) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = part.first; i < part.end; i++) {
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = FW_MIN(low[axis], entries[i].centre[axis]);
            high[axis] = FW_MAX(high[axis], entries[i].centre[axis]);
        }
    }
    int widest = high[1] - low[1] > high[0] - low[0];
    return high[2] - low[2] > high[widest] - low[widest] ? 2 : widest;
}

/** Moves the entries below `limit` to the front, with no branch, and returns where they end. */
static size_t partition(entry *entries, range part, int axis, float limit) {
    size_t end = part.first;
    for (size_t i = part.first; i < part.end; i++) {
        entry moved = entries[i];
        bool below = moved.centre[axis] < limit;
        entries[i] = entries[end];
        entries[end] = moved;
        end += below;
    }
    return end;
}

/** Quickselect: nothing before `middle` is then further along the axis than anything after it. */
static void split_at(entry *entries, range part, size_t middle, int axis) {
    uint64_t seed = part.end;
    while (part.first < middle && middle < part.end) {
        seed = seed * 6364136223846793005U + 1;
        size_t chosen = part.first + ((seed >> 32) * (part.end - part.first) >> 32);
        float pivot = entries[chosen].centre[axis];
        size_t cut = partition(entries, part, axis, pivot);
        if (cut == part.first) {
            // The pivot is the least, so all that equal it are in their places.
            part.first = partition(entries, part, axis, nextafterf(pivot, INFINITY));
        } else if (middle < cut) {
            part.end = cut;
        } else {
            part.first = cut;
        }
    }
}

static void split_node(const builder *build, size_t node, int level) {
    range part = range_of(build->tree, node, level);
    size_t middle = range_of(build->tree, 2 * node, level + 1).end;
    split_at(build->entries, part, middle, widest_axis(build->entries, part));
}

/** What a node's box and dipole are worked out from. Those of two children add up. */
typedef struct moments {
    fw_vec area, weighted_centre, longest_edge;
    double total_area;
} moments;

static moments add_moments(moments a, moments b) {
    bool first =
        fw_vec_dot(a.longest_edge, a.longest_edge) > fw_vec_dot(b.longest_edge, b.longest_edge);
    return (moments){fw_vec_add(a.area, b.area), fw_vec_add(a.weighted_centre, b.weighted_centre),
                     first ? a.longest_edge : b.longest_edge, a.total_area + b.total_area};
}

static moments moments_of(const fw_tree_triangle *triangle) {
    fw_vec a = fw_vec_of_floats(triangle->corners[0]);
    fw_vec b = fw_vec_of_floats(triangle->corners[1]);
    fw_vec c = fw_vec_of_floats(triangle->corners[2]);
    fw_vec area = fw_vec_scale(fw_vec_cross(fw_vec_sub(b, a), fw_vec_sub(c, a)), 0.5);
    // Triangles with no area still need a centre.
    double weight = fw_vec_length(area) + 1e-30;
    return (moments){area, fw_vec_scale(fw_vec_add(fw_vec_add(a, b), c), weight / 3),
                     fw_vec_sub(b, a), weight};
}

/** A box that lies flat on a patch is loose only by the patch's curvature. Slivers, as machined
 *  parts have, also give it the direction of their length. */
static void choose_axes(const moments *sums, fw_vec axes[3]) {
    bool flat = fw_vec_length(sums->area) > 0.5 * sums->total_area;
    axes[0] = flat ? fw_vec_unit(sums->area) : (fw_vec){{0, 0, 1}};
    fw_vec across = fw_vec_cross(axes[0], sums->longest_edge);
    if (!(fw_vec_dot(across, across) > 2 * sums->total_area)) {
        int least = fabs(axes[0].at[1]) < fabs(axes[0].at[0]);
        least = fabs(axes[0].at[2]) < fabs(axes[0].at[least]) ? 2 : least;
        fw_vec world = {0};
        world.at[least] = 1;
        across = fw_vec_cross(axes[0], world);
    }
    axes[1] = fw_vec_unit(fw_vec_cross(fw_vec_unit(across), axes[0]));
    axes[2] = fw_vec_cross(axes[0], axes[1]);
}

static void fit_node(fw_triangle_tree *tree, size_t node, range part, const moments *sums) {
    fw_vec axes[3];
    choose_axes(sums, axes);
    fw_tree_box box = {0};
    fw_tree_dipole dipole = {.total_area = (float)sums->total_area};
    for (int i = 0; i < 3; i++) {
        dipole.centre[i] = (float)(sums->weighted_centre.at[i] / sums->total_area);
        dipole.area[i] = (float)sums->area.at[i];
        for (int axis = 0; axis < 3; axis++) {
            box.axis[i][axis] = (float)axes[i].at[axis];
        }
    }
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    float reach = 0;
    for (size_t i = part.first; i < part.end; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const float *p = tree->triangles[i].corners[corner];
            float square = 0;
            for (int j = 0; j < 3; j++) {
                float along = box.axis[j][0] * p[0] + box.axis[j][1] * p[1] + box.axis[j][2] * p[2];
                low[j] = FW_MIN(low[j], along);
                high[j] = FW_MAX(high[j], along);
                square += (p[j] - dipole.centre[j]) * (p[j] - dipole.centre[j]);
            }
            reach = FW_MAX(reach, square);
        }
    }
    for (int i = 0; i < 3; i++) {
        box.axis[i][3] = (low[i] + high[i]) / 2;
        box.half[i] = (high[i] - low[i]) / 2 + BOX_SLACK;
    }
    dipole.radius = sqrtf(reach) + BOX_SLACK;
    tree->boxes[node] = box;
    tree->dipoles[node] = dipole;
}

static moments build_node(const builder *build, size_t node, int level) {
    fw_triangle_tree *tree = build->tree;
    range part = range_of(tree, node, level);
    moments sums = {0};
    if (level < tree->depth) {
        split_node(build, node, level);
        sums = build_node(build, 2 * node, level + 1);
        sums = add_moments(sums, build_node(build, 2 * node + 1, level + 1));
    } else {
        for (size_t i = part.first; i < part.end; i++) {
            tree->triangles[i] = place_triangle(build, build->entries[i].source);
            sums = add_moments(sums, moments_of(&tree->triangles[i]));
        }
    }
    fit_node(tree, node, part, &sums);
    return sums;
}

typedef struct crown {
    builder build;
    moments sums[2 << PARALLEL_LEVEL]; /**< By node. */
} crown;

static void build_subtree(void *user, size_t index) {
    crown *top = user;
    size_t node = ((size_t)1 << top->build.parallel_level) + index;
    top->sums[node] = build_node(&top->build, node, top->build.parallel_level);
}

static void build_tree(const builder *build) {
    crown top = {.build = *build};
    for (int level = 0; level < build->parallel_level; level++) {
        for (size_t node = (size_t)1 << level; node < (size_t)2 << level; node++) {
            split_node(build, node, level);
        }
    }
    fw_parallel_for((size_t)1 << build->parallel_level, build_subtree, &top);
    for (int level = build->parallel_level; level-- > 0;) {
        for (size_t node = (size_t)1 << level; node < (size_t)2 << level; node++) {
            top.sums[node] = add_moments(top.sums[2 * node], top.sums[2 * node + 1]);
            fit_node(build->tree, node, range_of(build->tree, node, level), &top.sums[node]);
        }
    }
}

fw_triangle_tree *fw_triangle_tree_create(fw_arena *arena, const fw_mesh *mesh, fw_error *error) {
    fw_triangle_tree *tree = fw_arena_alloc(arena, 1, sizeof *tree, error);
    if (!tree) {
        return NULL;
    }
    size_t count = tree->triangle_count = mesh->triangle_count;
    while ((size_t)FW_MAX_LEAF_TRIANGLES << tree->depth < count) {
        tree->depth++;
    }
    size_t nodes = (size_t)2 << tree->depth;
    tree->triangles = fw_arena_alloc(arena, count, sizeof *tree->triangles, error);
    tree->boxes = fw_arena_alloc(arena, nodes, sizeof *tree->boxes, error);
    tree->dipoles = fw_arena_alloc(arena, nodes, sizeof *tree->dipoles, error);
    builder build = {mesh, tree, fw_alloc(count, sizeof(entry), error),
                     tree->depth > 2 * PARALLEL_LEVEL ? PARALLEL_LEVEL : 0};
    bool made = tree->triangles && tree->boxes && tree->dipoles && build.entries;
    if (made) {
        choose_space(tree, mesh);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t *corners = mesh->triangles[i];
            build.entries[i].source = i;
            for (int axis = 0; axis < 3; axis++) {
                double sum = mesh->positions[corners[0]][axis] + mesh->positions[corners[1]][axis] +
                             mesh->positions[corners[2]][axis];
                build.entries[i].centre[axis] =
                    (float)((sum - 3 * tree->origin[axis]) / tree->unit);
            }
        }
        build_tree(&build);
    }
    free(build.entries);
    return made ? tree : NULL;
}
