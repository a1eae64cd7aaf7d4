#include "field/formula.h"

#include "base/error.h"
#include "field/material_store.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_BLEND 1e-30F

/** A node that is still to be lowered, with all that its ancestors pass down. */
typedef struct task {
    fw_call call;
    double shrink; /**< The least that the way from the world to it lengthens anything. */
    int warp_depth;
    size_t slot;    /**< The step that it becomes. */
    fw_fence fence; /**< Of an ancestor that becomes the same step. */
} task;

/** A step, before the steps are put in order. Its operands lie side by side. */
typedef struct draft {
    fw_step step;
    size_t first_operand, size, end;
} draft;

/** Each array is made large enough at the start. */
typedef struct lowering {
    fw_formula *formula;
    task *tasks;
    draft *drafts;
    size_t task_count, draft_count;
    fw_material_store *store; /**< NULL unless materials are wanted. */
    bool writes_out;
} lowering;

static task *add_task(lowering *work, const task *parent, const fw_field *field, size_t slot) {
    task *child = &work->tasks[work->task_count++];
    *child = *parent;
    child->call.field = field;
    child->slot = slot;
    child->fence = slot == parent->slot ? parent->fence : (fw_fence){0};
    return child;
}

/** Returns the slot of its first operand. */
static size_t set_step(lowering *work, size_t slot, const task *from, fw_step step) {
    if (step.op == FW_OP_SMOOTH || step.op == FW_OP_CHAMFER) {
        step.offset = 1 / fmaxf(step.size, LEAST_BLEND);
    }
    step.fence = slot == from->slot ? from->fence : (fw_fence){0};
    work->drafts[slot] = (draft){step, work->draft_count, 1, 0};
    work->draft_count += step.operands;
    return work->drafts[slot].first_operand;
}

static int32_t add_call(lowering *work, const task *from) {
    fw_call call = from->call;
    const fw_field *field = call.field;
    double offset[3];
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = call.to_local.rows[axis][3] -
                       (field->node->role == FW_NODE_LEAF ? 0 : field->call.centre[axis]);
    }
    if (field->node->shorten) {
        field->node->shorten(field, offset);
    }
    for (int axis = 0; axis < 3; axis++) {
        call.to_local.rows[axis][3] = offset[axis];
    }
    call.feature_size = field->feature_size / from->shrink;
    work->formula->calls[work->formula->call_count] = call;
    return (int32_t)work->formula->call_count++;
}

/** Puts a node's own paint and material over what its ancestors gave it. */
static void take_finish(const lowering *work, task *at) {
    fw_call *call = &at->call;
    const fw_material_layer *around = call->finish.material;
    call->finish = fw_finish_within(call->finish, call->field);
    const fw_material_layer *own = call->finish.material;
    if (work->store && own != around) {
        call->placement =
            own->uses & FW_USES_TEXTURE
                ? fw_store_add_placement(work->store, own, &call->to_local, call->warp)
                : 0;
    }
}

static void add_term(lowering *work, task *from) {
    take_finish(work, from);
    set_step(work, from->slot, from, (fw_step){FW_OP_TERM, .call = add_call(work, from)});
    work->formula->term_count++;
}

/** Under a warp there is no telling where in the world a hull lies. */
static void set_fence(task *at) {
    const fw_hull *hull = &at->call.field->hull;
    if (at->call.warp != FW_NO_CALL) {
        return;
    }
    fw_affine to_world = fw_affine_inverse(&at->call.to_local);
    fw_box box = fw_hull_move(hull, &to_world, 1 / at->shrink).box;
    for (int axis = 0; axis < 3; axis++) {
        at->fence.min[axis] = (float)box.min[axis];
        at->fence.max[axis] = (float)box.max[axis];
    }
    at->fence.base = (float)(at->call.offset - at->call.scale * hull->sink);
    at->fence.slope = (float)(at->call.scale * at->shrink / hull->growth);
}

static void add_warp_copy(lowering *work, const task *at, int copy, size_t slot) {
    const fw_field *field = at->call.field;
    task warp = *at;
    warp.call.copy = copy;
    int32_t call = add_call(work, &warp);
    task *child = add_task(work, at, field->children[0], slot);
    const double *centre = field->call.centre;
    child->call.warp = call;
    child->call.to_local = fw_affine_translation(centre[0], centre[1], centre[2]);
    child->call.stretch = 1;
    child->call.turned = false;
    child->warp_depth++;
}

static void add_instance(lowering *work, const task *at, int index, size_t slot) {
    const fw_field *field = at->call.field;
    fw_call *call = &add_task(work, at, field->children[0], slot)->call;
    fw_affine to_parent = field->node->instance(field, index);
    fw_affine to_child = fw_affine_inverse(&to_parent);
    call->to_local = fw_affine_then(&call->to_local, &to_child);
    call->turned = true;
}

