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
/** A length that may be zero, three lengths, and a vector with a default. */
#define FW_MARGIN_PARAM(name, fallback, help_text)                                                 \
    {                                                                                              \
        name, FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = (fallback)}, 0, FW_MAX_LENGTH,            \
            .help = (help_text)                                                                    \
    }
#define FW_SIZE_PARAM(name, x, y, z, help_text)                                                    \
    {                                                                                              \
        name, FW_TYPE_VECTOR, {FW_TYPE_VECTOR, .vector = {x, y, z}}, FW_MIN_LENGTH, FW_MAX_LENGTH, \
            .help = (help_text)                                                                    \
    }
#define FW_VECTOR_PARAM(name, x, y, z, help_text)                                                  \
    {                                                                                              \
        name, FW_TYPE_VECTOR, {FW_TYPE_VECTOR, .vector = {x, y, z}}, -FW_MAX_LENGTH,               \
            FW_MAX_LENGTH, .help = (help_text)                                                     \
    }

/** Sets one of the four vectors that a node's shader reads. */
void fw_shape_set(fw_field *field, int vector, double x, double y, double z, double w);

/** Places an exact shape whose function's origin is at `centre`. It lies within `box`, and within
 *  `radius` of that origin, both as its function sees them. `feature_size` is about the radius of
 *  the largest ball that fits in it. */
void fw_shape_place(fw_field *field, const double centre[3], fw_box box, double radius,
                    double feature_size);

/** The same for a 2D shape that reaches as far to each side of its centre. */
void fw_shape_place_flat(fw_field *field, const double centre[3], double half_width,
                         double half_height, double feature_size);

/** Gives an endless shape, once it is placed, the subject `box` as its function sees it. */
void fw_shape_show(fw_field *field, fw_box box);

/** Fails unless the children are 2D shapes. */
bool fw_shape_check_flat(const fw_field *field, fw_error *error);

#endif
