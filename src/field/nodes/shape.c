#include "field/nodes/shape.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

void fw_shape_set(fw_field *field, int vector, double x, double y, double z, double w) {
    const float parts[4] = {(float)x, (float)y, (float)z, (float)w};
    memcpy(field->call.numbers[vector], parts, sizeof parts);
}

void fw_shape_place(fw_field *field, const double centre[3], fw_box box, double radius,
                    double feature_size) {
    fw_hull local = {.box = box, .radius = radius, .growth = 1};
    fw_affine move = fw_affine_translation(centre[0], centre[1], centre[2]);
    fw_field_fit(field, fw_hull_move(&local, &move, 1));
    memcpy(field->call.centre, centre, sizeof field->call.centre);
    field->feature_size = feature_size;
}

void fw_shape_place_flat(fw_field *field, const double centre[3], double half_width,
                         double half_height, double feature_size) {
    fw_shape_place(field, (const double[3]){centre[0], centre[1], 0},
                   fw_box_around_origin(half_width, half_height, INFINITY), INFINITY, feature_size);
    fw_shape_show(field, fw_box_around_origin(half_width, half_height, feature_size));
    field->flat = true;
}

void fw_shape_show(fw_field *field, fw_box box) {
    const double *centre = field->call.centre;
    fw_affine move = fw_affine_translation(centre[0], centre[1], centre[2]);
    field->subject = fw_box_move(&box, &move);
    field->has_subject = true;
}

bool fw_shape_check_flat(const fw_field *field, fw_error *error) {
    return field->flat || fw_fail(error, FW_ERROR_USAGE,
                                  "%s: its field is not 2D; give it a circle, rectangle, polygon, "
                                  "svg or text, turned only about z",
                                  field->node->info.name);
}
