/** Unions, intersections and differences: hard, smooth and chamfered. They need no shader. */
#include "field/nodes/shape.h"

#include <math.h>
#include <string.h>

enum {
    SIZE,
    ORDERED
};

static const fw_param hard_params[] = {{0}};

static const fw_param smooth_params[] = {
    [SIZE] = {"blend", FW_TYPE_NUMBER, .max = FW_MAX_LENGTH,
              .help = "How near surfaces start to merge. Default: half their typical radius."},
    [ORDERED] = {"ordered",
                 FW_TYPE_BOOLEAN,
                 {FW_TYPE_BOOLEAN},
                 .help = "Blend two at a time, from the first, as most shaders do."},
    {0},
};

static const fw_param chamfer_params[] = {
    [SIZE] = {"size", FW_TYPE_NUMBER, .max = FW_MAX_LENGTH,
              .help = "How far the flat reaches along each face. Default: a quarter of their "
                      "typical radius."},
    {0},
};

/** Sinks blend as the values that they stand for do, so a long chain does not swell without end. */
static double blend_sinks(fw_blend_style style, double size, double a, double b) {
    double overlap = fmax(size - fabs(a - b), 0);
    return fmax(a, b) + (overlap == 0                ? 0
                         : style == FW_BLEND_CHAMFER ? overlap / 2
                                                     : overlap * overlap / (4 * size));
}

/** The order-free blend of the sinks. */
static double blend_all_sinks(const fw_field *field) {
    double size = field->blend.size;
    double level = field->hull.sink - size;
    double squares = 0;
    for (size_t before = 0, count = field->child_count + 1; count != before;) {
        double excess = 0;
        before = count;
        count = 0;
        squares = 0;
        for (size_t i = 0; i < field->child_count; i++) {
            double above = field->children[i]->hull.sink - level;
            count += above > 0;
            excess += fmax(above, 0);
            squares += above > 0 ? above * above : 0;
        }
        count = FW_MAX(FW_MIN(count, before), 1);
        level += count == before ? 0 : (excess - size) / (double)count;
    }
    return fmax(level + size / 2 + squares / (2 * size), field->hull.sink);
}

static void bound_union(fw_field *field) {
    if (field->blend.size == 0) {
        return;
    }
    fw_hull hull = field->hull;
    if (field->blend.style == FW_BLEND_SMOOTH) {
        hull.sink = blend_all_sinks(field);
    } else {
        hull.sink = field->children[0]->hull.sink;
        for (size_t i = 1; i < field->child_count; i++) {
            hull.sink = blend_sinks(field->blend.style, field->blend.size, hull.sink,
                                    field->children[i]->hull.sink);
        }
    }
    fw_field_fit(field, hull);
}

/** The value is never below that of any child that is not taken away, so any one's hull will do. */
static void bound_overlap(fw_field *field) {
    size_t count = field->blend.boolean == FW_DIFFERENCE ? 1 : field->child_count;
    const fw_field *smallest = field->children[0];
    field->bounds = smallest->bounds;
    for (size_t i = 1; i < count; i++) {
        const fw_field *child = field->children[i];
        field->bounds = fw_box_meet(&field->bounds, &child->bounds);
        smallest = child->hull.radius < smallest->hull.radius ? child : smallest;
    }
    field->hull = smallest->hull;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    const fw_node_info *info = &field->node->info;
    field->blend.boolean = strstr(info->name, "union")          ? FW_UNION
                           : strstr(info->name, "intersection") ? FW_INTERSECTION
                                                                : FW_DIFFERENCE;
    field->blend.style = info->params == hard_params          ? FW_BLEND_HARD
                         : info->params == chamfer_params     ? FW_BLEND_CHAMFER
                         : field->values[ORDERED].number != 0 ? FW_BLEND_ORDERED
                                                              : FW_BLEND_SMOOTH;
    if (field->blend.style != FW_BLEND_HARD) {
        if (field->values[SIZE].type == FW_TYPE_NONE) {
            double share = field->blend.style == FW_BLEND_CHAMFER ? 0.25 : 0.5;
            field->values[SIZE] =
                (fw_value){FW_TYPE_NUMBER, .number = share * fw_field_feature_size(field)};
        }
        field->blend.size = field->values[SIZE].number;
    }
    (field->blend.boolean == FW_UNION ? bound_union : bound_overlap)(field);
    return true;
}

#define BLEND_NODE(name, params, help)                                                             \
    const fw_node fw_##name##_node = {                                                             \
        .info = {#name, help, params, "combine", 1, FW_MAX_FIELD_NODES},                           \
        .role = FW_NODE_BLEND,                                                                     \
        .prepare = prepare,                                                                        \
    }

BLEND_NODE(union, hard_params, "What is inside any of the fields.");
BLEND_NODE(intersection, hard_params, "What is inside all of the fields.");
BLEND_NODE(difference, hard_params, "The first field, less the others.");
BLEND_NODE(smooth_union, smooth_params, "A union whose fields merge, whatever their order.");
BLEND_NODE(smooth_intersection, smooth_params, "An intersection with rounded edges.");
BLEND_NODE(smooth_difference, smooth_params, "A difference with rounded edges.");
BLEND_NODE(chamfer_union, chamfer_params, "A union with a flat across each crease.");
BLEND_NODE(chamfer_intersection, chamfer_params, "An intersection with a flat across each edge.");
BLEND_NODE(chamfer_difference, chamfer_params, "A difference with a flat across each edge.");
