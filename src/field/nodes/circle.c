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
    fw_shape_set(field, 0, radius, 0, 0, 0);
    fw_shape_place_flat(field, field->values[CENTER].vector, radius, radius, radius);
    return true;
}

const fw_node fw_circle_node = {
    .info = {"circle", "A disc in the XY plane.", params, "2d"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/circle.glsl",
    .vectors = 1,
    .prepare = prepare,
};
