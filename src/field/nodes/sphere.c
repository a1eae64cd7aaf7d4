#include "field/nodes/shape.h"

enum {
    RADIUS,
    CENTER
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 1, "Its radius."),
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    double radius = field->values[RADIUS].number;
    field->call.numbers[0][0] = (float)radius;
    fw_shape_place(field, field->values[CENTER].vector,
                   fw_box_around_origin(radius, radius, radius), radius, radius);
    field->convex = true;
    return true;
}

const fw_node fw_sphere_node = {
    .info = {"sphere", "A ball.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/sphere.glsl",
    .vectors = 1,
    .prepare = prepare,
};
