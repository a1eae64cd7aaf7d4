#include "base/error.h"
#include "base/vector.h"
#include "field/nodes/shape.h"

#include <math.h>

enum {
    NORMAL,
    CENTER
};

static const fw_param params[] = {
    [NORMAL] = FW_VECTOR_PARAM("normal", 0, 1, 0, "The way out of it."),
    [CENTER] = FW_POINT_PARAM("center", "A point on the plane."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_vec normal = fw_vec_unit(fw_vec_of(field->values[NORMAL].vector));
    if (fw_vec_length(normal) == 0) {
        return fw_fail(error, FW_ERROR_USAGE, "plane: normal is 0,0,0; give it a direction");
    }
    fw_box box = fw_box_everywhere();
    for (int axis = 0; axis < 3; axis++) {
        if (normal.at[(axis + 1) % 3] == 0 && normal.at[(axis + 2) % 3] == 0) {
            (normal.at[axis] > 0 ? box.max : box.min)[axis] = 0;
        }
    }
    fw_shape_set(field, 0, normal.at[0], normal.at[1], normal.at[2], 0);
    fw_shape_place(field, field->values[CENTER].vector, box, INFINITY, 0);
    fw_shape_show(field, (fw_box){0});
    field->has_subject = false;
    field->convex = true;
    return true;
}

static void shorten(const fw_field *field, double offset[3]) {
    fw_vec normal = fw_vec_unit(fw_vec_of(field->values[NORMAL].vector));
    double height = fw_vec_dot(normal, fw_vec_of(offset));
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = height * normal.at[axis];
    }
}

const fw_node fw_plane_node = {
    .info = {"plane", "All of space on one side of a plane.", params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/plane.glsl",
    .vectors = 1,
    .prepare = prepare,
    .shorten = shorten,
};
