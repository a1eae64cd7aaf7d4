/** What the declarations of shapes share. */
#ifndef FW_FIELD_NODES_SHAPE_H
#define FW_FIELD_NODES_SHAPE_H

#include "field/node.h"

/** Initialisers for a parameter: a place, and a length above zero. */
#define FW_POINT_PARAM(name, help_text)                                                            \
    { name, FW_TYPE_VECTOR, {FW_TYPE_VECTOR}, -FW_MAX_LENGTH, FW_MAX_LENGTH, .help = (help_text) }
#define FW_LENGTH_PARAM(name, fallback, help_text)                                                 \
    {                                                                                              \
        name, FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = (fallback)}, FW_MIN_LENGTH,               \
            FW_MAX_LENGTH, .help = (help_text)                                                     \
    }

/** Places an exact shape whose function's origin is at `centre`. It lies within `box`, and within
 *  `radius` of that origin, both as its function sees them. `feature_size` is about the radius of
 *  the largest ball that fits in it. */
void fw_shape_place(fw_field *field, const double centre[3], fw_box box, double radius,
                    double feature_size);

#endif
