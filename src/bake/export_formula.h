/** A formula on its way to GLSL: first a plan, then its leaves and calls, then its steps. */
#ifndef FW_BAKE_EXPORT_FORMULA_H
#define FW_BAKE_EXPORT_FORMULA_H

#include "bake/export.h"
#include "base/vector.h"

#include <string.h>

enum {
    /** Fewer shapes than this are never a table. */
    FW_MIN_CROWD = 24
};

typedef struct fw_formula_writer {
    fw_export *work;
    fw_formula formula;
    fw_text shaders, lists, leaves, body;
    size_t list_length;
    /** For each call, the first that has its field. A leaf's function is named after that one. */
    size_t *firsts, *list_starts;
    size_t grid_count;
    bool blobs_fit;
    bool blobs_as_grids;
    /** For each call, the step whose table it is a row of, or zero. */
    size_t *crowds;
    fw_export_finishes finishes;
} fw_formula_writer;

static inline bool fw_export_is_outline(const fw_field *field) {
    return field->node->shader && strcmp(field->node->shader, "field/nodes/polygon.glsl") == 0;
}

static inline bool fw_export_is_leaf(const fw_field *field) {
    return field->node->role == FW_NODE_LEAF;
}

/** A leaf's function takes its point from here, so that map coordinates keep their digits. */
static inline fw_vec fw_export_centre_of(const fw_field *leaf) {
    return fw_vec_of(fw_hull_of_box(fw_field_subject(leaf)).centre);
}

/** Fills `firsts`, `crowds` and what becomes of blobs. Returns whether the formula can be written
 *  out, with grids only for its leaves. */
bool fw_export_plan(fw_formula_writer *out);

/** Adds the function of the leaf that a call has. */
bool fw_export_write_leaf(fw_formula_writer *out, size_t index, fw_error *error);

/** Appends a statement that returns a field's value from a grid, which has one in `share` of the
 *  voxels. */
bool fw_export_write_grid(fw_export *work, const fw_field *field, const double origin[3],
                          size_t share, fw_text *glsl, fw_error *error);

/** Adds what any other call's function needs, if no earlier call has. */
bool fw_export_write_definition(fw_formula_writer *out, size_t index, fw_error *error);

/** Adds the statements that give a call's point and its value. */
void fw_export_write_call(fw_formula_writer *out, size_t index);

/** Opens the loop of the order-free blend `mNAME`, in which each operand is then shown. */
void fw_export_open_blend(fw_text *glsl, size_t name, double side, double size);

#endif
