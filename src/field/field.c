#include "field/node.h"

#include <stdlib.h>

static void forget_borrowed_values(fw_field *field) {
    for (size_t i = 0; i < FW_MAX_PARAMS; i++) {
        fw_type type = field->values[i].type;
        if (type == FW_TYPE_PATH || type == FW_TYPE_TABLE || type == FW_TYPE_HEIGHTMAP) {
            field->values[i] = (fw_value){0};
        }
    }
}

fw_field *fw_field_create(const char *node, const fw_arg *args, const fw_notes *notes,
                          fw_error *error) {
    const fw_node *kind = fw_node_find(node, error);
    fw_field *field = kind ? fw_alloc(1, sizeof *field, error) : NULL;
    if (!field) {
        return NULL;
    }
    field->node = kind;
    field->owners = 1;
    if (!fw_params_resolve(kind->info.params, args, field->values, error)) {
        fw_error_prefix(error, "%s: ", node);
    } else if (kind->prepare(field, notes, error)) {
        forget_borrowed_values(field);
        return field;
    }
    fw_field_destroy(field);
    return NULL;
}

fw_field *fw_field_retain(fw_field *field) {
    field->owners++;
    return field;
}

void fw_field_destroy(fw_field *field) {
    if (field && --field->owners == 0) {
        fw_arena_clear(&field->arena);
        free(field);
    }
}

fw_box fw_field_bounds(const fw_field *field) {
    return field->bounds;
}

double fw_field_extent(const fw_field *field, const double direction[3]) {
    double to_corner = 0;
    for (int axis = 0; axis < 3; axis++) {
        to_corner +=
            direction[axis] * (direction[axis] > 0 ? field->bounds.max : field->bounds.min)[axis];
    }
    return field->node->extent ? FW_MIN(field->node->extent(field, direction), to_corner)
                               : to_corner;
}

double fw_field_feature_size(const fw_field *field) {
    return field->feature_size;
}

fw_value fw_field_param(const fw_field *field, const char *name) {
    const fw_param *params = field->node->info.params;
    const fw_param *param = fw_params_find(params, name, NULL);
    return param ? field->values[param - params] : (fw_value){0};
}
