/** Pictures of fields, and of scenes that are written as scripts. */
#ifndef FW_TESTS_RENDER_PICTURES_H
#define FW_TESTS_RENDER_PICTURES_H

#include "fieldwork/input.h"

/** The caller destroys the result. */
fw_input *open_scene(const char *format, ...) FW_PRINTF(1);

/** Fails the test if a pixel is NaN. The caller destroys the result. */
fw_image *render_field(fw_field *field, const fw_render_params *params);

/** One of the counts of work. */
double count_in_picture(fw_field *field, fw_render_params params, const char *name);

/** With the input's own camera and look. The caller destroys the result. */
fw_image *render_scene(const fw_input *input, fw_render_params params);

double mean_of(const fw_image *image, int channel);

/** The greatest difference between `part` and the pixels of `whole` from (x, y) on. */
double greatest_difference(const fw_image *whole, int x, int y, const fw_image *part);

#endif
