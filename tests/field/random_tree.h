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

#endif
