#include "field/nodes/shape.h"

enum {
    RADIUS,
    TUBE_RADIUS,
    HEIGHT,
    CENTER
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 0.5, "Of its bends, to the middle of the tube."),
    [TUBE_RADIUS] = FW_LENGTH_PARAM("tube_radius", 0.2, "Of the tube itself."),
    [HEIGHT] = FW_MARGIN_PARAM("height", 1, "The length of its straight sides."),
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    double radius = field->values[RADIUS].number;
    double tube = field->values[TUBE_RADIUS].number;
    double half = field->values[HEIGHT].number / 2;
    fw_shape_set(field, 0, radius, tube, half, 0);
    fw_shape_place(field, field->values[CENTER].vector,
                   fw_box_around_origin(radius + tube, half + radius + tube, tube),
                   half + radius + tube, tube);
    return true;
}

const fw_node fw_link_node = {
    .info = {"link", "A link of a chain, upright in the XY plane.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/link.glsl",
    .vectors = 1,
    .prepare = prepare,
};
