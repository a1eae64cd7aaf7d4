#include "field/nodes/change.h"

enum {
    BY,
    CENTER
};

static const fw_param params[] = {
    [BY] = {"by",
            FW_TYPE_VECTOR,
            {FW_TYPE_VECTOR, .vector = {1, 0, 0}},
            0,
            FW_MAX_LENGTH,
            .help = "The length to add along each axis, half to each side."},
    [CENTER] = FW_OPEN_VECTOR_PARAM(
        "center", "Where it is cut and drawn apart. Default: the middle of the field."),
    {0},
};

static void draw_apart(fw_box *box, int axis, double cut, double half) {
    box->min[axis] += box->min[axis] <= cut ? -half : half;
    box->max[axis] += box->max[axis] >= cut ? half : -half;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    fw_field_centre_on(field, &field->values[CENTER]);
    fw_vec half = fw_vec_scale(fw_vec_of(field->values[BY].vector), 0.5);
    fw_field_set_vector(field, 0, half, 0);
    for (int axis = 0; axis < 3; axis++) {
        draw_apart(&field->bounds, axis, field->call.centre[axis], half.at[axis]);
        draw_apart(&field->subject, axis, field->call.centre[axis], half.at[axis]);
        field->hull.box.min[axis] -= half.at[axis];
        field->hull.box.max[axis] += half.at[axis];
    }
    field->hull.radius += fw_vec_length(half);
    return true;
}

const fw_node fw_elongate_node = {
    .info = {"elongate", "Lengthens a field's middle, and leaves its ends as they are.", params,
             "change", 1, 1},
    .role = FW_NODE_WARP,
    .shader = "field/nodes/elongate.glsl",
    .vectors = 1,
    .prepare = prepare,
};
