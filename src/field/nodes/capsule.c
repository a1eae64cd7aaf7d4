#include "field/nodes/axis.h"

enum {
    RADIUS,
    HEIGHT,
    CENTER,
    FROM,
    TO
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 0.5, "Its radius."),
    [HEIGHT] = FW_LENGTH_PARAM("height", 1, "The length of its straight part."),
    [CENTER] = FW_POINT_PARAM("center", "The middle of its axis."),
    [FROM] = FW_FROM_PARAM,
    [TO] = FW_TO_PARAM,
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_shape_axis axis;
    if (!fw_shape_read_axis(field, &axis, error)) {
        return false;
    }
    double radius = field->values[RADIUS].number;
    fw_shape_set(field, 1, radius, 0, 0, 0);
    fw_shape_place_balls(field, &axis, radius, radius);
    field->convex = true;
    return true;
}

const fw_node fw_capsule_node = {
    .info = {"capsule", "Everything within a radius of a line segment.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/capsule.glsl",
    .vectors = 2,
    .prepare = prepare,
};
