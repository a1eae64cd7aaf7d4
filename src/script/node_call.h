/** The arguments of a call of a node. */
#ifndef FW_SCRIPT_NODE_CALL_H
#define FW_SCRIPT_NODE_CALL_H

#include "script/objects.h"
#include "script/values.h"

typedef struct fw_node_call {
    fw_reader reader;
    const fw_node_info *node;
    /** The node's, and after them `colour` if it has none of its own. */
    fw_param params[FW_MAX_PARAMS + 2];
    fw_value values[FW_MAX_PARAMS + 1];
    size_t param_count; /**< Of the node's own. */
    /** The indices of two lists: the children, and the values that have no name. */
    int children, unnamed;
    lua_Integer child_count, unnamed_count;
} fw_node_call;

/** Reads all that is on the stack. What it pushes has to stay while `call` is in use. */
void fw_node_call_read(fw_node_call *call, lua_State *lua, const fw_node_info *node);

/* From node_glsl.c. */

/** Tells a `glsl` node where its code stands in the script, and where to look for includes. */
void fw_node_call_place_code(fw_node_call *call);

/** Measures a new field of a shader's file, and records the files that it was made from. Any other
 *  field passes. */
bool fw_survey_shader(lua_State *lua, fw_field *field, fw_error *error);

#endif
