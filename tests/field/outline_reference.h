/** The distance to an outline, by visiting every edge. A ring is a list of vectors. */
#ifndef FW_TESTS_OUTLINE_REFERENCE_H
#define FW_TESTS_OUTLINE_REFERENCE_H

#include "fieldwork/field.h"

/** Fills `corners` at even angles and random radii. An odd seed winds anticlockwise. */
fw_value outline_star(fw_value *corners, size_t count, double inner, double outer, double squash,
                      uint64_t seed);

/** Consumes `field`, and compares it with rings that do not cross, near them and far away. */
void outline_assert_matches(fw_field *field, const fw_value *rings, size_t count, double tolerance);

#endif
