#include "field/nodes/shape.h"

#include <math.h>

enum {
    SIZE,
    CENTER,
    ROUNDING,
    FRAME
};

static const fw_param params[] = {
    [SIZE] = FW_SIZE_PARAM("size", 1, 1, 1, "Its full width, height and depth."),
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    [ROUNDING] =
        FW_MARGIN_PARAM("rounding", 0, "The radius of its edges, as far as its size allows."),
    [FRAME] =
        FW_MARGIN_PARAM("frame", 0, "Above zero, only bars this thick remain along its edges."),
    {0},
};

/** Where a frame's bars meet, the tunnel between them is further away than any face. */
#define NO_OPENING (-10 * FW_MAX_LENGTH)

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    const double *size = field->values[SIZE].vector;
    double frame = field->values[FRAME].number;
    double thinnest = fmin(fmin(size[0], size[1]), frame > 0 ? fmin(size[2], frame) : size[2]);
    double rounding = fmin(field->values[ROUNDING].number, thinnest / 2);
    for (int axis = 0; axis < 3; axis++) {
        double opening = size[axis] / 2 - fmin(frame, size[axis]) + rounding;
        field->call.numbers[0][axis] = (float)(size[axis] / 2 - rounding);
        field->call.numbers[1][axis] = (float)(opening > 0 ? opening : NO_OPENING);
    }
    field->call.numbers[0][3] = (float)rounding;
    field->convex = frame == 0;
    field->call.function = frame > 0 ? "box_frame_distance" : NULL;
    fw_shape_place(field, field->values[CENTER].vector,
                   fw_box_around_origin(size[0] / 2, size[1] / 2, size[2] / 2), INFINITY,
                   thinnest / 2);
    return true;
}

const fw_node fw_box_node = {
    .info = {"box", "A box along the axes: solid or a frame, sharp or rounded.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/box.glsl",
    .vectors = 2,
    .prepare = prepare,
};
