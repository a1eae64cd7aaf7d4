/** The last step of an anti-aliased mask's distance: from the points of its edge to the segments.
 */
#ifndef FW_COMPUTE_EDGE_SEGMENTS_H
#define FW_COMPUTE_EDGE_SEGMENTS_H

#include "compute/contour.h"

/** `distances` are signed, one for each texel, to the points where the edge crosses rows and
 *  columns. Those near the edge shrink to the distance to the segments between the points. */
void fw_lower_to_segments(const fw_contour *contour, float *distances);

#endif
