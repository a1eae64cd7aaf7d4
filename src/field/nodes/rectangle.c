#include "base/error.h"
#include "field/nodes/shape.h"

#include <math.h>

enum {
    SIZE,
    CENTER,
    ROUNDING
};

static const fw_param params[] = {
    [SIZE] = {"size",
              FW_TYPE_VECTOR,
              {FW_TYPE_VECTOR, .vector = {1, 1, 0}},
              .max = FW_MAX_LENGTH,
              .help = "Its full width and height. The z is ignored."},
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    [ROUNDING] =
        FW_MARGIN_PARAM("rounding", 0, "The radius of its corners, as far as its size allows."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    double x = field->values[SIZE].vector[0] / 2;
    double y = field->values[SIZE].vector[1] / 2;
    if (2 * fmin(x, y) < FW_MIN_LENGTH) {
        return fw_fail(error, FW_ERROR_USAGE, "rectangle: size is %g by %g; give each at least %g",
                       2 * x, 2 * y, FW_MIN_LENGTH);
    }
    double rounding = fmin(field->values[ROUNDING].number, fmin(x, y));
    fw_shape_set(field, 0, x - rounding, y - rounding, rounding, 0);
    fw_shape_place_flat(field, field->values[CENTER].vector, x, y, fmin(x, y));
    return true;
}

const fw_node fw_rectangle_node = {
    .info = {"rectangle", "A rectangle in the XY plane.", params, "2d"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/rectangle.glsl",
    .vectors = 1,
    .prepare = prepare,
};
