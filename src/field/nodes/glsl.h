/** What the `glsl` node's declaration and its trial share. */
#ifndef FW_FIELD_NODES_GLSL_H
#define FW_FIELD_NODES_GLSL_H

#include "field/node.h"

/** A field's `data`. Its `call.glsl` has one line before the user's, and `call.function` is also
 * the prefix of their names. */
typedef struct fw_glsl_place {
    const char *source;
    int line, line_count;
} fw_glsl_place;

/** Compiles and runs the code alone, so that a fault in it is told once, at the user's own line. */
bool fw_glsl_try(const fw_field *field, fw_gpu *gpu, fw_error *error);

#endif
