/** A hard union whose leaves keep their own marchers. See shaders/field/split.glsl. */
#ifndef FW_FIELD_SPLIT_H
#define FW_FIELD_SPLIT_H

#include "field/gpu_field.h"

/** Whether it is a hard union that gains from several marchers: one with leaves, or with something
 *  opaque that may be sunk in its glass. */
bool fw_split_suits(const fw_field *field, const fw_gpu_field_params *params);

/** Uploads such a union as one inner field for each leaf, and one or two for the rest. */
bool fw_split_upload(fw_gpu_field *target, const fw_field *field, const fw_gpu_field_params *params,
                     fw_error *error);

#endif
