/** Rings that cross and overlap, made into the true edge of what they fill. */
#ifndef FW_COMPUTE_OUTLINE_FILL_H
#define FW_COMPUTE_OUTLINE_FILL_H

#include "data/outline.h"

typedef enum fw_fill_rule {
    FW_FILL_NONZERO,  /**< Inside is what the rings wind round. */
    FW_FILL_EVEN_ODD, /**< Inside is what they wind round an odd number of times. */
} fw_fill_rule;

/** Replaces `outline` with the edge of what it fills, less every ring of `holes`, which may be
 *  NULL. The new rings do not cross, and have the inside on their left. */
bool fw_outline_fill(fw_outline *outline, fw_fill_rule rule, const fw_outline *holes,
                     fw_error *error);

#endif
