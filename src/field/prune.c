#include "field/prune.h"

#include "base/wide.h"

#include <math.h>

/** Stands for infinity, so that a difference of two is still a number. */
#define UNKNOWN 1e30F

enum {
    ENDS = 2 * FW_CHILDREN
};

/** What is known of one step in the child that is being shortened. */
typedef struct entry {
    fw_range window;
    uint32_t first; /**< The first step of its operands, or itself. */
    bool wanted;
} entry;

struct fw_pruner {
    entry *entries;
    fw_ranges *ranges; /**< Of each step. */
    fw_kept *kept;
    int child;
};

fw_pruner *fw_pruner_create(fw_arena *arena, size_t step_count, fw_error *error) {
    fw_pruner *pruner = fw_arena_alloc(arena, 1, sizeof *pruner, error);
    if (!pruner) {
        return NULL;
    }
    *pruner = (fw_pruner){.entries = fw_arena_alloc(arena, step_count, sizeof(entry), error),
                          .ranges = fw_arena_alloc(arena, step_count, sizeof(fw_ranges), error),
                          .kept = fw_arena_alloc(arena, step_count, sizeof(fw_kept), error)};
    return pruner->entries && pruner->ranges && pruner->kept ? pruner : NULL;
}

/** The greatest of some values is the negated least of them negated, so all is worked as a least.
 */
FW_WIDE_STEP float side_of(const fw_step *step) {
    return step->greatest ? -1.0F : 1.0F;
}

FW_WIDE_STEP void blend_two(const fw_step *step, const float *a, const float *b,
                            float *restrict ends) {
    float side = side_of(step);
    float size = step->size;
    float linear = step->op == FW_OP_CHAMFER ? 0.5F : 0;
    float square = step->op == FW_OP_CHAMFER ? 0 : 0.25F * step->offset;
    for (int i = 0; i < ENDS; i++) {
        float overlap = size - fabsf(a[i] - b[i]);
        overlap = FW_MAX(overlap, 0);
        ends[i] = side * (FW_MIN(side * a[i], side * b[i]) - overlap * (linear + overlap * square));
    }
}

/** As many_lower() in shaders/field/tree/value.glsl. Levels are above the nearest, in sizes. */
FW_WIDE_STEP void blend_many(const fw_pruner *pruner, const fw_step *step, size_t at,
                             float *restrict ends) {
    const entry *entries = pruner->entries;
    float side = side_of(step);
    float inverse = step->offset;
    float nearest[ENDS];
    float levels[ENDS];
    for (int i = 0; i < ENDS; i++) {
        nearest[i] = INFINITY;
        levels[i] = 1;
    }
    for (size_t next = at; next > entries[at].first; next = entries[next - 1].first) {
        for (int i = 0; i < ENDS; i++) {
            nearest[i] = FW_MIN(nearest[i], side * pruner->ranges[next - 1].ends[i]);
        }
    }
    float before = INFINITY;
    for (bool going = true; going;) {
        float counts[ENDS] = {0};
        float sums[ENDS] = {0};
        float squares[ENDS] = {0};
        for (size_t next = at; next > entries[at].first; next = entries[next - 1].first) {
            for (int i = 0; i < ENDS; i++) {
                float gap = (side * pruner->ranges[next - 1].ends[i] - nearest[i]) * inverse;
                float excess = FW_MAX(levels[i] - gap, 0);
                counts[i] += excess > 0 ? 1.0F : 0.0F;
                sums[i] += excess;
                squares[i] += excess * excess;
            }
        }
        for (int i = 0; i < ENDS; i++) {
            ends[i] = side * (nearest[i] + step->size * (levels[i] - 0.5F - 0.5F * squares[i]));
            levels[i] -= (sums[i] - 1) / counts[i];
        }
        // Newton's step has landed once no operand drops out of any of the sixteen.
        float weighed = 0;
        for (int i = 0; i < ENDS; i++) {
            weighed += counts[i];
        }
        going = weighed < before;
        before = weighed;
    }
}

static float extruded(float a, float b) {
    return a > 0 && b > 0 ? hypotf(a, b) : FW_MAX(a, b);
}

static fw_range rescaled(const fw_step *step, fw_range range) {
    float low = FW_MIN(FW_MAX(range.low * step->size + step->offset, -UNKNOWN), UNKNOWN);
    float high = FW_MIN(FW_MAX(range.high * step->size + step->offset, -UNKNOWN), UNKNOWN);
    return (fw_range){FW_MIN(low, high), FW_MAX(low, high)};
}

static fw_range measure_other(const fw_step *step, fw_range a, fw_range b) {
    if (step->op == FW_OP_ABS) {
        return rescaled(step,
                        (fw_range){FW_MAX(FW_MAX(b.low, -b.high), 0), FW_MAX(-b.low, b.high)});
    }
    return step->op == FW_OP_ADD
               ? (fw_range){FW_MAX(a.low + b.low, -UNKNOWN), FW_MIN(a.high + b.high, UNKNOWN)}
               : rescaled(step, (fw_range){extruded(a.low, b.low), extruded(a.high, b.high)});
}

