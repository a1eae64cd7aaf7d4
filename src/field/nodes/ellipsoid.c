#include "base/error.h"
#include "field/nodes/shape.h"

#include <math.h>

enum {
    RADIUS,
    CENTER
};

static const fw_param params[] = {
    [RADIUS] = FW_SIZE_PARAM("radius", 1, 0.5, 0.75, "Its radii along x, y and z."),
    [CENTER] = FW_POINT_PARAM("center", "Its centre."),
    {0},
};

/** Beyond this the shader's squares leave the range of floats. */
#define MAX_RATIO 1e6

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    const double *radii = field->values[RADIUS].vector;
    double least = fmin(fmin(radii[0], radii[1]), radii[2]);
    double most = fmax(fmax(radii[0], radii[1]), radii[2]);
    if (most > MAX_RATIO * least) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "ellipsoid: one radius is %g times another; keep them within %g times",
                       most / least, MAX_RATIO);
    }
    for (int axis = 0; axis < 3; axis++) {
        field->call.numbers[0][axis] = (float)(radii[axis] / most);
        field->call.numbers[1][axis] =
            (float)((radii[axis] - least) * (radii[axis] + least) / (most * most));
    }
    field->call.numbers[0][3] = (float)most;
    field->call.numbers[1][3] = (float)(1e-7 * least / most);
    fw_shape_place(field, field->values[CENTER].vector,
                   fw_box_around_origin(radii[0], radii[1], radii[2]), most, least);
    return true;
}

const fw_node fw_ellipsoid_node = {
    .info = {"ellipsoid", "A ball with its own radius along each axis.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/ellipsoid.glsl",
    .vectors = 2,
    .prepare = prepare,
};
