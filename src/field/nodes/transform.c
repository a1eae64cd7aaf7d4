/** `translate`, `rotate` and `scale`. They fold into their shapes' numbers, and need no shader. */
#include "base/error.h"
#include "field/nodes/shape.h"

#include <math.h>

#define MAX_SCALE 1e9

enum {
    AMOUNT,
    CENTER,
    AXIS
};

static const fw_param translate_params[] = {
    [AMOUNT] = FW_POINT_PARAM("by", "How far it moves along each axis."),
    {0},
};

static const fw_param rotate_params[] = {
    [AMOUNT] = {"angle",
                FW_TYPE_NUMBER,
                {FW_TYPE_NUMBER},
                -INFINITY,
                INFINITY,
                .help = "Degrees anticlockwise, seen from the tip of the axis."},
    [CENTER] = FW_POINT_PARAM("center", "A point on the axis."),
    [AXIS] = {"axis",
              FW_TYPE_VECTOR,
              {FW_TYPE_VECTOR, .vector = {0, 1, 0}},
              -FW_MAX_LENGTH,
              FW_MAX_LENGTH,
              .help = "What it turns about."},
    {0},
};

static const fw_param scale_params[] = {
    [AMOUNT] =
        {"by",
         FW_TYPE_VECTOR,
         {FW_TYPE_VECTOR, .vector = {1, 1, 1}},
         -MAX_SCALE,
         MAX_SCALE,
         .help = "One factor, or one for each axis. Uneven ones leave only a bound on distance."},
    [CENTER] = FW_POINT_PARAM("center", "The point that stays where it is."),
    {0},
};

/** `linear` acts about `centre`. */
static bool transform(fw_field *field, fw_affine linear, const double centre[3], double least,
                      double most, fw_error *error) {
    fw_affine there = fw_affine_translation(-centre[0], -centre[1], -centre[2]);
    fw_affine back = fw_affine_translation(centre[0], centre[1], centre[2]);
    fw_affine move = fw_affine_then(&there, &linear);
    move = field->affine.to_parent = fw_affine_then(&move, &back);
    field->affine.least_stretch = least;
    field->affine.most_stretch = most;

    field->hull = fw_hull_move(&field->hull, &move, most);
    field->hull.growth *= most / least;
    field->hull.sink *= least;
    fw_box within_hull = fw_hull_bounds(&field->hull, 0);
    field->bounds = fw_box_move(&field->bounds, &move);
    field->bounds = fw_box_meet(&field->bounds, &within_hull);
    field->subject = fw_box_move(&field->subject, &move);
    field->feature_size *= least;
    double size = field->feature_size;
    return size == 0 || (size > FW_MIN_LENGTH * FW_MIN_LENGTH && size < FW_MAX_LENGTH) ||
           fw_fail(error, FW_ERROR_USAGE,
                   "scale: it leaves detail %g m across; keep it from %g to %g", size,
                   FW_MIN_LENGTH * FW_MIN_LENGTH, FW_MAX_LENGTH);
}

static bool prepare_translate(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    const double *by = field->values[AMOUNT].vector;
    return transform(field, fw_affine_translation(by[0], by[1], by[2]), (const double[3]){0}, 1, 1,
                     error);
}

/** Rodrigues' formula. */
static bool prepare_rotate(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    const double *axis = field->values[AXIS].vector;
    double length = hypot(hypot(axis[0], axis[1]), axis[2]);
    if (length == 0) {
        return fw_fail(error, FW_ERROR_USAGE, "rotate: axis is 0,0,0; give it a direction");
    }
    const double u[3] = {axis[0] / length, axis[1] / length, axis[2] / length};
    double angle = remainder(field->values[AMOUNT].number, 360) * M_PI / 180;
    const double across[3][3] = {{0, -u[2], u[1]}, {u[2], 0, -u[0]}, {-u[1], u[0], 0}};
    fw_affine turn = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            turn.rows[row][column] = (row == column) * cos(angle) +
                                     across[row][column] * sin(angle) +
                                     u[row] * u[column] * (1 - cos(angle));
        }
    }
    field->affine.turns = true;
    field->flat &= u[0] == 0 && u[1] == 0;
    return transform(field, turn, field->values[CENTER].vector, 1, 1, error);
}

static bool prepare_scale(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    const double *by = field->values[AMOUNT].vector;
    // A 2D shape is the same at every z, so its factor there is free.
    double z = field->flat ? by[0] : by[2];
    double least = fmin(fmin(fabs(by[0]), fabs(by[1])), fabs(z));
    if (least < 1 / MAX_SCALE) {
        return fw_fail(error, FW_ERROR_USAGE, "scale: a factor is %g; give a size of at least %g",
                       least, 1 / MAX_SCALE);
    }
    field->affine.turns = field->affine.scales = true;
    return transform(field, (fw_affine){{{by[0]}, {0, by[1]}, {0, 0, z}}},
                     field->values[CENTER].vector, least,
                     fmax(fmax(fabs(by[0]), fabs(by[1])), fabs(z)), error);
}

const fw_node fw_translate_node = {
    .info = {"translate", "Moves a field.", translate_params, "change", 1, 1},
    .role = FW_NODE_AFFINE,
    .prepare = prepare_translate,
};

const fw_node fw_rotate_node = {
    .info = {"rotate", "Turns a field about an axis.", rotate_params, "change", 1, 1},
    .role = FW_NODE_AFFINE,
    .prepare = prepare_rotate,
};

const fw_node fw_scale_node = {
    .info = {"scale", "Resizes a field. A factor below zero reflects it.", scale_params, "change",
             1, 1},
    .role = FW_NODE_AFFINE,
    .prepare = prepare_scale,
};
