#include "field/nodes/change.h"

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
