/** How far a field reaches in a direction, which is much tighter than its bounds for a cloud of
 *  shapes or a turned one. */
#include "base/vector.h"
#include "field/node.h"

#include <math.h>

enum {
    /** Deeper trees go by the hulls at this depth, which are looser. So nothing is allocated, and
     *  nothing can fail. */
    MAX_DEPTH = 1024
};

/** A node's reach is `offset` more than it goes along `direction`, in its own space. */
typedef struct visit {
    const fw_field *field;
    double direction[3], offset;
    size_t next_child;
} visit;

static double swell(const fw_hull *hull) {
    return hull->sink > 0 ? hull->growth * hull->sink : 0;
}

static double along_box(const fw_box *box, const double direction[3]) {
    double along = 0;
    for (int axis = 0; axis < 3; axis++) {
        along += direction[axis] * (direction[axis] > 0 ? box->max : box->min)[axis];
    }
    return along;
}

/** Of the hull's convex set, or of the subject if that set has no end. */
static double along_hull(const fw_field *field, const double direction[3]) {
    const fw_hull *hull = &field->hull;
    if (!fw_box_is_finite(&hull->box)) {
        return field->has_subject ? along_box(&field->subject, direction) : -INFINITY;
    }
    double size = fw_vec_length(fw_vec_of(direction));
    double along = fmin(along_box(&hull->box, direction),
                        fw_dot(hull->centre, direction) + size * hull->radius);
    const double unit[3] = {direction[0] / size, direction[1] / size, direction[2] / size};
    return field->node->extent ? fmin(along, size * field->node->extent(field, unit)) : along;
}

/** How many of its children a node's convex set is made from. */
static size_t children_that_reach(const fw_field *field) {
    switch (field->node->role) {
    case FW_NODE_BLEND:
        return field->blend.boolean == FW_UNION ? field->child_count
                                                : field->blend.boolean == FW_DIFFERENCE;
    case FW_NODE_AFFINE:
    case FW_NODE_OFFSET:
    case FW_NODE_MORPH:
    case FW_NODE_PAINT:
    case FW_NODE_DISPLACE:
        return field->child_count;
    default:
        return 0;
    }
}

static visit step_down(const visit *parent, size_t child) {
    visit down = *parent;
    down.field = parent->field->children[child];
    down.next_child = 0;
    if (parent->field->node->role == FW_NODE_AFFINE) {
        const double(*rows)[4] = parent->field->affine.to_parent.rows;
        double along[4];
        for (int column = 0; column < 4; column++) {
            along[column] = fw_dot(parent->direction,
                                   (double[]){rows[0][column], rows[1][column], rows[2][column]});
        }
        down = (visit){down.field, {along[0], along[1], along[2]}, along[3] + parent->offset, 0};
    }
    return down;
}

double fw_field_extent(const fw_field *field, const double direction[3]) {
    fw_box subject = fw_field_subject(field);
    double to_corner = along_box(&subject, direction);
    if (!field->has_subject) {
        return to_corner;
    }
    visit path[MAX_DEPTH];
    path[0] = (visit){field, {direction[0], direction[1], direction[2]}, 0, 0};
    double furthest = -INFINITY;
    for (size_t depth = 1; depth > 0;) {
        visit *at = &path[depth - 1];
        size_t children = depth < MAX_DEPTH ? children_that_reach(at->field) : 0;
        if (children == 0) {
            furthest = fmax(furthest, at->offset + along_hull(at->field, at->direction));
        }
        if (at->next_child < children) {
            path[depth++] = step_down(at, at->next_child++);
        } else {
            depth--;
        }
    }
    return isfinite(furthest) ? fmin(furthest + swell(&field->hull), to_corner) : to_corner;
}
