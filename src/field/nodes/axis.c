#include "field/nodes/axis.h"

#include "base/error.h"

bool fw_shape_read_axis(fw_field *field, fw_shape_axis *axis, fw_error *error) {
    fw_value from = fw_field_param(field, "from");
    fw_value to = fw_field_param(field, "to");
    if (from.type != to.type) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "%s: %s is missing; give both ends, or center and height",
                       field->node->info.name, from.type == FW_TYPE_NONE ? "from" : "to");
    }
    fw_value centre = fw_field_param(field, "center");
    *axis = (fw_shape_axis){
        fw_vec_of(centre.vector), {{0, 1, 0}}, fw_field_param(field, "height").number / 2};
    if (from.type != FW_TYPE_NONE) {
        fw_vec half = fw_vec_scale(fw_vec_sub(fw_vec_of(to.vector), fw_vec_of(from.vector)), 0.5);
        axis->centre = fw_vec_add(fw_vec_of(from.vector), half);
        axis->half_length = fw_vec_length(half);
        axis->direction = axis->half_length > 0 ? fw_vec_unit(half) : axis->direction;
    }
    const double *direction = axis->direction.at;
    fw_shape_set(field, 0, direction[0], direction[1], direction[2], axis->half_length);
    return true;
}

/** `share` is how much of an end's radius shows along each coordinate. */
static fw_box bound_ends(fw_vec top_end, fw_vec share, double base, double top) {
    fw_box box;
    for (int i = 0; i < 3; i++) {
        box.min[i] = fmin(-top_end.at[i] - base * share.at[i], top_end.at[i] - top * share.at[i]);
        box.max[i] = fmax(-top_end.at[i] + base * share.at[i], top_end.at[i] + top * share.at[i]);
    }
    return box;
}

void fw_shape_place_balls(fw_field *field, const fw_shape_axis *axis, double base, double top) {
    fw_box box = bound_ends(fw_vec_scale(axis->direction, axis->half_length), (fw_vec){{1, 1, 1}},
                            base, top);
    fw_shape_place(field, axis->centre.at, box, axis->half_length + fmax(base, top),
                   (base + top) / 2);
}

bool fw_shape_place_discs(fw_field *field, const fw_shape_axis *axis, double base, double top,
                          double rounding, fw_error *error) {
    if (2 * axis->half_length < FW_MIN_LENGTH) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: from and to are the same point; move one",
                       field->node->info.name);
    }
    const double *d = axis->direction.at;
    fw_vec share = {{hypot(d[1], d[2]), hypot(d[2], d[0]), hypot(d[0], d[1])}};
    double half = axis->half_length - rounding;
    fw_box box =
        bound_ends(fw_vec_scale(axis->direction, half), share, base - rounding, top - rounding);
    fw_shape_place(field, axis->centre.at, fw_box_grow(&box, rounding),
                   hypot(half, fmax(base, top) - rounding) + rounding,
                   fmin((base + top) / 2, axis->half_length));
    return true;
}
