#include "field/node.h"

#include <string.h>

extern const fw_node fw_blobs_node, fw_heightmap_node;

static const fw_node *const nodes[] = {
    &fw_blobs_node,
    &fw_heightmap_node,
    NULL,
};

const fw_node_info *fw_node_at(size_t index) {
    return index < FW_COUNT_OF(nodes) && nodes[index] ? &nodes[index]->info : NULL;
}

const fw_node *fw_node_find(const char *name, fw_error *error) {
    fw_spelling spelling = {.wrong = name};
    for (const fw_node *const *node = nodes; *node; node++) {
        if (strcmp((*node)->info.name, name) == 0) {
            return *node;
        }
        fw_spelling_offer(&spelling, (*node)->info.name);
    }
    if (spelling.nearest) {
        fw_error_set(error, FW_ERROR_USAGE, "no node is called \"%.80s\"; did you mean \"%s\"?",
                     name, spelling.nearest);
    } else {
        fw_error_set(error, FW_ERROR_USAGE,
                     "no node is called \"%.80s\"; `fieldwork help` lists them", name);
    }
    return NULL;
}
