/** Shortens a formula for the eight children of a cell, from the range of each term there (after
 * Barbier et al., Lipschitz Pruning, 2025). */
#ifndef FW_FIELD_PRUNE_H
#define FW_FIELD_PRUNE_H

#include "field/formula.h"

typedef struct fw_range {
    float low, high;
} fw_range;

enum {
    FW_CHILDREN = 8
};

/** In each child of a cell: the lows, then the highs. Nearly every operation is monotonic, and so
 *  treats all sixteen alike. */
typedef struct fw_ranges {
    float ends[2 * FW_CHILDREN];
} fw_ranges;

/** A step of a shortened formula, with as many operands as it has left. */
typedef struct fw_kept {
    uint32_t step, operands;
} fw_kept;

typedef struct fw_prune_params {
    const fw_step *steps;
    const fw_kept *kept; /**< The formula so far. */
    size_t count;
    const fw_ranges *terms;                         /**< Of its terms in order. */
    float min[3][FW_CHILDREN], max[3][FW_CHILDREN]; /**< In metres from the origin. */
    /** Values within this must stay the same. The rest need only stay on their side of it. */
    fw_range window;
} fw_prune_params;

static inline fw_range fw_ranges_at(const fw_ranges *ranges, int child) {
    return (fw_range){ranges->ends[child], ranges->ends[FW_CHILDREN + child]};
}

typedef struct fw_pruner fw_pruner;

/** For formulas of up to `step_count` steps. The arena owns the result. */
fw_pruner *fw_pruner_create(fw_arena *arena, size_t step_count, fw_error *error);

/** Works out the ranges of every step, and returns those of the whole. */
fw_ranges fw_pruner_measure(fw_pruner *pruner, const fw_prune_params *params);

/** After fw_pruner_measure(): the steps that matter in one child, which last until the next call.
 */
const fw_kept *fw_pruner_shorten(fw_pruner *pruner, const fw_prune_params *params, int child,
                                 size_t *count);

#endif
