#include "field/node.h"

static const fw_param params[] = {
    {"amount",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = 0.5},
     .max = 1,
     .help = "0 is the first field, and 1 the second."},
    {0},
};

/** A mix lies between the two values, so what holds both holds it. */
static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    field->share = field->values[0].number;
    return true;
}

const fw_node fw_morph_node = {
    .info = {"morph", "Part of the way from one field to another.", params, "combine", 2, 2},
    .role = FW_NODE_MORPH,
    .prepare = prepare,
};
