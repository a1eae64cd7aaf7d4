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
    [RADIUS] = FW_LENGTH_PARAM("radius", 1, "Of its base."),
    [HEIGHT] = FW_LENGTH_PARAM("height", 2, "From its base to its top."),
    [CENTER] = FW_POINT_PARAM("center", "The middle of its axis."),
    [FROM] = FW_FROM_PARAM,
    [TO] = FW_TO_PARAM,
    [TOP_RADIUS] = FW_MARGIN_PARAM("top_radius", 0, "Of its top. Zero is a point."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_shape_axis axis;
    if (!fw_shape_read_axis(field, &axis, error)) {
        return false;
    }
    double base = field->values[RADIUS].number;
    double top = field->values[TOP_RADIUS].number;
    double slant = hypot(top - base, 2 * axis.half_length);
    if (!fw_shape_place_discs(field, &axis, base, top, 0, error)) {
        return false;
    }
    fw_shape_set(field, 1, base, top, (top - base) / slant, 2 * axis.half_length / slant);
    return true;
}

const fw_node fw_cone_node = {
    .info = {"cone", "A cone, pointed or cut off.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/cone.glsl",
    .vectors = 2,
    .prepare = prepare,
};
