/** The edge of a mask, as rings. */
#ifndef FW_COMPUTE_OUTLINE_TRACE_H
#define FW_COMPUTE_OUTLINE_TRACE_H

#include "data/outline.h"
#include "fieldwork/data.h"

/** Adds the edge of what is over half covered, in texels with y up, and with the inside on its
 *  left. The image's border must be empty. */
bool fw_outline_trace(fw_outline *outline, const fw_image *coverage, fw_error *error);

#endif
