#include "field/nodes/shape.h"

#include <string.h>

void fw_shape_place(fw_field *field, const double centre[3], fw_box box, double radius,
                    double feature_size) {
    fw_hull local = {.box = box, .radius = radius, .growth = 1};
    fw_affine move = fw_affine_translation(centre[0], centre[1], centre[2]);
    fw_field_fit(field, fw_hull_move(&local, &move, 1));
    memcpy(field->call.centre, centre, sizeof field->call.centre);
    field->feature_size = feature_size;
}
