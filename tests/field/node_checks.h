/** What every node promises, checked on the GPU at random arguments. */
#ifndef FW_TESTS_NODE_CHECKS_H
#define FW_TESTS_NODE_CHECKS_H

#include "fieldwork/field.h"

/** Runs a cmocka test for each node of the registry, with `draws` sets of arguments. It checks that
 *  the bounds hold the inside and are tight, that the hull's claim holds, and that the spread is a
 *  Lipschitz bound; and, if asked, that the interpreter gives the same values. */
int check_every_node(int draws, bool interpreted_too);

#endif
