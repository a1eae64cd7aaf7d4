/** What a field's shader gives at some points. */
#ifndef FW_TESTS_FIELD_SAMPLES_H
#define FW_TESTS_FIELD_SAMPLES_H

#include "field/gpu_field.h"

/** Lengths are in metres. */
typedef struct field_sample {
    float value;  /**< From field_value(): a tree's own, not divided by its slope. */
    float spread; /**< The most that a tree says that changes within the radius given. */
    float cut, unused;
    /** From field_search() if the field is searched, and otherwise from field_sample(). */
    float gradient[3], distance;
    float colour[4];
} field_sample;

/** Fails the test if a value, a distance or a gradient is NaN. */
void sample_field(const fw_field *field, const fw_gpu_field_params *params, double (*points)[3],
                  size_t count, field_sample *samples);

/** The same, with the spread within `radius` of each point. The field must not be a lone leaf. */
void sample_field_in_balls(const fw_field *field, const fw_gpu_field_params *params,
                           double (*points)[3], double radius, size_t count, field_sample *samples);

#endif
