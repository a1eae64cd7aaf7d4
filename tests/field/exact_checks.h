/** Exact queries against a closed form, and the parts that their fields are made of. */
#ifndef FW_TESTS_EXACT_CHECKS_H
#define FW_TESTS_EXACT_CHECKS_H

#include "fieldwork/query.h"

/** Checks `distance` or `project` at random points of a box, against the true signed distance. It
 *  destroys the field. */
void assert_exact(fw_field *field, fw_query_op op, fw_box box, double (*truth)(const double p[3]));

fw_field *ball_at(double x, double y, double radius);

/** A node of two children, which it takes over. */
fw_field *both(const char *node, fw_field *first, fw_field *second);

#endif
