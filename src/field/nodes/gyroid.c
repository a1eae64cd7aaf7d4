#include "field/nodes/shape.h"

#include <math.h>

enum {
    SIZE,
    THICKNESS,
    CENTER
};

static const fw_param params[] = {
    [SIZE] = FW_LENGTH_PARAM("size", 1, "The length after which it repeats."),
    [THICKNESS] = {"thickness", FW_TYPE_NUMBER, .min = FW_MIN_LENGTH, .max = FW_MAX_LENGTH,
                   .help = "Of the wall, where it is thinnest. Default: a tenth of the size."},
    [CENTER] = FW_POINT_PARAM("center", "A point in the middle of the wall."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    double size = field->values[SIZE].number;
    if (field->values[THICKNESS].type == FW_TYPE_NONE) {
        field->values[THICKNESS] = (fw_value){FW_TYPE_NUMBER, .number = size / 10};
    }
    double half = field->values[THICKNESS].number / 2;
    const double *centre = field->values[CENTER].vector;
    fw_shape_set(field, 0, 1 / size, size / (2 * M_PI * sqrt(3)), half, 0);
    fw_shape_place(field, centre, fw_box_everywhere(), INFINITY, fmin(half, size / 4));
    fw_shape_show(field, fw_box_around_origin(size, size, size));
    return true;
}

static void shorten(const fw_field *field, double offset[3]) {
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = remainder(offset[axis], field->values[SIZE].number);
    }
}

const fw_node fw_gyroid_node = {
    .info = {"gyroid",
             "An endless curved wall that splits space in two. Intersect it with a shape.", params,
             "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/gyroid.glsl",
    .vectors = 1,
    .prepare = prepare,
    .shorten = shorten,
};
