/** The distance to each exact shape, by searching its surface or its spine in doubles. */
#ifndef FW_TESTS_SHAPE_REFERENCE_H
#define FW_TESTS_SHAPE_REFERENCE_H

#include "fieldwork/field.h"

/** `shape` is a lone node called `name`. For a tube that overlaps itself and for a rounded frame,
 *  the inside is measured as the offset of the spine or of the sharp frame. */
double shape_reference_distance(const char *name, const fw_field *shape, const double p[3]);

/** The closed form for a box around the origin. */
double box_distance(const double p[3], const double half[3]);

#endif
