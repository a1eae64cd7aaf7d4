/** Compares a field, under both evaluators, with a function in doubles. */
#ifndef FW_TESTS_TRUE_FIELD_H
#define FW_TESTS_TRUE_FIELD_H

#include "base/vector.h"
#include "fieldwork/field.h"

typedef struct true_field {
    double (*value)(fw_vec p);
    double slope; /**< A bound on that of `value`. */
    double
        band; /**< Within this of the surface the field must equal `value`. Zero is everywhere. */
} true_field;

/** Checks values, spreads, bounds and a picture's depths, within about 3 of the origin. It takes
 * over the field. */
void assert_field_is(fw_field *field, true_field truth);

#endif
