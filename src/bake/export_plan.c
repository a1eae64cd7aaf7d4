/** Which of a formula's parts leave as statements, which as tables and which as grids. */
#include "bake/export_formula.h"

#include "field/blobs_spheres.h"

/** Up to two of its own, and a share of its groups' bounds. */
#define VECTORS_PER_SPHERE 2.2

/** Whether a step is a union of many plain shapes of one node. Each is then one step before it. */
static bool is_crowd(const fw_formula *formula, size_t index) {
    const fw_step *step = &formula->steps[index];
    bool alike = step->op == FW_OP_SMOOTH && !step->greatest && step->operands >= FW_MIN_CROWD;
    for (const fw_step *each = step - 1; alike && each >= step - step->operands; each--) {
        const fw_call *call = each->op == FW_OP_TERM ? &formula->calls[each->call] : NULL;
        alike = call && call->warp == FW_NO_CALL && each->fence.slope > 0 &&
                fw_box_is_finite(&call->field->bounds) &&
                call->field->node == formula->calls[step[-1].call].field->node &&
                call->field->node->role == FW_NODE_SHAPE && !call->field->call.function &&
                call->field->call.list_length == 0;
    }
    return alike;
}

/** Returns how many statements are left, once each crowd is one. */
static size_t find_crowds(fw_formula_writer *out) {
    const fw_formula *formula = &out->formula;
    size_t statements = formula->term_count;
    for (size_t i = 0; formula->term_count > FW_MAX_EXPORT_SHAPES && i < formula->step_count; i++) {
        size_t rows = is_crowd(formula, i) ? formula->steps[i].operands : 0;
        for (size_t row = 1; row <= rows; row++) {
            out->crowds[formula->steps[i - row].call] = i;
        }
        statements -= rows ? rows - 1 : 0;
    }
    return statements;
}

bool fw_export_plan(fw_formula_writer *out) {
    const fw_formula *formula = &out->formula;
    size_t vectors = 0;
    size_t spheres = 0;
    size_t blobs = 0;
    bool bounded = true;
    size_t statements = find_crowds(out);
    if (statements > FW_MAX_EXPORT_SHAPES || formula->term_count > FW_MAX_EXPORT_VECTORS) {
        return false;
    }
    for (size_t i = 0; i < formula->call_count; i++) {
        const fw_field *field = formula->calls[i].field;
        if (out->crowds[i]) {
            continue;
        }
        while (formula->calls[out->firsts[i]].field != field || out->crowds[out->firsts[i]]) {
            out->firsts[i]++;
        }
        bool first = out->firsts[i] == i;
        fw_blobs_spheres own = fw_blobs_spheres_of(field);
        spheres += own.spheres ? own.count : 0;
        blobs += first && own.spheres;
        out->grid_count += first && fw_export_is_leaf(field) && !own.spheres;
        vectors += first && !fw_export_is_leaf(field) && !fw_export_is_outline(field)
                       ? field->call.list_length
                       : 0;
        bounded &= !fw_export_is_leaf(field) || fw_box_is_finite(&field->bounds);
    }
    out->blobs_fit = statements - blobs + spheres <= FW_MAX_EXPORT_SHAPES;
    out->blobs_as_grids = VECTORS_PER_SPHERE * (double)spheres > FW_MAX_EXPORT_VECTORS;
    out->grid_count += out->blobs_as_grids ? blobs : 0;
    return bounded && vectors <= FW_MAX_EXPORT_VECTORS;
}
