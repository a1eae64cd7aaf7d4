/** Each point of the child has its nearest instance within half a spacing. So along one axis only
 *  the nearest k instances matter, where k spacings span the child and one spacing more. There are
 *  k copies, and each takes the nearest of every k-th instance: it moves on to the next only when
 *  it is the furthest of all. */
#include "base/error.h"
#include "field/nodes/change.h"

#include <limits.h>

enum {
    SPACING,
    COUNT
};

enum {
    MAX_COPIES = 4096,
    MAX_COUNT = 1000000,
    /** An endless row's subject has this many more instances on each side. */
    SHOWN_EACH_SIDE = 2,
};

static const fw_param params[] = {
    [SPACING] = FW_OPEN_VECTOR_PARAM(
        "spacing",
        "From one to the next on each axis; 0 is no repeat. Default: 1.5 times its size."),
    [COUNT] =
        {"count", FW_TYPE_VECTOR, .max = MAX_COUNT,
         .help = "How many on each axis, from the field itself on. Default: 0, which is endless."},
    {0},
};

/** With no word of either, the field covers the ground, or a 2D shape its plane. */
static void choose_defaults(fw_field *field) {
    fw_value *values = field->values;
    if (values[SPACING].type == FW_TYPE_NONE) {
        fw_box subject = fw_field_subject(field);
        for (int axis = 0; axis < 3; axis++) {
            bool wanted = values[COUNT].type || field->flat || axis != 1;
            values[SPACING].vector[axis] =
                wanted ? 1.5 * (subject.max[axis] - subject.min[axis]) : 0;
        }
    }
    values[SPACING].type = values[COUNT].type = FW_TYPE_VECTOR;
}

/** Adds the ends of a row, as offsets from the first instance. */
static void lengthen(fw_box *box, int axis, double one_end, double other_end) {
    box->min[axis] += fmin(one_end, other_end);
    box->max[axis] += fmax(one_end, other_end);
}

static bool repeat_along(fw_field *field, int axis, const fw_box *child, fw_error *error) {
    double spacing = field->values[SPACING].vector[axis];
    double count = field->values[COUNT].vector[axis];
    if (count != floor(count)) {
        return fw_fail(error, FW_ERROR_USAGE, "repeated: a count is %g; give whole numbers", count);
    }
    if (fabs(spacing) < FW_MIN_LENGTH || (field->flat && axis == 2)) {
        spacing = count = 1;
    }
    bool endless = count == 0;
    double width = child->max[axis] - child->min[axis];
    double copies = fmin(ceil(width / fabs(spacing) * (1 - 1e-9)) + 1, endless ? INFINITY : count);
    if (isinf(copies)) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "repeated: the field already has no end along %c; give a spacing of 0 "
                       "there, or cut it to size with intersection",
                       'x' + axis);
    }
    if (copies * field->call.copies > MAX_COPIES) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "repeated: over %d instances reach one point; give a wider spacing",
                       MAX_COPIES);
    }
    field->call.copies *= (int)copies;
    field->call.instances = (int)fmin(field->call.instances * count, INT_MAX);
    field->call.centre[axis] = isfinite(width) ? child->min[axis] + 0.5 * width : 0;
    field->call.numbers[0][axis] = (float)spacing;
    field->call.numbers[1][axis] = (float)copies;
    field->call.numbers[2][axis] = (float)(1 / (spacing * copies));
    field->call.numbers[3][axis] = (float)(endless ? FW_ENDLESS : count);

    double last = endless ? INFINITY : (count - 1) * spacing;
    lengthen(&field->hull.box, axis, endless ? -last : 0, last);
    lengthen(&field->bounds, axis, endless ? -last : 0, last);
    last = endless ? SHOWN_EACH_SIDE * spacing : last;
    lengthen(&field->subject, axis, endless ? -last : 0, last);
    return true;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    choose_defaults(field);
    fw_box child = fw_hull_bounds(&field->hull, 0);
    field->call.copies = field->call.instances = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (!repeat_along(field, axis, &child, error)) {
            return false;
        }
    }
    fw_hull hull = fw_hull_of_box(field->hull.box);
    hull.growth = field->hull.growth;
    hull.sink = field->hull.sink;
    field->hull = hull;
    return true;
}

static void shorten(const fw_field *field, double offset[3]) {
    for (int axis = 0; axis < 3; axis++) {
        if (field->call.numbers[3][axis] > MAX_COUNT) {
            offset[axis] = remainder(offset[axis], field->values[SPACING].vector[axis]);
        }
    }
}

static fw_affine instance(const fw_field *field, int index) {
    double by[3];
    for (int axis = 0; axis < 3; axis++) {
        int count = (int)field->call.numbers[3][axis];
        by[axis] = index % count * field->values[SPACING].vector[axis];
        index /= count;
    }
    return fw_affine_translation(by[0], by[1], by[2]);
}

const fw_node fw_repeated_node = {
    .info = {"repeated", "A row or a grid of a field, endless or counted.", params, "change", 1, 1},
    .role = FW_NODE_WARP,
    .shader = "field/nodes/repeated.glsl",
    .vectors = 4,
    .prepare = prepare,
    .shorten = shorten,
    .instance = instance,
};
