/** What `twist` and `bend` share. Each shears space more the further out a point is, which would
 *  leave a ray short steps however far away it was. So the warp reads no point beyond twice the
 *  shape's reach, and a box around the shape, the cage, makes the value go on growing from there.
 */
#ifndef FW_FIELD_NODES_CURL_H
#define FW_FIELD_NODES_CURL_H

#include "field/nodes/change.h"

/** The radius that a warp keeps points within, for a shape that reaches `reach` from its axis. */
static inline double fw_curl_limit(double reach) {
    return fmin(fmax(2 * reach, FW_MIN_LENGTH), 1e18);
}

/** The value of `length`, which if it has none becomes the subject's along the unit `direction`. */
double fw_curl_length(const fw_field *field, fw_value *length, fw_vec direction);

/** Grows the x and y of `box` to hold an arc about (0, `centre_y`). Angles are from +x. */
void fw_box_add_arc(fw_box *box, double centre_y, double radius, double from, double to);

/** The child of `recipe` under `warp`, which has the same parameters, and in its cage. The warp's
 *  `prepare` gives the bounds, hull and subject that are wanted of the two together. */
fw_field *fw_curl_make(const fw_field *recipe, const fw_node *warp, const fw_notes *notes,
                       fw_error *error);

#endif
