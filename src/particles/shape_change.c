#include "particles/shape_change.h"

#include "field/node.h"

#include <math.h>

enum {
    /** A subtree below this counts as one part. */
    MAX_DEPTH = 128,
};

/** One node at the two moments. */
typedef struct pair {
    const fw_field *at[2];
    fw_affine to_world[2];
    double shell; /**< The thickness, in metres, of the thinnest shell that it is within. */
    size_t next_child;
} pair;

/** In its own space. Only a convex shape that fills its box's least side is as thick as the box. */
static double thickness_of(const fw_field *field, int axis) {
    if (!field->has_subject) {
        return INFINITY;
    }
    const fw_box *box = &field->subject;
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        least = fmin(least, box->max[i] - box->min[i]);
    }
    double feature = 2 * fw_field_feature_size(field);
    return field->convex && least < 1.01 * feature ? box->max[axis] - box->min[axis] : feature;
}

static fw_vec corner_of(const pair *both, int which, int corner) {
    const fw_box *box = &both->at[which]->subject;
    double local[3];
    for (int axis = 0; axis < 3; axis++) {
        local[axis] = corner >> axis & 1 ? box->max[axis] : box->min[axis];
    }
    fw_vec world;
    fw_affine_apply(&both->to_world[which], local, world.at);
    return world;
}

static void measure_part(const pair *both, fw_shape_change *change) {
    for (int corner = 0; corner < 8; corner++) {
        fw_vec way = fw_vec_sub(corner_of(both, 1, corner), corner_of(both, 0, corner));
        change->metres = fmax(change->metres, fw_vec_length(way));
        for (int axis = 0; axis < 3; axis++) {
            double thickness = 0;
            for (int which = 0; which < 2; which++) {
                double stretch = fw_vec_length(fw_affine_column(&both->to_world[which], axis));
                thickness = fmax(thickness, stretch * thickness_of(both->at[which], axis));
            }
            double along = fw_vec_dot(way, fw_vec_unit(fw_affine_column(&both->to_world[0], axis)));
            change->thicknesses =
                fmax(change->thicknesses, fabs(along) / fmin(thickness, both->shell));
        }
    }
}

static bool has_matching_parts(const pair *both) {
    const fw_field *first = both->at[0];
    return first->node == both->at[1]->node && first->node->role != FW_NODE_LEAF &&
           first->child_count == both->at[1]->child_count && first->child_count > 0;
}

static pair child_of(const pair *parent, size_t index) {
    pair child = {.shell = parent->shell};
    const fw_field *first = parent->at[0];
    for (int which = 0; which < 2; which++) {
        const fw_field *field = parent->at[which];
        child.at[which] = field->children[index];
        child.to_world[which] =
            field->node->role == FW_NODE_AFFINE
                ? fw_affine_then(&field->affine.to_parent, &parent->to_world[which])
                : parent->to_world[which];
    }
    if (first->node->role == FW_NODE_OFFSET && first->offset.hollow) {
        double stretch = fw_vec_length(fw_affine_column(&parent->to_world[0], 0));
        child.shell = fmin(child.shell, 2 * stretch * fw_field_feature_size(first));
    }
    return child;
}

fw_shape_change fw_shape_change_between(const fw_field *from, const fw_field *to, fw_vec drift) {
    fw_shape_change change = {0};
    pair stack[MAX_DEPTH];
    stack[0] = (pair){{from, to},
                      {fw_affine_translation(drift.at[0], drift.at[1], drift.at[2]),
                       fw_affine_translation(0, 0, 0)},
                      .shell = INFINITY};
    for (int depth = 0; depth >= 0;) {
        pair *top = &stack[depth];
        if (depth == MAX_DEPTH - 1 || !has_matching_parts(top)) {
            measure_part(top, &change);
            depth--;
        } else if (top->next_child < top->at[0]->child_count) {
            stack[++depth] = child_of(top, top->next_child++);
        } else {
            depth--;
        }
    }
    return change;
}
