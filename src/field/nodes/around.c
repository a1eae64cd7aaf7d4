/** Copies share the instances as in repeated.c, with angles in place of lengths. */
#include "field/nodes/change.h"

enum {
    COUNT,
    AXIS,
    CENTER
};

static const fw_param params[] = {
    [COUNT] = {"count",
               FW_TYPE_INTEGER,
               {FW_TYPE_INTEGER, .number = 6},
               1,
               10000,
               .help = "How many, evenly spread over a full turn."},
    [AXIS] =
        FW_OPEN_VECTOR_PARAM("axis", "What they stand around. Default: y, or z for a 2D shape."),
    [CENTER] = FW_POINT_PARAM("center", "A point on the axis."),
    {0},
};

/** The greatest angle about z from the x axis to any of a hull's set. */
static double half_angle(const fw_hull *hull) {
    const fw_box *box = &hull->box;
    double of_box = box->min[0] > 0 ? atan2(fmax(-box->min[1], box->max[1]), box->min[0]) : M_PI;
    double away = hypot(hull->centre[0], hull->centre[1]);
    return away > hull->radius ? fmin(of_box, fabs(atan2(hull->centre[1], hull->centre[0])) +
                                                  asin(hull->radius / away))
                               : of_box;
}

/** The field's `data` is the way into a frame whose z is the axis. */
static fw_affine instance(const fw_field *field, int index) {
    const fw_affine *to_frame = field->data;
    fw_affine to_world = fw_affine_inverse(to_frame);
    double angle = index * (2 * M_PI / field->values[COUNT].number);
    fw_affine move = {{{cos(angle), -sin(angle)}, {sin(angle), cos(angle)}, {0, 0, 1}}};
    move = fw_affine_then(to_frame, &move);
    return fw_affine_then(&move, &to_world);
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_vec axis;
    if (!fw_field_direction(field, AXIS, (fw_vec){{0, !field->flat, field->flat}}, &axis, error)) {
        return false;
    }
    fw_field_centre_on(field, &field->values[CENTER]);
    fw_box subject = fw_field_subject(field);
    fw_vec middle = fw_vec_scale(fw_vec_add(fw_vec_of(subject.min), fw_vec_of(subject.max)), 0.5);
    fw_vec outward = fw_square_to(axis, fw_vec_sub(middle, fw_vec_of(field->call.centre)));
    fw_vec onward = fw_vec_cross(axis, outward);
    fw_affine to_frame = fw_frame_at(field->call.centre, outward, onward);
    field->data = fw_arena_alloc(&field->arena, 1, sizeof to_frame, error);
    if (!field->data) {
        return false;
    }
    *(fw_affine *)field->data = to_frame;

    int count = (int)field->values[COUNT].number;
    double step = 2 * M_PI / count;
    fw_hull child = fw_hull_move(&field->hull, &to_frame, 1);
    child = fw_hull_without_sink(&child);
    int copies = field->call.copies = (int)fmin(ceil(2 * half_angle(&child) / step) + 1, count);
    fw_field_set_vector(field, 0, outward, step);
    fw_field_set_vector(field, 1, onward, copies < count ? copies : 0);
    field->call.instances = count;
    for (int i = 1; i < count; i++) {
        fw_affine move = instance(field, i);
        fw_field_add_instance(field, &move);
    }
    field->flat &= axis.at[0] == 0 && axis.at[1] == 0;
    return true;
}

const fw_node fw_around_node = {
    .info = {"around", "A ring of a field, repeated about an axis.", params, "change", 1, 1},
    .role = FW_NODE_WARP,
    .shader = "field/nodes/around.glsl",
    .vectors = 2,
    .prepare = prepare,
    .instance = instance,
};
