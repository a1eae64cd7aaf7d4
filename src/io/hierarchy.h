/** The tree of nodes in a glTF or an FBX. assimp walks it by recursion, and copies a node for each
 *  of its parents, so its depth and its size are checked first. */
#ifndef FW_IO_HIERARCHY_H
#define FW_IO_HIERARCHY_H

#include "base/memory.h"

enum {
    FW_MAX_HIERARCHY_DEPTH = 1000,
    FW_MAX_HIERARCHY_NODES = 1000000,
};

/** Zero is empty. */
typedef struct fw_hierarchy {
    struct fw_hierarchy_link *links;
    size_t count, capacity;
} fw_hierarchy;

bool fw_hierarchy_link(fw_hierarchy *tree, int64_t parent, int64_t child, fw_error *error);

/** The error names no file. */
bool fw_hierarchy_check(fw_hierarchy *tree, fw_error *error);

void fw_hierarchy_clear(fw_hierarchy *tree);

#endif
