/** What the declarations of warps and displacements share. */
#ifndef FW_FIELD_NODES_CHANGE_H
#define FW_FIELD_NODES_CHANGE_H

#include "base/vector.h"
#include "field/nodes/shape.h"

/** Stands for an infinite length in a shader. */
#define FW_ENDLESS 1e30

/** An initialiser for a vector whose default the node works out. */
#define FW_OPEN_VECTOR_PARAM(name, help_text)                                                      \
    { name, FW_TYPE_VECTOR, .min = -FW_MAX_LENGTH, .max = FW_MAX_LENGTH, .help = (help_text) }

/** Puts the function's origin at `centre`, which if it has no value becomes the subject's middle.
 */
void fw_field_centre_on(fw_field *field, fw_value *centre);

/** A parameter's direction, of unit length, or `fallback` if it has no value. Fails if it is zero.
 */
bool fw_field_direction(const fw_field *field, int param, fw_vec fallback, fw_vec *direction,
                        fw_error *error);

/** Sets one of the four vectors that the field's shader reads. */
void fw_field_set_vector(fw_field *field, int index, fw_vec xyz, double w);

/** Makes room for a term that is never larger than `amplitude`. */
void fw_field_displace_by(fw_field *field, double amplitude);

/** Makes room for one more instance of the child, under a rigid `move`. */
void fw_field_add_instance(fw_field *field, const fw_affine *move);

/** The map from the world to the space with these unit axes, and their cross product for z. */
fw_affine fw_frame_at(const double origin[3], fw_vec x, fw_vec y);

/** The unit part of `towards` that is square to the unit `axis`; if it has none, any such vector.
 */
fw_vec fw_square_to(fw_vec axis, fw_vec towards);

/** The same hull, with its set grown to hold all that its sink does. */
fw_hull fw_hull_without_sink(const fw_hull *hull);

/** How far from the z axis a hull's set reaches. */
double fw_hull_reach_from_z(const fw_hull *hull);

#endif
