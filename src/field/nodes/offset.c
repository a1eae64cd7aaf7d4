/** `round` and `shell`, which take a length off the value. They need no shader. */
#include "field/nodes/shape.h"

#include <math.h>

static const fw_param round_params[] = {
    {"radius", FW_TYPE_NUMBER, .min = -FW_MAX_LENGTH, .max = FW_MAX_LENGTH, .required = true,
     .help = "How far the surface moves out. Below zero it moves in."},
    {0},
};

static const fw_param shell_params[] = {
    {"thickness", FW_TYPE_NUMBER, .min = FW_MIN_LENGTH, .max = FW_MAX_LENGTH, .required = true,
     .help = "Of the whole wall, half of which lies on each side of the surface."},
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    bool hollow = field->node->info.params == shell_params;
    double offset = field->values[0].number * (hollow ? 0.5 : 1);
    field->offset.hollow = hollow;
    field->offset.offset = offset;
    field->hull.sink += offset;
    if (offset > 0) {
        fw_field_fit(field, field->hull);
    }
    double size = field->feature_size;
    field->feature_size = hollow ? offset : size > 0 ? fmax(size + offset, 0.1 * size) : 0;
    return true;
}

const fw_node fw_round_node = {
    .info = {"round", "Swells a field, which rounds its edges.", round_params, "change", 1, 1},
    .role = FW_NODE_OFFSET,
    .prepare = prepare,
};

const fw_node fw_shell_node = {
    .info = {"shell", "A hollow wall along a field's surface.", shell_params, "change", 1, 1},
    .role = FW_NODE_OFFSET,
    .prepare = prepare,
};
