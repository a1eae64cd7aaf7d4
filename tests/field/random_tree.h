/** Random trees of spheres and boxes, each both as a field and as a plain recursive function. */
#ifndef FW_TESTS_RANDOM_TREE_H
#define FW_TESTS_RANDOM_TREE_H

#include "fieldwork/field.h"

typedef struct random_tree {
    const char *node;
    double number, vector[3], centre[3];
    bool ordered;
    size_t child_count;
    struct random_tree *children;
} random_tree;

/** About `shapes` shapes in and around the unit ball, under every kind of blend and transform. */
random_tree random_tree_grow(size_t shapes, uint64_t seed);
void random_tree_free(random_tree *tree);

fw_field *random_tree_field(const random_tree *tree);
double random_tree_value(const random_tree *tree, const double p[3]);

/** Makes a node, and fails the test if it cannot. It takes over its children. */
fw_field *test_node(const char *node, fw_field *const *children, size_t count, const fw_arg *args);

#define NUMBER_ARG(name, x)                                                                        \
    {                                                                                              \
        name, {                                                                                    \
            FW_TYPE_NUMBER, .number = (x)                                                          \
        }                                                                                          \
    }
#define VECTOR_ARG(name, x, y, z)                                                                  \
    {                                                                                              \
        name, {                                                                                    \
            FW_TYPE_VECTOR, .vector = {(x), (y), (z) }                                             \
        }                                                                                          \
    }

#endif
