#include "base/vector.h"
#include "field/nodes/shape.h"

#include <math.h>

enum {
    RADIUS,
    FROM,
    CONTROL,
    TO
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 0.2, "Of the tube."),
    [FROM] = FW_VECTOR_PARAM("from", -1, 0, 0, "Where it starts."),
    [CONTROL] = FW_VECTOR_PARAM("control", 0, 2, 0, "Where the tangents at its ends meet."),
    [TO] = FW_VECTOR_PARAM("to", 1, 0, 0, "Where it ends."),
    {0},
};

/** With less, the parabola's vertex is too far away for floats, and the shader does without it. */
#define LEAST_BEND 1e-3

/** Of t (2 lead + t bend), for t from 0 to 1. */
static fw_box bound_curve(fw_vec lead, fw_vec bend) {
    fw_box box;
    for (int axis = 0; axis < 3; axis++) {
        double t = bend.at[axis] != 0 ? fmin(fmax(-lead.at[axis] / bend.at[axis], 0), 1) : 0;
        double turning = t * (2 * lead.at[axis] + t * bend.at[axis]);
        double end = 2 * lead.at[axis] + bend.at[axis];
        box.min[axis] = fmin(fmin(turning, end), 0);
        box.max[axis] = fmax(fmax(turning, end), 0);
    }
    return box;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    fw_vec from = fw_vec_of(field->values[FROM].vector);
    fw_vec control = fw_vec_of(field->values[CONTROL].vector);
    fw_vec lead = fw_vec_sub(control, from);
    fw_vec bend = fw_vec_sub(fw_vec_sub(fw_vec_of(field->values[TO].vector), control), lead);
    double radius = field->values[RADIUS].number;
    fw_box curve = bound_curve(lead, bend);
    fw_shape_place(field, from.at, fw_box_grow(&curve, radius), INFINITY, radius);

    double unit = fmax(fmax(fw_vec_length(lead), fw_vec_length(bend)), 1e-9 * radius);
    lead = fw_vec_scale(lead, 1 / unit);
    bend = fw_vec_scale(bend, 1 / unit);
    double bend_squared = fw_vec_dot(bend, bend);
    bool straight = bend_squared < LEAST_BEND * LEAST_BEND;
    fw_shape_set(field, 0, lead.at[0], lead.at[1], lead.at[2], unit);
    fw_shape_set(field, 1, bend.at[0], bend.at[1], bend.at[2], radius);
    fw_shape_set(field, 2, straight ? 0 : -fw_vec_dot(lead, bend) / bend_squared,
                 straight ? 0 : 1 / bend_squared, straight, 0);
    return true;
}

const fw_node fw_bezier_node = {
    .info = {"bezier", "A tube with round ends along a quadratic Bezier curve.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/bezier.glsl",
    .vectors = 3,
    .prepare = prepare,
};
