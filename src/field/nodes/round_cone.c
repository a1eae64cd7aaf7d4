#include "field/nodes/axis.h"

#include <math.h>

enum {
    RADIUS,
    HEIGHT,
    CENTER,
    FROM,
    TO,
    TOP_RADIUS
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 1, "Of the ball at its base."),
    [HEIGHT] = FW_LENGTH_PARAM("height", 2, "Between the centres of the balls."),
    [CENTER] = FW_POINT_PARAM("center", "The middle of its axis."),
    [FROM] = FW_FROM_PARAM,
    [TO] = FW_TO_PARAM,
    [TOP_RADIUS] = FW_MARGIN_PARAM("top_radius", 0.5, "Of the ball at its top."),
    {0},
};

#define ALL_THE_WAY 1e30

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_shape_axis axis;
    if (!fw_shape_read_axis(field, &axis, error)) {
        return false;
    }
    double base = field->values[RADIUS].number;
    double top = field->values[TOP_RADIUS].number;
    double length = 2 * axis.half_length;
    if (fabs(top - base) < length) {
        double slope = (top - base) / length;
        fw_shape_set(field, 1, (base + top) / 2, slope, slope / sqrt(1 - slope * slope), 0);
    } else {
        // One ball holds the other, so the nearest is always at that end.
        fw_shape_set(field, 1, fmax(base, top), 0, 0, copysign(ALL_THE_WAY, top - base));
    }
    fw_shape_place_balls(field, &axis, base, top);
    return true;
}

const fw_node fw_round_cone_node = {
    .info = {"round_cone", "Two balls and the cone that joins them.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/round_cone.glsl",
    .vectors = 2,
    .prepare = prepare,
};
