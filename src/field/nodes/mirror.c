#include "field/nodes/change.h"

enum {
    NORMAL,
    CENTER
};

static const fw_param params[] = {
    [NORMAL] = {"normal",
                FW_TYPE_VECTOR,
                {FW_TYPE_VECTOR, .vector = {1, 0, 0}},
                -FW_MAX_LENGTH,
                FW_MAX_LENGTH,
                .help = "The direction that the mirror faces."},
    [CENTER] = FW_POINT_PARAM("center", "A point on the mirror."),
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    fw_vec normal;
    if (!fw_field_direction(field, NORMAL, (fw_vec){0}, &normal, error)) {
        return false;
    }
    fw_field_centre_on(field, &field->values[CENTER]);
    fw_affine reflection;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            reflection.rows[row][column] = (row == column) - 2 * normal.at[row] * normal.at[column];
        }
        reflection.rows[row][3] =
            2 * normal.at[row] * fw_vec_dot(normal, fw_vec_of(field->call.centre));
    }
    fw_field_add_instance(field, &reflection);
    fw_field_set_vector(field, 0, normal, 0);
    field->call.copies = 2;
    field->flat &= normal.at[2] == 0;
    return true;
}

const fw_node fw_mirror_node = {
    .info = {"mirror", "A field together with its reflection in a plane.", params, "change", 1, 1},
    .role = FW_NODE_WARP,
    .shader = "field/nodes/mirror.glsl",
    .vectors = 1,
    .prepare = prepare,
};
