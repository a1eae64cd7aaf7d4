/** The order to ask about points in. Neighbours read the same data and take the same branches. */
#ifndef FW_FIELD_QUERY_ORDER_H
#define FW_FIELD_QUERY_ORDER_H

#include "base/memory.h"

/** The row numbers, along a Morton curve through `box`. The arena owns the result. */
uint32_t *fw_query_order(const double *const points[3], size_t rows, fw_box box, fw_arena *arena,
                         fw_error *error);

#endif
