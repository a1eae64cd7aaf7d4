#include "base/error.h"
#include "field/nodes/shape.h"

#include <math.h>

static const fw_param params[] = {
    {"radius",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = 0},
     -FW_MAX_LENGTH,
     FW_MAX_LENGTH,
     .help = "Moves the shape this far along x first. What is then left of the axis is unused."},
    {0},
};

static fw_box swept(const fw_box *outline, double shift) {
    double radius = fmax(outline->max[0] + shift, 0);
    return (fw_box){{-radius, outline->min[1], -radius}, {radius, outline->max[1], radius}};
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    double shift = field->values[0].number;
    if (!fw_shape_check_flat(field, error)) {
        return false;
    }
    if (field->bounds.max[0] + shift <= 0) {
        return fw_fail(
            error, FW_ERROR_USAGE,
            "revolve: the shape ends at x = %g, left of the axis; move it right, or raise radius",
            field->bounds.max[0] + shift);
    }
    fw_hull hull = fw_hull_of_box(swept(&field->hull.box, shift));
    hull.radius = hypot(hull.box.max[0], (hull.box.max[1] - hull.box.min[1]) / 2);
    hull.growth = field->hull.growth;
    hull.sink = field->hull.sink;
    field->hull = hull;
    field->bounds = swept(&field->bounds, shift);
    field->subject = swept(&field->subject, shift);
    field->flat = false;
    fw_shape_set(field, 0, shift, 0, 0, 0);
    return true;
}

const fw_node fw_revolve_node = {
    .info = {"revolve", "Sweeps a 2D shape round the Y axis.", params, "2d", 1, 1},
    .role = FW_NODE_WARP,
    .shader = "field/nodes/revolve.glsl",
    .vectors = 1,
    .prepare = prepare,
};
