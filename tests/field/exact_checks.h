/** Exact queries against a closed form. */
#ifndef FW_TESTS_EXACT_CHECKS_H
#define FW_TESTS_EXACT_CHECKS_H

#include "fieldwork/query.h"

/** Checks `distance` or `project` at random points of a box, against the true signed distance. It
 *  destroys the field. */
void assert_exact(fw_field *field, fw_query_op op, fw_box box, double (*truth)(const double p[3]));

#endif