/** A box is tighter than the ball around the cell, most of all where the cell dwarfs the shape. */
FW_WIDE_STEP void apply_fence(const fw_fence *fence, const fw_prune_params *params,
                              float *restrict ends) {
    float side = fence->slope > 0 ? 1.0F : -1.0F;
    float base = side * fence->base;
    float slope = side * fence->slope;
    for (int i = 0; i < FW_CHILDREN; i++) {
        float squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            float gap = FW_MAX(fence->min[axis] - params->max[axis][i],
                               params->min[axis][i] - fence->max[axis]);
            gap = FW_MAX(gap, 0);
            squared += gap * gap;
        }
        float bound = squared > 0 ? base + slope * sqrtf(squared) : -INFINITY;
        ends[i] = side * FW_MAX(side * ends[i], bound);
        ends[FW_CHILDREN + i] = side * FW_MAX(side * ends[FW_CHILDREN + i], bound);
    }
}

FW_WIDE static void measure_steps(fw_pruner *pruner, const fw_prune_params *params) {
    const fw_ranges *term = params->terms;
    fw_ranges *ranges = pruner->ranges;
    for (size_t i = 0; i < params->count; i++) {
        const fw_step *step = &params->steps[params->kept[i].step];
        uint32_t operands = params->kept[i].operands;
        uint32_t first = (uint32_t)i;
        const fw_ranges *a = &ranges[i];
        for (uint32_t operand = 0; operand < operands; operand++) {
            a = &ranges[first - 1];
            first = pruner->entries[first - 1].first;
        }
        pruner->entries[i].first = first;
        float *ends = ranges[i].ends;
        if (operands == 0) {
            ranges[i] = *term++;
        } else if (operands > 2) {
            blend_many(pruner, step, i, ends);
        } else if (step->op == FW_OP_SMOOTH || step->op == FW_OP_CHAMFER) {
            blend_two(step, a->ends, ranges[i - 1].ends, ends);
        } else {
            for (int child = 0; child < FW_CHILDREN; child++) {
                fw_range range = measure_other(step, fw_ranges_at(a, child),
                                               fw_ranges_at(&ranges[i - 1], child));
                ends[child] = range.low;
                ends[FW_CHILDREN + child] = range.high;
            }
        }
        if (step->fence.slope != 0) {
            apply_fence(&step->fence, params, ends);
        }
    }
}

fw_ranges fw_pruner_measure(fw_pruner *pruner, const fw_prune_params *params) {
    measure_steps(pruner, params);
    return pruner->ranges[params->count - 1];
}

static fw_range facing(fw_range range, bool greatest) {
    return greatest ? (fw_range){-range.high, -range.low} : range;
}

static fw_range range_of(const fw_pruner *pruner, const entry *step, bool greatest) {
    return facing(fw_ranges_at(&pruner->ranges[step - pruner->entries], pruner->child), greatest);
}

/** An operand has weight only below the blend's level. That is within the blend's size of its
 *  nearest operand, and of its own value. Returns how many are wanted. */
static uint32_t choose_operands(const fw_pruner *pruner, const fw_step *step, entry *at,
                                uint32_t operands) {
    entry *entries = pruner->entries;
    entry *nearest = at - 1;
    entry *operand = at;
    for (uint32_t i = 0, next = (uint32_t)(at - entries); i < operands;
         i++, next = operand->first) {
        operand = &entries[next - 1];
        if (range_of(pruner, operand, step->greatest).high <
            range_of(pruner, nearest, step->greatest).high) {
            nearest = operand;
        }
    }
    fw_range window = facing(at->window, step->greatest);
    window.high = FW_MIN(window.high, range_of(pruner, nearest, step->greatest).high) + step->size;
    uint32_t wanted = 0;
    for (uint32_t i = 0, next = (uint32_t)(at - entries); i < operands;
         i++, next = operand->first) {
        operand = &entries[next - 1];
        operand->wanted =
            operand == nearest || range_of(pruner, operand, step->greatest).low < window.high;
        // Where the nearest is below the window, the others cannot bring the blend back into it.
        operand->window =
            facing((fw_range){FW_MIN(window.low, window.high), window.high}, step->greatest);
        wanted += operand->wanted;
    }
    return wanted;
}

static void pass_window(const fw_pruner *pruner, const fw_step *step, entry *at) {
    entry *b = at - 1;
    entry *a = step->op == FW_OP_ABS ? b : &pruner->entries[b->first - 1];
    a->wanted = b->wanted = true;
    if (step->op == FW_OP_ADD) {
        a->window = (fw_range){at->window.low - range_of(pruner, b, false).high,
                               at->window.high - range_of(pruner, b, false).low};
        b->window = (fw_range){at->window.low - range_of(pruner, a, false).high,
                               at->window.high - range_of(pruner, a, false).low};
        return;
    }
    float furthest =
        FW_MAX(fabsf(at->window.low - step->offset), fabsf(at->window.high - step->offset));
    float half = furthest < UNKNOWN * fabsf(step->size) ? furthest / fabsf(step->size) : UNKNOWN;
    a->window = b->window = (fw_range){-half, half};
}

const fw_kept *fw_pruner_shorten(fw_pruner *pruner, const fw_prune_params *params, int child,
                                 size_t *count) {
    pruner->child = child;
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
            shortened.operands = choose_operands(pruner, step, at, shortened.operands);
        } else if (step->op != FW_OP_TERM) {
            pass_window(pruner, step, at);
        }
        if (!blends || shortened.operands > 1) {
            *--kept = shortened;
        }
    }
    *count = (size_t)(end - kept);
    return kept;
}
