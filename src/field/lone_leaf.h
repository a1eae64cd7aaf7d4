/** A leaf that is only painted, or in a picture also moved, keeps its own marcher. */
#ifndef FW_FIELD_LONE_LEAF_H
#define FW_FIELD_LONE_LEAF_H

#include "field/affine.h"
#include "field/gpu_field.h"

/** What lies under a field's paints and materials, and with `moves` under its transforms too. */
const fw_field *fw_field_core(const fw_field *field, bool moves);

/** What lies under its paints and transforms. `to_world` gets all that those do to it. */
const fw_field *fw_field_placed_core(const fw_field *field, fw_affine *to_world);

bool fw_lone_leaf_suits(const fw_field *field, const fw_gpu_field_params *params);

/** `target` has the field's space already. */
bool fw_lone_leaf_upload(fw_gpu_field *target, const fw_field *field,
                         const fw_gpu_field_params *params, fw_error *error);

#endif
