#include "field/nodes/shape.h"

#include <math.h>

enum {
    RADIUS,
    TUBE_RADIUS,
    CENTER,
    ANGLE
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 1, "From its centre to the middle of the tube."),
    [TUBE_RADIUS] = FW_LENGTH_PARAM("tube_radius", 0.25, "Of the tube itself."),
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    [ANGLE] = {"angle",
               FW_TYPE_NUMBER,
               {FW_TYPE_NUMBER, .number = 360},
               .max = 360,
               .help = "Degrees of arc, half on each side of +Z."},
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    double radius = field->values[RADIUS].number;
    double tube = field->values[TUBE_RADIUS].number;
    double half_angle = field->values[ANGLE].number * M_PI / 360;
    // The sign of the sine tells a ring from an arc of no length.
    double sine = field->values[ANGLE].number < 360 ? fmax(sin(half_angle), 1e-12) : 0;
    fw_shape_set(field, 0, radius, tube, sine, cos(half_angle));
    fw_box arc = fw_box_around_origin(radius * (half_angle < M_PI / 2 ? sine : 1), 0, radius);
    arc.min[2] = radius * cos(half_angle);
    fw_shape_place(field, field->values[CENTER].vector, fw_box_grow(&arc, tube), radius + tube,
                   tube);
    return true;
}

const fw_node fw_torus_node = {
    .info = {"torus", "A ring round the Y axis, or an arc of one with round ends.", params,
             "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/torus.glsl",
    .vectors = 1,
    .prepare = prepare,
};
