/** What a node of the field tree provides. A node is one C file that defines an fw_node, one
 * shader, and a line in registry.c. */
#ifndef FW_FIELD_NODE_H
#define FW_FIELD_NODE_H

#include "field/gpu_field.h"

#include <stdatomic.h>

typedef struct fw_node {
    fw_node_info info;
    const char *shader;      /**< Relative to shaders/. See field/field.glsl for what it defines. */
    const char *glsl_struct; /**< The struct that holds its uniforms. */
    /** Reads `field->values`, works out those that have no default, and sets the bounds, the
     * feature size and the data. What the values point to is borrowed only until it returns. */
    bool (*prepare)(fw_field *field, const fw_notes *notes, fw_error *error);
    /** Builds what the shader reads, in `target->arena`, and calls fw_gpu_field_bind(). */
    bool (*upload)(const fw_field *field, fw_gpu_field *target, fw_error *error);
    /** Optional: see fw_field_extent(), which otherwise takes the corners of the bounds. */
    double (*extent)(const fw_field *field, const double direction[3]);
} fw_node;

struct fw_field {
    const fw_node *node;
    atomic_int owners;
    fw_arena arena;
    fw_value values[FW_MAX_PARAMS]; /**< One for each of the node's parameters, in order. */
    fw_box bounds;
    double feature_size;
    void *data; /**< The node's own, held by the arena. */
};

/** The node called `name`. If there is none, the error suggests the nearest. */
const fw_node *fw_node_find(const char *name, fw_error *error);

#endif
