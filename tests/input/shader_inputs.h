/** Opening inputs on the tests' context, and comparing their fields. */
#ifndef FW_TESTS_SHADER_INPUTS_H
#define FW_TESTS_SHADER_INPUTS_H

#include "fieldwork/input.h"

/** Fails the test if it cannot. The caller destroys the result. */
fw_input *open_with(const char *path, fw_input_params params);

/** Compares queries at random points in the box. */
void assert_values_match(const fw_field *field, const fw_field *expected, fw_box box,
                         double tolerance);

/** The caller destroys the result. */
fw_image *render_input(const fw_input *input, fw_render_params params);

#endif
