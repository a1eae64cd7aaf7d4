#include "field/nodes/change.h"

#include "base/error.h"

#include <string.h>

void fw_field_centre_on(fw_field *field, fw_value *centre) {
    if (centre->type == FW_TYPE_NONE) {
        fw_box subject = fw_field_subject(field);
        centre->type = FW_TYPE_VECTOR;
        for (int axis = 0; axis < 3; axis++) {
            centre->vector[axis] = 0.5 * (subject.min[axis] + subject.max[axis]);
        }
    }
    memcpy(field->call.centre, centre->vector, sizeof field->call.centre);
}

void fw_field_displace_by(fw_field *field, double amplitude) {
    field->call.amplitude = amplitude;
    field->hull.sink += amplitude;
    fw_field_fit(field, field->hull);
    field->subject = fw_box_grow(&field->subject, amplitude);
}

bool fw_field_direction(const fw_field *field, int param, fw_vec fallback, fw_vec *direction,
                        fw_error *error) {
    fw_value *value = &field->values[param];
    if (value->type == FW_TYPE_NONE) {
        value->type = FW_TYPE_VECTOR;
        memcpy(value->vector, fallback.at, sizeof value->vector);
    }
    *direction = fw_vec_unit(fw_vec_of(value->vector));
    return fw_vec_length(*direction) > 0 ||
           fw_fail(error, FW_ERROR_USAGE, "%s: %s is 0,0,0; give it a direction",
                   field->node->info.name, field->node->info.params[param].name);
}

void fw_field_set_vector(fw_field *field, int index, fw_vec xyz, double w) {
    for (int part = 0; part < 4; part++) {
        double number = part < 3 ? xyz.at[part] : w;
        field->call.numbers[index][part] = (float)fmin(fmax(number, -FW_ENDLESS), FW_ENDLESS);
    }
}

void fw_field_add_instance(fw_field *field, const fw_affine *move) {
    const fw_field *child = field->children[0];
    fw_hull hull = fw_hull_move(&child->hull, move, 1);
    fw_box within_hull = fw_hull_bounds(&hull, 0);
    fw_box bounds = fw_box_move(&child->bounds, move);
    bounds = fw_box_meet(&bounds, &within_hull);
    fw_box subject = fw_box_move(&child->subject, move);
    field->hull = fw_hull_join(&field->hull, &hull);
    field->bounds = fw_box_join(&field->bounds, &bounds);
    field->subject = fw_box_join(&field->subject, &subject);
}

fw_affine fw_frame_at(const double origin[3], fw_vec x, fw_vec y) {
    const fw_vec axes[3] = {x, y, fw_vec_cross(x, y)};
    fw_affine frame;
    for (int row = 0; row < 3; row++) {
        memcpy(frame.rows[row], axes[row].at, sizeof axes[row].at);
        frame.rows[row][3] = -fw_vec_dot(axes[row], fw_vec_of(origin));
    }
    return frame;
}

fw_vec fw_square_to(fw_vec axis, fw_vec towards) {
    fw_vec across = fw_vec_cross(axis, fw_vec_unit(towards));
    if (fw_vec_length(across) < 1e-9) {
        across =
            fw_vec_cross(axis, fabs(axis.at[0]) < 0.9 ? (fw_vec){{1, 0, 0}} : (fw_vec){{0, 1, 0}});
    }
    return fw_vec_unit(fw_vec_cross(across, axis));
}

fw_hull fw_hull_without_sink(const fw_hull *hull) {
    fw_hull grown = *hull;
    grown.box = fw_hull_bounds(hull, 0);
    grown.radius += hull->growth * fmax(hull->sink, 0);
    grown.sink = 0;
    return grown;
}

double fw_hull_reach_from_z(const fw_hull *hull) {
    const fw_box *box = &hull->box;
    return fmin(hypot(fmax(-box->min[0], box->max[0]), fmax(-box->min[1], box->max[1])),
                hypot(hull->centre[0], hull->centre[1]) + hull->radius);
}