static void lower_warp(lowering *work, const task *at) {
    const fw_field *field = at->call.field;
    bool written = work->writes_out && field->call.instances > 0 && at->call.warp == FW_NO_CALL;
    void (*add)(lowering *, const task *, int, size_t) = written ? add_instance : add_warp_copy;
    size_t slot = at->slot;
    for (int copy = (written ? field->call.instances : field->call.copies) - 1; copy > 0; copy--) {
        slot = set_step(work, slot, at,
                        (fw_step){FW_OP_SMOOTH, at->call.negated, true, .operands = 2});
        add(work, at, copy, slot + 1);
    }
    add(work, at, 0, slot);
}

static void lower_affine(lowering *work, const task *at) {
    const fw_field *field = at->call.field;
    task *child = add_task(work, at, field->children[0], at->slot);
    fw_affine to_child = fw_affine_inverse(&field->affine.to_parent);
    child->call.to_local = fw_affine_then(&at->call.to_local, &to_child);
    child->call.stretch /= field->affine.least_stretch;
    child->shrink /= field->affine.most_stretch;
    child->call.scale *= field->affine.least_stretch;
    child->call.band /= field->affine.least_stretch;
    child->call.outer_band /= field->affine.least_stretch;
    child->call.turned |= field->affine.turns;
    child->call.scaled |= field->affine.scales;
}

/** For an operation that scales and offsets do not pass through. */
static void lower_whole(lowering *work, const task *at, fw_op op, double inset) {
    const fw_field *field = at->call.field;
    size_t first = set_step(work, at->slot, at,
                            (fw_step){op, .operands = (uint32_t)field->child_count,
                                      .size = (float)at->call.scale,
                                      .offset = (float)(at->call.offset - at->call.scale * inset)});
    for (size_t i = 0; i < field->child_count; i++) {
        fw_call *call = &add_task(work, at, field->children[i], first + i)->call;
        call->scale = 1;
        call->offset = 0;
        call->scaled = call->negated = false;
        call->band += fabs(inset);
    }
}

static void lower_offset(lowering *work, const task *at) {
    const fw_field *field = at->call.field;
    if (field->offset.hollow) {
        lower_whole(work, at, FW_OP_ABS, field->offset.offset);
        return;
    }
    fw_call *call = &add_task(work, at, field->children[0], at->slot)->call;
    call->offset -= call->scale * field->offset.offset;
    call->band += fabs(field->offset.offset);
    call->scaled = true;
}

static void add_operand(lowering *work, const task *at, size_t index, size_t slot, double reach) {
    const fw_field *field = at->call.field;
    fw_call *call = &add_task(work, at, field->children[index], slot)->call;
    call->band += reach;
    if (index > 0 && field->blend.boolean == FW_DIFFERENCE) {
        call->scale = -call->scale;
        call->negated = !call->negated;
    }
}

static void lower_blend(lowering *work, const task *at) {
    const fw_field *field = at->call.field;
    size_t count = field->child_count;
    fw_blend_style style = field->blend.style;
    double size = style == FW_BLEND_HARD ? 0 : field->blend.size;
    fw_step step = {style == FW_BLEND_CHAMFER ? FW_OP_CHAMFER : FW_OP_SMOOTH,
                    .greatest = (field->blend.boolean != FW_UNION) != at->call.negated,
                    .hard = style == FW_BLEND_HARD, .operands = 2,
                    .size = (float)(size * fabs(at->call.scale))};
    if (style == FW_BLEND_SMOOTH && count > 2) {
        step.operands = (uint32_t)count;
        size_t first = set_step(work, at->slot, at, step);
        for (size_t i = 0; i < count; i++) {
            add_operand(work, at, i, first + i, size);
        }
        return;
    }
    size_t slot = at->slot;
    for (size_t i = count - 1; i > 0; i--) {
        slot = set_step(work, slot, at, step);
        add_operand(work, at, i, slot + 1, size * (double)(count - i));
    }
    add_operand(work, at, 0, slot, size * (double)(count - 1));
}

static void lower_morph(lowering *work, const task *at) {
    const fw_field *field = at->call.field;
    size_t first = set_step(work, at->slot, at,
                            (fw_step){FW_OP_ADD, .operands = 2, .size = (float)field->share});
    for (size_t i = 0; i < 2; i++) {
        fw_call *call = &add_task(work, at, field->children[i], first + i)->call;
        call->scale *= i ? field->share : 1 - field->share;
        call->offset = i ? 0 : call->offset;
        call->scaled = true;
        call->band = INFINITY;
    }
}

