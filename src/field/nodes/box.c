#include "field/nodes/shape.h"

#include <math.h>

enum {
    SIZE,
    CENTER
};

static const fw_param params[] = {
    [SIZE] = {"size",
              FW_TYPE_VECTOR,
              {FW_TYPE_VECTOR, .vector = {1, 1, 1}},
              FW_MIN_LENGTH,
              FW_MAX_LENGTH,
              .help = "Its full width, height and depth."},
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    double half[3];
    for (int axis = 0; axis < 3; axis++) {
        half[axis] = 0.5 * field->values[SIZE].vector[axis];
        field->call.numbers[0][axis] = (float)half[axis];
    }
    fw_shape_place(field, field->values[CENTER].vector,
                   fw_box_around_origin(half[0], half[1], half[2]), INFINITY,
                   fmin(fmin(half[0], half[1]), half[2]));
    return true;
}

const fw_node fw_box_node = {
    .info = {"box", "A box along the axes.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/box.glsl",
    .vectors = 1,
    .prepare = prepare,
};
