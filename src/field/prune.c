#include "field/prune.h"

#include <math.h>

/** Stands for infinity, so that a difference of two is still a number. */
#define UNKNOWN 1e30F

/** What is known of one step in this cell. */
typedef struct entry {
    fw_range range, window;
    uint32_t first; /**< The first step of its operands, or itself. */
    bool wanted;
} entry;

struct fw_pruner {
    entry *entries;
    float *values; /**< Of one blend's operands. */
    fw_kept *kept;
};

fw_pruner *fw_pruner_create(fw_arena *arena, size_t step_count, fw_error *error) {
    fw_pruner *pruner = fw_arena_alloc(arena, 1, sizeof *pruner, error);
    if (!pruner) {
        return NULL;
    }
    *pruner = (fw_pruner){fw_arena_alloc(arena, step_count, sizeof(entry), error),
                          fw_arena_alloc(arena, step_count, sizeof(float), error),
                          fw_arena_alloc(arena, step_count, sizeof(fw_kept), error)};
    return pruner->entries && pruner->values && pruner->kept ? pruner : NULL;
}

/** The greatest of some values is the negated least of them negated, so all is worked as a least.
 */
static fw_range facing(fw_range range, bool greatest) {
    return greatest ? (fw_range){-range.high, -range.low} : range;
}

static float least_of_two(const fw_step *step, float a, float b) {
    float overlap = step->size - fabsf(a - b);
    float drop = overlap <= 0                ? 0
                 : step->op == FW_OP_CHAMFER ? 0.5F * overlap
                                             : overlap * (0.25F * overlap / step->size);
    return FW_MIN(a, b) - drop;
}

static float least_of_many(float size, float *values, size_t count) {
    float nearest = values[0];
    for (size_t i = 1; i < count; i++) {
        nearest = FW_MIN(nearest, values[i]);
    }
    // Each round is Newton's step, and forgets the values that are above the level.
    double level = size;
    double squares = 0;
    for (size_t before = count + 1; size > 0 && count < before;) {
        double sum = 0;
        before = count;
        count = 0;
        squares = 0;
        for (size_t i = 0; i < before; i++) {
            double gap = (double)values[i] - nearest;
            if (gap < level) {
                values[count++] = values[i];
                sum += gap;
                squares += gap * gap;
            }
        }
        bool first = level == size;
        level = (size + sum) / (double)count;
        squares += level * ((double)count * level - 2 * sum);
        before += first && count > 1;
    }
    return size > 0 ? (float)(nearest + level - 0.5 * size - squares / (2.0 * size)) : nearest;
}

static fw_range measure_blend(fw_pruner *pruner, const fw_step *step, entry *at, size_t operands) {
    entry *entries = pruner->entries;
    if (operands == 2) {
        const entry *first = &entries[at[-1].first - 1];
        fw_range a = facing(first->range, step->greatest);
        fw_range b = facing(at[-1].range, step->greatest);
        at->first = first->first;
        return facing(
            (fw_range){least_of_two(step, a.low, b.low), least_of_two(step, a.high, b.high)},
            step->greatest);
    }
    float ends[2];
    for (int end = 0; end < 2; end++) {
        at->first = (uint32_t)(at - entries);
        for (size_t i = 0; i < operands; i++) {
            fw_range range = facing(entries[at->first - 1].range, step->greatest);
            pruner->values[i] = end ? range.high : range.low;
            at->first = entries[at->first - 1].first;
        }
        ends[end] = least_of_many(step->size, pruner->values, operands);
    }
    return facing((fw_range){ends[0], ends[1]}, step->greatest);
}

static float extruded(float a, float b) {
    return a > 0 && b > 0 ? hypotf(a, b) : FW_MAX(a, b);
}

static fw_range rescaled(const fw_step *step, fw_range range) {
    float low = FW_MIN(FW_MAX(range.low * step->size + step->offset, -UNKNOWN), UNKNOWN);
    float high = FW_MIN(FW_MAX(range.high * step->size + step->offset, -UNKNOWN), UNKNOWN);
    return (fw_range){FW_MIN(low, high), FW_MAX(low, high)};
}

static fw_range measure_other(const entry *entries, const fw_step *step, entry *at) {
    fw_range b = at[-1].range;
    if (step->op == FW_OP_ABS) {
        at->first = at[-1].first;
        return rescaled(step,
                        (fw_range){FW_MAX(FW_MAX(b.low, -b.high), 0), FW_MAX(-b.low, b.high)});
    }
    const entry *first = &entries[at[-1].first - 1];
    fw_range a = first->range;
    at->first = first->first;
    return step->op == FW_OP_ADD
               ? (fw_range){FW_MAX(a.low + b.low, -UNKNOWN), FW_MIN(a.high + b.high, UNKNOWN)}
               : rescaled(step, (fw_range){extruded(a.low, b.low), extruded(a.high, b.high)});
}

