/** Walking down a crease to its nearest point. From inside an overlap, that is where the nearest
 *  surface usually is, and no single gradient leads there. */
#ifndef FW_FIELD_QUERY_CREASES_H
#define FW_FIELD_QUERY_CREASES_H

#include "field/query_probe.h"

/** `feet` are searched points of the surface. Each moves along it for as long as that brings it
 *  nearer to its spot, in strides that start at `stride` metres. */
bool fw_creases_descend(fw_probe *probe, const fw_spot *spots, fw_spot *feet, size_t count,
                        double stride, fw_error *error);

#endif
