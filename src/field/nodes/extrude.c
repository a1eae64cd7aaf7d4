/** `extrude`: the outline and a slab are both drawn in by the bevel, joined, and swollen again. */
#include "field/nodes/shape.h"

#include <math.h>

enum {
    DEPTH,
    BEVEL
};

static const fw_param params[] = {
    [DEPTH] = FW_LENGTH_PARAM("depth", 0.2, "Its thickness along z, half on each side of zero."),
    [BEVEL] = FW_MARGIN_PARAM("bevel", 0,
                              "The radius of its front and back edges, up to half the depth."),
    {0},
};

static const fw_param part_params[] = {FW_MARGIN_PARAM("half", 0, "Half the depth."), {0}};

static bool prepare_slab(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    double half = field->values[0].number;
    fw_shape_set(field, 0, half, 0, 0, 0);
    fw_shape_place(field, (const double[3]){0}, fw_box_around_origin(INFINITY, INFINITY, half),
                   INFINITY, 0);
    return true;
}

/** Bounds `solid` as the extrusion of `outline`, which a bevel only cuts into. */
static void bound(fw_field *solid, const fw_field *outline, double half) {
    fw_box slab = fw_box_around_origin(INFINITY, INFINITY, half);
    solid->hull = fw_hull_of_box(fw_box_meet(&outline->hull.box, &slab));
    solid->hull.growth = fmax(outline->hull.growth, 1);
    solid->hull.sink = fmax(outline->hull.sink, 0);
    solid->bounds = fw_box_meet(&outline->bounds, &slab);
    solid->subject = outline->subject;
    solid->subject.min[2] = -half;
    solid->subject.max[2] = half;
}

static bool prepare_solid(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    bound(field, field->children[0], field->values[0].number);
    return true;
}

static const fw_node slab_node = {
    .info = {"slab", "The space between two planes.", part_params, "shape"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/slab.glsl",
    .vectors = 1,
    .prepare = prepare_slab,
};

static const fw_node solid_node = {
    .info = {"extrude", "What an outline and a slab share.", part_params, "2d", 2, 2},
    .role = FW_NODE_EXTRUDE,
    .prepare = prepare_solid,
};

static fw_field *swell(fw_field *field, double radius, fw_error *error) {
    return fw_field_combine("round", &field, 1,
                            (fw_arg[]){{"radius", {FW_TYPE_NUMBER, .number = radius}}, {0}}, NULL,
                            error);
}

/** The tree has the same nodes with no bevel, so that a slider compiles nothing. */
static fw_field *expand(const fw_field *field, const fw_notes *notes, fw_error *error) {
    if (!fw_shape_check_flat(field, error)) {
        return NULL;
    }
    fw_field *outline = field->children[0];
    double half = field->values[DEPTH].number / 2;
    double bevel = fmin(field->values[BEVEL].number, half);
    const fw_arg inner[] = {{"half", {FW_TYPE_NUMBER, .number = half - bevel}}, {0}};
    fw_field *parts[] = {swell(outline, -bevel, error),
                         fw_field_make(&slab_node, NULL, 0, inner, notes, error)};
    fw_field *core =
        parts[0] && parts[1] ? fw_field_make(&solid_node, parts, 2, inner, notes, error) : NULL;
    fw_field *solid = core ? swell(core, bevel, error) : NULL;
    if (solid) {
        bound(solid, outline, half);
        solid->feature_size = fmin(outline->feature_size, half);
    }
    fw_field_destroy(parts[0]);
    fw_field_destroy(parts[1]);
    fw_field_destroy(core);
    return solid;
}

const fw_node fw_extrude_node = {
    .info = {"extrude", "Gives a 2D shape depth along z.", params, "2d", 1, 1},
    .role = FW_NODE_RECIPE,
    .expand = expand,
};