/** A box is tighter than the ball around the cell, most of all where the cell dwarfs the shape. */
static void apply_fence(const fw_fence *fence, const fw_prune_params *params, fw_range *range) {
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        float gap =
            FW_MAX(fence->min[axis] - params->max[axis], params->min[axis] - fence->max[axis]);
        squared += gap > 0 ? gap * gap : 0;
    }
    float bound = fence->base + fence->slope * sqrtf(squared);
    if (squared > 0 && fence->slope > 0) {
        range->low = FW_MAX(range->low, bound);
        range->high = FW_MAX(range->high, bound);
    } else if (squared > 0) {
        range->low = FW_MIN(range->low, bound);
        range->high = FW_MIN(range->high, bound);
    }
}

fw_range fw_pruner_measure(fw_pruner *pruner, const fw_prune_params *params) {
    const fw_range *term = params->terms;
    for (size_t i = 0; i < params->count; i++) {
        const fw_step *step = &params->steps[params->kept[i].step];
        entry *at = &pruner->entries[i];
        if (step->op == FW_OP_TERM) {
            at->range = *term;
            at->first = (uint32_t)i;
            term += params->stride;
        } else if (step->op == FW_OP_SMOOTH || step->op == FW_OP_CHAMFER) {
            at->range = measure_blend(pruner, step, at, params->kept[i].operands);
        } else {
            at->range = measure_other(pruner->entries, step, at);
        }
        if (step->fence.slope != 0) {
            apply_fence(&step->fence, params, &at->range);
        }
    }
    return pruner->entries[params->count - 1].range;
}

/** An operand has weight only below the blend's level. That is within the blend's size of its
 *  nearest operand, and of its own value. Returns how many are wanted. */
static uint32_t choose_operands(entry *entries, const fw_step *step, entry *at, uint32_t operands) {
    entry *nearest = at - 1;
    entry *operand = at;
    for (uint32_t i = 0, next = (uint32_t)(at - entries); i < operands;
         i++, next = operand->first) {
        operand = &entries[next - 1];
        if (facing(operand->range, step->greatest).high <
            facing(nearest->range, step->greatest).high) {
            nearest = operand;
        }
    }
    fw_range window = facing(at->window, step->greatest);
    window.high = FW_MIN(window.high, facing(nearest->range, step->greatest).high) + step->size;
    uint32_t wanted = 0;
    for (uint32_t i = 0, next = (uint32_t)(at - entries); i < operands;
         i++, next = operand->first) {
        operand = &entries[next - 1];
        operand->wanted =
            operand == nearest || facing(operand->range, step->greatest).low < window.high;
        // Where the nearest is below the window, the others cannot bring the blend back into it.
        operand->window =
            facing((fw_range){FW_MIN(window.low, window.high), window.high}, step->greatest);
        wanted += operand->wanted;
    }
    return wanted;
}

static void pass_window(entry *entries, const fw_step *step, entry *at) {
    entry *b = at - 1;
    entry *a = step->op == FW_OP_ABS ? b : &entries[b->first - 1];
    a->wanted = b->wanted = true;
    if (step->op == FW_OP_ADD) {
        a->window = (fw_range){at->window.low - b->range.high, at->window.high - b->range.low};
        b->window = (fw_range){at->window.low - a->range.high, at->window.high - a->range.low};
        return;
    }
    float furthest =
        FW_MAX(fabsf(at->window.low - step->offset), fabsf(at->window.high - step->offset));
    float half = furthest < UNKNOWN * fabsf(step->size) ? furthest / fabsf(step->size) : UNKNOWN;
    a->window = b->window = (fw_range){-half, half};
}

const fw_kept *fw_pruner_shorten(fw_pruner *pruner, const fw_prune_params *params, size_t *count) {
    entry *entries = pruner->entries;
    entries[params->count - 1].window = params->window;
    entries[params->count - 1].wanted = true;
    fw_kept *end = pruner->kept + params->count;
    fw_kept *kept = end;
    for (size_t i = params->count; i-- > 0;) {
        entry *at = &entries[i];
        if (!at->wanted) {
            i = at->first;
            continue;
        }
        fw_kept shortened = params->kept[i];
        const fw_step *step = &params->steps[shortened.step];
        bool blends = step->op == FW_OP_SMOOTH || step->op == FW_OP_CHAMFER;
        if (blends) {
            shortened.operands = choose_operands(entries, step, at, shortened.operands);
        } else if (step->op != FW_OP_TERM) {
            pass_window(entries, step, at);
        }
        if (!blends || shortened.operands > 1) {
            *--kept = shortened;
        }
    }
    *count = (size_t)(end - kept);
    return kept;
}
