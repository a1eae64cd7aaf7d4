/** Any node of the registry, with random arguments and children, from its declaration alone. */
#ifndef FW_TESTS_RANDOM_NODE_H
#define FW_TESTS_RANDOM_NODE_H

#include "base/memory.h"
#include "fieldwork/field.h"

typedef struct random_node {
    fw_field *field;
    fw_arg args[FW_MAX_PARAMS + 1];
    char text[1024]; /**< As a script would call it, for messages. */
    fw_arena arena;
} random_node;

/** Draws until the node accepts, and fails the test if it never does. A parameter whose type says
 *  too little, such as a file or a list, needs a line in random_node.c. */
void random_node_draw(random_node *node, const fw_node_info *info, uint64_t seed);
void random_node_clear(random_node *node);

#endif
