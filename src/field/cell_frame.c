#include "field/cell_frame.h"

#include <math.h>

enum {
    MAX_HEIGHT = 28, // Places stay within an int, with room for an origin outside the root.
    MAX_SHORTCUTS = 1 << 21,
    SHORTCUTS_PER_NODE = 4,
};

/** How far around the subject a searched field has cells, in sizes of the subject. */
#define SEARCHED_SURROUND 2.0
/** The part of a cell's width, and of the distance from the origin, that a ray may overrun it by,
 * or a gradient be taken across. */
#define OVERRUN 2e-3
#define ROUNDING 3e-5

void fw_cells_lay_out(fw_cells *cells, const fw_tree *tree) {
    const fw_gpu_field *target = tree->target;
    fw_box subject = fw_field_subject(tree->root);
    double size = 2 * fw_hull_of_box(subject).radius;
    // Bounds hold only the inside. The hull tells how far out the band goes, if it is finite.
    fw_box band = fw_hull_bounds(&tree->root->hull, tree->searched ? 0 : target->band);
    fw_box box =
        fw_box_grow(&tree->reach, tree->searched ? SEARCHED_SURROUND * size : target->band);
    box = fw_box_is_finite(&band) ? fw_box_join(&box, &band) : box;
    double span = 0;
    for (int axis = 0; axis < 3; axis++) {
        span = fmax(span, fmax(box.max[axis], target->origin[axis]) -
                              fmin(box.min[axis], target->origin[axis]));
    }
    cells->size = fmax(target->finest / 16, ldexp(span, 1 - MAX_HEIGHT));
    cells->size = (double)(float)(cells->size / target->unit) * target->unit;
    cells->margin = 2e-3 * target->finest;
    double widest = 2;
    for (int axis = 0; axis < 3; axis++) {
        double origin = 1 - floor((box.min[axis] - target->origin[axis]) / cells->size);
        cells->origin[axis] = (int)origin;
        widest =
            fmax(widest, origin + 1 + ceil((box.max[axis] - target->origin[axis]) / cells->size));
    }
    cells->height = (int)ceil(log2(widest));
}

double fw_cell_margin(const fw_cells *cells, int height) {
    return cells->margin + OVERRUN * (cells->size * (double)(1 << height));
}

void fw_cell_box(const fw_cells *cells, const int corner[3], int height, float min[3],
                 float max[3]) {
    double width = cells->size * (double)(1 << height);
    double margin = fw_cell_margin(cells, height);
    for (int axis = 0; axis < 3; axis++) {
        double low = (corner[axis] - cells->origin[axis]) * cells->size;
        min[axis] = (float)(low - margin - ROUNDING * fabs(low));
        max[axis] = (float)(low + width + margin + ROUNDING * fabs(low + width));
    }
}

/** The finest grid that is not much larger than the octree. */
static size_t size_shortcuts(fw_cells *cells, const fw_box *subject) {
    double most = fmin(MAX_SHORTCUTS, SHORTCUTS_PER_NODE * (double)cells->node_count);
    double last = ldexp(1, cells->height) - 1;
    for (cells->shortcut_height = 0;; cells->shortcut_height++) {
        double count = 1;
        for (int axis = 0; axis < 3; axis++) {
            double low =
                fmin(fmax(subject->min[axis] / cells->size + cells->origin[axis] - 2, 0), last);
            double high =
                fmin(fmax(subject->max[axis] / cells->size + cells->origin[axis] + 2, 0), last);
            cells->shortcut_corner[axis] = (int)low >> cells->shortcut_height;
            cells->shortcut_size[axis] =
                ((int)high >> cells->shortcut_height) + 1 - cells->shortcut_corner[axis];
            count *= cells->shortcut_size[axis];
        }
        if (count <= most) {
            return (size_t)count;
        }
    }
}

static fw_cell_node deepest_node(const fw_cells *cells, const int grid[3]) {
    fw_cell_node node = cells->nodes[0];
    while (node.count == FW_CELL_BRANCH && (int)node.height > cells->shortcut_height) {
        int bit = (int)node.height - 1 - cells->shortcut_height;
        uint32_t child = 0;
        for (int axis = 0; axis < 3; axis++) {
            child |= (uint32_t)((grid[axis] + cells->shortcut_corner[axis]) >> bit & 1) << axis;
        }
        node = cells->nodes[node.first + child];
    }
    return node;
}

bool fw_cells_add_shortcuts(fw_cells *cells, const fw_box *subject, fw_error *error) {
    size_t count = size_shortcuts(cells, subject);
    fw_cell_node *nodes =
        fw_grow(cells->nodes, &cells->capacity, cells->node_count + count, sizeof *nodes, error);
    if (!nodes) {
        return false;
    }
    cells->nodes = nodes;
    cells->first_shortcut = cells->node_count;
    for (int z = 0; z < cells->shortcut_size[2]; z++) {
        for (int y = 0; y < cells->shortcut_size[1]; y++) {
            for (int x = 0; x < cells->shortcut_size[0]; x++) {
                nodes[cells->node_count++] = deepest_node(cells, (const int[]){x, y, z});
            }
        }
    }
    return true;
}
