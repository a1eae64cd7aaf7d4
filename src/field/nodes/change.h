/** What the declarations of warps and displacements share. */
#ifndef FW_FIELD_NODES_CHANGE_H
#define FW_FIELD_NODES_CHANGE_H

#include "field/nodes/shape.h"

/** Puts the function's origin at `centre`, which if it has no value becomes the subject's middle.
 */
void fw_field_centre_on(fw_field *field, fw_value *centre);

/** Makes room for a term that is never larger than `amplitude`. */
void fw_field_displace_by(fw_field *field, double amplitude);

#endif
