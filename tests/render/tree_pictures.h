/** Pictures of trees, against a plain march of a recursive function. */
#ifndef FW_TESTS_RENDER_TREE_PICTURES_H
#define FW_TESTS_RENDER_TREE_PICTURES_H

#include "field/random_tree.h"
#include "fieldwork/render.h"

/** The depths of a small picture that a random tree fills. */
extern const fw_render_params tree_front;

/** Checks depth, normal and accumulation. Returns how many rays hit. */
int assert_picture_matches(const random_tree *tree, fw_render_params params);

#endif
