/** Shapes round an axis, which stands along +Y at `center` with a `height`, or runs `from` one
 *  point `to` another. */
#ifndef FW_FIELD_NODES_AXIS_H
#define FW_FIELD_NODES_AXIS_H

#include "base/vector.h"
#include "field/nodes/shape.h"

#define FW_FROM_PARAM                                                                              \
    {                                                                                              \
        "from", FW_TYPE_VECTOR,                                                                    \
            .min = -FW_MAX_LENGTH, .max = FW_MAX_LENGTH,                                           \
            .help = "Where its axis starts. With `to`, it replaces `center` and `height`."         \
    }
#define FW_TO_PARAM                                                                                \
    {                                                                                              \
        "to", FW_TYPE_VECTOR, .min = -FW_MAX_LENGTH, .max = FW_MAX_LENGTH,                         \
                              .help = "Where its axis ends. Default: it stands along +Y."          \
    }

typedef struct fw_shape_axis {
    fw_vec centre, direction;
    double half_length; /**< May be zero. */
} fw_shape_axis;

/** Also sets the shader's first vector to the direction and half the length. */
bool fw_shape_read_axis(fw_field *field, fw_shape_axis *axis, fw_error *error);

/** Places the convex hull of a ball at each end of the axis. */
void fw_shape_place_balls(fw_field *field, const fw_shape_axis *axis, double base, double top);

/** The same for two discs, whose rims may be rounded. Fails if the axis has no length. */
bool fw_shape_place_discs(fw_field *field, const fw_shape_axis *axis, double base, double top,
                          double rounding, fw_error *error);

#endif
