/** Arguments of nodes, masks and parts, written in place. */
#ifndef FW_TESTS_ARGS_H
#define FW_TESTS_ARGS_H

#include "fieldwork/param.h"

// clang-format off
#define NUMBER_ARG(name, x) {name, {FW_TYPE_NUMBER, .number = (x)}}
#define VECTOR_ARG(name, x, y, z) {name, {FW_TYPE_VECTOR, .vector = {(x), (y), (z)}}}
#define TEXT_ARG(name, type, words) {name, {type, .text = (words)}}
// clang-format on

/** A whole list of them. */
#define ARGS(...) ((const fw_arg[]){__VA_ARGS__, {0}})

#endif
