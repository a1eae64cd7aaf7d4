/** A whole field within another's shader, with its own marcher, field space and materials. */
#ifndef FW_FIELD_INNER_H
#define FW_FIELD_INNER_H

#include "field/gpu_field.h"

/** Uploads `field`, and gives `outer` its GLSL and bindings with `prefix` on their names. The
 *  result belongs to `outer`. */
const fw_gpu_field *fw_inner_upload(fw_gpu_field *outer, const fw_field *field,
                                    const fw_gpu_field_params *params, const char *prefix,
                                    fw_error *error);

/** The second half of that: gives `outer` the GLSL and the bindings of `inner`, with the prefix.
 *  `shared` lists the files that are left out, and ends with NULL. */
bool fw_inner_adopt(fw_gpu_field *outer, const fw_gpu_field *inner, const char *prefix,
                    const char *const *shared, fw_error *error);

#endif
