#include "field/nodes/shape.h"

#include <math.h>

enum {
    SIZE,
    CENTER
};

static const fw_param params[] = {
    [SIZE] = FW_SIZE_PARAM("size", 2, 1.5, 2,
                           "The width of its base, its height, and the depth of its base."),
    [CENTER] = FW_POINT_PARAM("center", "The point halfway up its axis."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    const double *size = field->values[SIZE].vector;
    double x = size[0] / 2;
    double z = size[2] / 2;
    double height = size[1];
    fw_shape_set(field, 0, x, height, z, 1 / (x * x + height * height + z * z));
    fw_shape_set(field, 1, x / hypot(x, height), z / hypot(z, height), height / hypot(x, height),
                 height / hypot(z, height));
    double narrow = fmin(x, z);
    fw_shape_place(field, field->values[CENTER].vector, fw_box_around_origin(x, height / 2, z),
                   INFINITY, narrow * height / (narrow + hypot(narrow, height)));
    return true;
}

const fw_node fw_pyramid_node = {
    .info = {"pyramid", "A pyramid on a rectangular base.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/pyramid.glsl",
    .vectors = 2,
    .prepare = prepare,
};
