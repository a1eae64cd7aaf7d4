#include "io/hierarchy.h"

#include "base/error.h"

#include <stdlib.h>

typedef struct extent {
    size_t nodes, depth; /**< Below a node. */
} extent;

typedef struct fw_hierarchy_link {
    int64_t parent, child;
    extent known; /**< Of the parent, in the first of its links. Zero until it is measured. */
} link;

bool fw_hierarchy_link(fw_hierarchy *tree, int64_t parent, int64_t child, fw_error *error) {
    link *links = fw_grow(tree->links, &tree->capacity, tree->count + 1, sizeof *links, error);
    if (links) {
        tree->links = links;
        links[tree->count++] = (link){.parent = parent, .child = child};
    }
    return links != NULL;
}

static int by_parent(const void *first, const void *second) {
    int64_t a = ((const link *)first)->parent;
    int64_t b = ((const link *)second)->parent;
    return (a > b) - (a < b);
}

static size_t first_link(const fw_hierarchy *tree, int64_t parent) {
    size_t low = 0;
    for (size_t high = tree->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tree->links[middle].parent < parent) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool fits(extent below) {
    return below.depth <= FW_MAX_HIERARCHY_DEPTH && below.nodes <= FW_MAX_HIERARCHY_NODES;
}

/** It stops at the first thing that is past a limit. A ring is found by its depth. */
static extent measure(fw_hierarchy *tree, int64_t node, size_t above) {
    size_t first = first_link(tree, node);
    if (first == tree->count || tree->links[first].parent != node) {
        return (extent){0};
    }
    if (tree->links[first].known.nodes > 0) {
        return tree->links[first].known;
    }
    extent all = {.depth = above < FW_MAX_HIERARCHY_DEPTH ? 0 : above + 1};
    for (size_t i = first; i < tree->count && tree->links[i].parent == node && fits(all); i++) {
        extent one = measure(tree, tree->links[i].child, above + 1);
        all = (extent){all.nodes + one.nodes + 1, FW_MAX(all.depth, one.depth + 1)};
    }
    return tree->links[first].known = all;
}

bool fw_hierarchy_check(fw_hierarchy *tree, fw_error *error) {
    if (tree->count > 0) {
        qsort(tree->links, tree->count, sizeof *tree->links, by_parent);
    }
    for (size_t i = 0; i < tree->count; i++) {
        extent below = measure(tree, tree->links[i].parent, 0);
        if (below.depth > FW_MAX_HIERARCHY_DEPTH) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "its nodes form a ring, or are nested past the limit of %d deep; "
                           "flatten them",
                           FW_MAX_HIERARCHY_DEPTH);
        }
        if (below.nodes > FW_MAX_HIERARCHY_NODES) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "it is past the limit of %d nodes, with each use counted; join some",
                           FW_MAX_HIERARCHY_NODES);
        }
    }
    return true;
}

void fw_hierarchy_clear(fw_hierarchy *tree) {
    free(tree->links);
    *tree = (fw_hierarchy){0};
}
