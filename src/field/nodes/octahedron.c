#include "field/nodes/shape.h"

#include <math.h>

enum {
    RADIUS,
    CENTER
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 1, "From its centre to its corners."),
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    double radius = field->values[RADIUS].number;
    fw_shape_set(field, 0, radius, 0, 0, 0);
    fw_shape_place(field, field->values[CENTER].vector,
                   fw_box_around_origin(radius, radius, radius), radius, radius / sqrt(3));
    return true;
}

const fw_node fw_octahedron_node = {
    .info = {"octahedron", "A regular octahedron with its corners on the axes.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/octahedron.glsl",
    .vectors = 1,
    .prepare = prepare,
};
