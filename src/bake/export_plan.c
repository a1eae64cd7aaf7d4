/** Which of a formula's parts leave as statements, which as tables and which as grids. */
#include "bake/export_formula.h"

#include "field/blobs_spheres.h"

/** Up to two of its own, and a share of its groups' bounds. */
#define VECTORS_PER_SPHERE 2.2

/** Whether a step is a plain shape, of the same node as the term `first`. */
static bool is_row(const fw_formula *formula, const fw_step *step, const fw_step *first) {
    const fw_call *call = step->op == FW_OP_TERM ? &formula->calls[step->call] : NULL;
    return call && call->warp == FW_NO_CALL && step->fence.slope > 0 &&
           fw_box_is_finite(&call->field->bounds) &&
           call->field->node == formula->calls[first->call].field->node &&
           call->field->node->role == FW_NODE_SHAPE && !call->field->call.function &&
           call->field->call.list_length == 0;
}

static bool is_union(const fw_step *step) {
    return step->op == FW_OP_SMOOTH && !step->greatest;
}

/** Whether a step is a union of many rows. Each is then one step before it. */
static bool is_crowd(const fw_formula *formula, size_t index) {
    const fw_step *step = &formula->steps[index];
    bool alike = is_union(step) && step->operands >= FW_MIN_CROWD;
    for (const fw_step *each = step - 1; alike && each >= step - step->operands; each--) {
        alike = is_row(formula, each, step - 1);
    }
    return alike;
}

/** How many rows from `first` on are each joined at once to what came before, by a hard union. */
static size_t count_links(const fw_formula *formula, size_t first) {
    const fw_step *steps = formula->steps;
    size_t end = first;
    while (end + 1 < formula->step_count && is_row(formula, &steps[end], &steps[first]) &&
           is_union(&steps[end + 1]) && steps[end + 1].hard && steps[end + 1].operands == 2) {
        end += 2;
    }
    return (end - first) / 2;
}

/** A hard union of many is lowered to a chain of pairs. This gathers each long run of it into one
 *  union, which can be a crowd, and joins that to the rest of the chain. */
static void gather_chains(fw_formula *formula) {
    fw_step *steps = formula->steps;
    size_t kept = 0;
    for (size_t at = 0; at < formula->step_count;) {
        size_t links = count_links(formula, at);
        if (links < FW_MIN_CROWD) {
            steps[kept++] = steps[at++];
            continue;
        }
        const fw_step pair = steps[at + 1];
        for (size_t i = 0; i < links; i++, at += 2) {
            steps[kept++] = steps[at];
        }
        steps[kept] = pair;
        steps[kept++].operands = (uint32_t)links;
        steps[kept++] = pair;
    }
    formula->step_count = kept;
}

/** Returns how many statements are left, once each crowd is one. */
static size_t find_crowds(fw_formula_writer *out) {
    const fw_formula *formula = &out->formula;
    size_t statements = formula->term_count;
    memset(out->crowds, 0, formula->call_count * sizeof *out->crowds);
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
    if (statements > FW_MAX_EXPORT_SHAPES) {
        gather_chains(&out->formula);
        statements = find_crowds(out);
    }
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
