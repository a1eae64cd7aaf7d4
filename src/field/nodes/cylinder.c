#include "field/nodes/axis.h"

#include <math.h>

enum {
    RADIUS,
    HEIGHT,
    CENTER,
    FROM,
    TO,
    ROUNDING
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 1, "Its radius."),
    [HEIGHT] = FW_LENGTH_PARAM("height", 2, "From end to end."),
    [CENTER] = FW_POINT_PARAM("center", "The middle of its axis."),
    [FROM] = FW_FROM_PARAM,
    [TO] = FW_TO_PARAM,
    [ROUNDING] =
        FW_MARGIN_PARAM("rounding", 0, "The radius of its rims, as far as its size allows."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_shape_axis axis;
    if (!fw_shape_read_axis(field, &axis, error)) {
        return false;
    }
    double radius = field->values[RADIUS].number;
    double thinnest = fmin(radius, axis.half_length);
    double rounding = fmin(field->values[ROUNDING].number, thinnest);
    fw_shape_set(field, 1, radius - rounding, axis.half_length - rounding, rounding, 0);
    field->convex = true;
    return fw_shape_place_discs(field, &axis, radius, radius, rounding, error);
}

const fw_node fw_cylinder_node = {
    .info = {"cylinder", "A cylinder with flat ends.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/cylinder.glsl",
    .vectors = 2,
    .prepare = prepare,
};
