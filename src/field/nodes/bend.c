/** In its frame the child lies along x, and curls about (0, radius). */
#include "base/error.h"
#include "field/nodes/curl.h"

/** In radians. Any less is straight to a float's precision, and none has no radius. */
#define LEAST_ANGLE 1e-7
/** Of the radius. The shader's fade needs the rest. */
#define MOST_REACH 0.98

enum {
    ANGLE,
    LENGTH,
    ALONG,
    TOWARDS,
    CENTER
};

static const fw_param params[] = {
    [ANGLE] = {"angle",
               FW_TYPE_NUMBER,
               {FW_TYPE_NUMBER, .number = 90},
               -180,
               180,
               .help = "Degrees between the directions of its two ends."},
    [LENGTH] =
        {"length", FW_TYPE_NUMBER, .min = FW_MIN_LENGTH, .max = FW_MAX_LENGTH,
         .help = "Of the part that bends; the rest stays straight. Default: the field's length."},
    [ALONG] = {"along",
               FW_TYPE_VECTOR,
               {FW_TYPE_VECTOR, .vector = {1, 0, 0}},
               -FW_MAX_LENGTH,
               FW_MAX_LENGTH,
               .help = "The direction in which it lies before it is bent."},
    [TOWARDS] = FW_OPEN_VECTOR_PARAM(
        "towards", "The way that its ends curl. Default: y, or x if it lies along y."),
    [CENTER] = FW_OPEN_VECTOR_PARAM(
        "center", "The middle of the bend, which stays put. Default: the middle of the field."),
    {0},
};

/** Adds the straight run of `length` that leaves the arc at `angle`, `arm` from its centre. */
static void add_run(fw_box *box, double radius, double arm, double angle, double length) {
    const double point[2] = {arm * sin(angle) + length * cos(angle),
                             radius - arm * cos(angle) + length * sin(angle)};
    for (int axis = 0; axis < 2; axis++) {
        box->min[axis] = fmin(box->min[axis], point[axis]);
        box->max[axis] = fmax(box->max[axis], point[axis]);
    }
}

/** What holds `box` once it is bent. Its top and bottom become arcs, with a run at each end. */
static fw_box bent(const fw_box *box, double radius, double half_angle) {
    double side = isfinite(box->max[1] - box->min[1]) ? -INFINITY : INFINITY;
    fw_box swept = {{-side, -side, box->min[2]}, {side, side, box->max[2]}};
    const double ends[2] = {box->min[0], box->max[0]};
    double angles[2];
    for (int end = 0; end < 2; end++) {
        angles[end] = fmin(fmax(ends[end] / radius, -half_angle), half_angle);
    }
    for (int top = 0; top < 2 && side < 0; top++) {
        double arm = radius - (top ? box->max : box->min)[1];
        fw_box_add_arc(&swept, radius, arm, angles[0] - M_PI_2, angles[1] - M_PI_2);
        for (int end = 0; end < 2; end++) {
            add_run(&swept, radius, arm, angles[end], ends[end] - radius * angles[end]);
        }
    }
    return swept;
}

static bool find_directions(const fw_field *field, fw_vec *along, fw_vec *towards,
                            fw_error *error) {
    if (!fw_field_direction(field, ALONG, (fw_vec){0}, along, error)) {
        return false;
    }
    bool upright = fabs(along->at[1]) > 0.999;
    if (!fw_field_direction(field, TOWARDS, (fw_vec){{upright, !upright, 0}}, towards, error)) {
        return false;
    }
    if (fw_vec_length(fw_vec_cross(*along, *towards)) < 1e-6) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "bend: `towards` is in line with `along`; point it to one side");
    }
    *towards =
        fw_vec_scale(fw_square_to(*along, *towards), field->values[ANGLE].number < 0 ? -1 : 1);
    return true;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_vec along;
    fw_vec towards;
    if (!find_directions(field, &along, &towards, error)) {
        return false;
    }
    fw_field_centre_on(field, &field->values[CENTER]);
    double half_angle = 0.5 * fmax(fabs(field->values[ANGLE].number) * M_PI / 180, LEAST_ANGLE);
    double radius = 0.5 * fw_curl_length(field, &field->values[LENGTH], along) / half_angle;
    fw_affine to_frame = fw_frame_at(field->call.centre, along, towards);
    fw_affine to_world = fw_affine_inverse(&to_frame);

    fw_hull child = fw_hull_move(&field->hull, &to_frame, 1);
    child = fw_hull_without_sink(&child);
    double reach = fmin(child.box.max[1], fw_box_move(&field->bounds, &to_frame).max[1]);
    if (reach > MOST_REACH * radius) {
        return fw_fail(
            error, FW_ERROR_USAGE,
            "bend: the field reaches %.3g m into a bend of radius %.3g m, and would fold "
            "through itself; give a smaller angle or a greater length",
            reach, radius);
    }
    double fade = 0.5 * (radius - reach);
    fw_hull hull = fw_hull_of_box(bent(&child.box, radius, half_angle));
    hull.growth = child.growth;
    field->hull = fw_hull_move(&hull, &to_world, 1);
    fw_box *boxes[] = {&field->bounds, &field->subject};
    for (size_t i = 0; i < FW_COUNT_OF(boxes); i++) {
        fw_box box = fw_box_move(boxes[i], &to_frame);
        box = fw_box_meet(&box, &child.box);
        box = bent(&box, radius, half_angle);
        *boxes[i] = fw_box_move(&box, &to_world);
    }
    fw_field_set_vector(field, 0, along, radius);
    fw_field_set_vector(field, 1, towards, half_angle);
    fw_field_set_vector(field, 2, (fw_vec){{fw_curl_limit(fw_hull_reach_from_z(&hull)), fade}}, 0);
    field->flat &= along.at[2] == 0 && towards.at[2] == 0;
    return true;
}

static const fw_node warp_node = {
    .info = {"bend", NULL, params, NULL, 1, 1},
    .role = FW_NODE_WARP,
    .shader = "field/nodes/bend.glsl",
    .stretches = true,
    .vectors = 3,
    .prepare = prepare,
};

static fw_field *expand(const fw_field *field, const fw_notes *notes, fw_error *error) {
    return fw_curl_make(field, &warp_node, notes, error);
}

const fw_node fw_bend_node = {
    .info = {"bend", "Curls a field along an arc of a circle.", params, "change", 1, 1},
    .role = FW_NODE_RECIPE,
    .expand = expand,
};
