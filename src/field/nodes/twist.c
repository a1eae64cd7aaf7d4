#include "field/nodes/curl.h"

enum {
    ANGLE,
    LENGTH,
    AXIS,
    CENTER
};

static const fw_param params[] = {
    [ANGLE] = {"angle",
               FW_TYPE_NUMBER,
               {FW_TYPE_NUMBER, .number = 90},
               -1e6,
               1e6,
               .help =
                   "Degrees that it turns over `length`, anticlockwise towards the axis's tip."},
    [LENGTH] =
        {"length", FW_TYPE_NUMBER, .min = FW_MIN_LENGTH, .max = FW_MAX_LENGTH,
         .help = "How far along the axis it takes to turn so much. Default: the field's length."},
    [AXIS] = {"axis",
              FW_TYPE_VECTOR,
              {FW_TYPE_VECTOR, .vector = {0, 1, 0}},
              -FW_MAX_LENGTH,
              FW_MAX_LENGTH,
              .help = "What it twists about."},
    [CENTER] = FW_OPEN_VECTOR_PARAM(
        "center",
        "The point of the axis where it does not turn. Default: the middle of the field."),
    {0},
};

static fw_box cylinder_around(const fw_box *box, double radius) {
    return (fw_box){{-radius, -radius, box->min[2]}, {radius, radius, box->max[2]}};
}

/** What holds `box` once it is twisted about z, given that the shape stays within `reach` of z. */
static fw_box twisted(const fw_box *box, double rate, double reach) {
    fw_box whole_turn = cylinder_around(box, reach);
    if (!fw_box_is_finite(box)) {
        return whole_turn;
    }
    fw_box swept = cylinder_around(box, -INFINITY);
    for (int corner = 0; corner < 4; corner++) {
        double x = (corner & 1 ? box->max : box->min)[0];
        double y = (corner & 2 ? box->max : box->min)[1];
        fw_box_add_arc(&swept, 0, hypot(x, y), atan2(y, x) + rate * box->min[2],
                       atan2(y, x) + rate * box->max[2]);
    }
    return fw_box_meet(&swept, &whole_turn);
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_vec axis;
    if (!fw_field_direction(field, AXIS, (fw_vec){0}, &axis, error)) {
        return false;
    }
    fw_field_centre_on(field, &field->values[CENTER]);
    double rate = field->values[ANGLE].number * M_PI / 180 /
                  fw_curl_length(field, &field->values[LENGTH], axis);
    fw_vec across = fw_square_to(axis, (fw_vec){0});
    fw_affine to_frame = fw_frame_at(field->call.centre, across, fw_vec_cross(axis, across));
    fw_affine to_world = fw_affine_inverse(&to_frame);

    fw_hull hull = fw_hull_move(&field->hull, &to_frame, 1);
    hull = fw_hull_without_sink(&hull);
    double reach = fw_hull_reach_from_z(&hull);
    hull.box = cylinder_around(&hull.box, reach);
    hull.radius += hypot(hull.centre[0], hull.centre[1]);
    hull.centre[0] = hull.centre[1] = 0;
    field->hull = fw_hull_move(&hull, &to_world, 1);
    fw_box *boxes[] = {&field->bounds, &field->subject};
    for (size_t i = 0; i < FW_COUNT_OF(boxes); i++) {
        fw_box box = fw_box_move(boxes[i], &to_frame);
        box = twisted(&box, rate, reach);
        box = fw_box_move(&box, &to_world);
        *boxes[i] = fw_box_meet(&box, &field->hull.box);
    }
    fw_field_set_vector(field, 0, axis, rate);
    field->call.numbers[1][0] = (float)fw_curl_limit(reach);
    field->flat = false;
    return true;
}

static const fw_node warp_node = {
    .info = {"twist", NULL, params, NULL, 1, 1},
    .role = FW_NODE_WARP,
    .shader = "field/nodes/twist.glsl",
    .stretches = true,
    .vectors = 2,
    .prepare = prepare,
};

static fw_field *expand(const fw_field *field, const fw_notes *notes, fw_error *error) {
    return fw_curl_make(field, &warp_node, notes, error);
}

const fw_node fw_twist_node = {
    .info = {"twist", "Wrings a field about an axis.", params, "change", 1, 1},
    .role = FW_NODE_RECIPE,
    .expand = expand,
};