static void lower_displacement(lowering *work, const task *at) {
    const fw_field *field = at->call.field;
    size_t first = set_step(work, at->slot, at, (fw_step){FW_OP_ADD, .operands = 2});
    add_task(work, at, field->children[0], first)->call.band += field->call.amplitude;
    task term = *at;
    term.slot = first + 1;
    term.call.offset = 0;
    term.fence = (fw_fence){0};
    add_term(work, &term);
}

static void lower_node(lowering *work, task *at) {
    const fw_field *field = at->call.field;
    fw_node_role role = field->node->role;
    work->formula->stretches |=
        role == FW_NODE_TERM || role == FW_NODE_DISPLACE || field->node->stretches;
    switch (role) {
    case FW_NODE_WARP:
        set_fence(at);
        lower_warp(work, at);
        break;
    case FW_NODE_DISPLACE:
        set_fence(at);
        lower_displacement(work, at);
        break;
    case FW_NODE_AFFINE:
        lower_affine(work, at);
        break;
    case FW_NODE_OFFSET:
        lower_offset(work, at);
        break;
    case FW_NODE_BLEND:
        lower_blend(work, at);
        break;
    case FW_NODE_MORPH:
        lower_morph(work, at);
        break;
    case FW_NODE_EXTRUDE:
        set_fence(at);
        lower_whole(work, at, FW_OP_EXTRUDE, 0);
        break;
    case FW_NODE_PAINT:
        take_finish(work, at);
        add_task(work, at, field->children[0], at->slot);
        break;
    default:
        set_fence(at);
        add_term(work, at);
    }
}

/** Operands have later slots than their step, so one sweep each way takes the place of recursion.
 */
static void put_in_order(draft *drafts, size_t count, fw_step *steps) {
    for (draft *at = drafts + count; at-- > drafts;) {
        for (size_t i = 0; i < at->step.operands; i++) {
            at->size += drafts[at->first_operand + i].size;
        }
    }
    drafts[0].end = count;
    for (draft *at = drafts; at < drafts + count; at++) {
        draft *operands = drafts + at->first_operand;
        size_t largest = 0;
        for (size_t i = 1; i < at->step.operands; i++) {
            largest = operands[i].size > operands[largest].size ? i : largest;
        }
        size_t end = at->end - at->size;
        for (size_t turn = 0; turn < at->step.operands; turn++) {
            draft *operand = &operands[turn == 0 ? largest : turn - (turn <= largest)];
            end += operand->size;
            operand->end = end;
        }
        if (at->step.op == FW_OP_ADD && largest == 1) {
            at->step.size = 1 - at->step.size;
        }
        steps[at->end - 1] = at->step;
    }
}

static bool lower(fw_formula *formula, fw_arena *arena, const fw_field *root,
                  const fw_gpu_field_params *params, bool writes_out, fw_error *error) {
    // A node gives at most one call and one step of its own, and one step as an operand of a fold.
    size_t nodes = writes_out ? (size_t)root->written_count : root->node_count;
    fw_arena scratch = {0};
    *formula = (fw_formula){.calls = fw_arena_alloc(arena, nodes, sizeof(fw_call), error),
                            .steps = fw_arena_alloc(arena, 2 * nodes, sizeof(fw_step), error)};
    lowering work = {formula,
                     fw_arena_alloc(&scratch, nodes, sizeof(task), error),
                     fw_arena_alloc(&scratch, 2 * nodes, sizeof(draft), error),
                     1,
                     1,
                     params->store && params->store->layers ? params->store : NULL,
                     writes_out};
    bool going = formula->calls && formula->steps && work.tasks && work.drafts;
    if (going) {
        const double *origin = params->origin;
        work.tasks[0] = (task){
            {root, FW_NO_CALL, .to_local = fw_affine_translation(origin[0], origin[1], origin[2]),
             .stretch = 1, .scale = 1, .outer_band = params->searched ? INFINITY : params->band},
            .shrink = 1};
    }
    while (going && work.task_count > 0) {
        task at = work.tasks[--work.task_count];
        lower_node(&work, &at);
        going = at.warp_depth <= FW_MAX_WARP_DEPTH ||
                fw_fail(error, FW_ERROR_INPUT,
                        "warps and repeats are nested past the limit of %d; use fewer",
                        FW_MAX_WARP_DEPTH);
    }
    if (going) {
        formula->step_count = work.draft_count;
        put_in_order(work.drafts, work.draft_count, formula->steps);
    }
    fw_arena_clear(&scratch);
    return going;
}

bool fw_formula_lower(fw_formula *formula, fw_arena *arena, const fw_field *root,
                      const fw_gpu_field_params *params, fw_error *error) {
    return lower(formula, arena, root, params, false, error);
}

bool fw_formula_write_out(fw_formula *formula, fw_arena *arena, const fw_field *root,
                          const fw_gpu_field_params *params, fw_error *error) {
    return lower(formula, arena, root, params, true, error);
}
