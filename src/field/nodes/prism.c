#include "field/nodes/shape.h"

#include <math.h>

enum {
    RADIUS,
    HEIGHT,
    SIDES,
    CENTER
};

static const fw_param params[] = {
    [RADIUS] = FW_LENGTH_PARAM("radius", 1, "From its axis to its corners."),
    [HEIGHT] = FW_LENGTH_PARAM("height", 2, "From end to end."),
    [SIDES] = {"sides",
               FW_TYPE_INTEGER,
               {FW_TYPE_INTEGER, .number = 6},
               3,
               1000,
               .help = "How many upright faces it has."},
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    double radius = field->values[RADIUS].number;
    double half = field->values[HEIGHT].number / 2;
    int sides = (int)field->values[SIDES].number;
    double sector = 2 * M_PI / sides;
    double to_face = radius * cos(sector / 2);
    fw_shape_set(field, 0, to_face, radius * sin(sector / 2), half, sector);
    fw_box box = fw_box_around_origin(0, half, 0);
    for (int i = 0; i < sides; i++) {
        double x = radius * sin((i + 0.5) * sector);
        double z = radius * cos((i + 0.5) * sector);
        box = fw_box_join(&box, &(fw_box){{x, 0, z}, {x, 0, z}});
    }
    fw_shape_place(field, field->values[CENTER].vector, box, hypot(radius, half),
                   fmin(to_face, half));
    return true;
}

const fw_node fw_prism_node = {
    .info = {"prism", "An upright prism on a regular polygon, with a face towards +Z.", params,
             "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/prism.glsl",
    .vectors = 1,
    .prepare = prepare,
};
