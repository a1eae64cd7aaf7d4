/** Shortens a formula for one cell of space, from the range of each term there (after Barbier et
 *  al., Lipschitz Pruning, 2025). */
#ifndef FW_FIELD_PRUNE_H
#define FW_FIELD_PRUNE_H

#include "field/formula.h"

typedef struct fw_range {
    float low, high;
} fw_range;

/** A step of a shortened formula, with as many operands as it has left. */
typedef struct fw_kept {
    uint32_t step, operands;
} fw_kept;

typedef struct fw_prune_params {
    const fw_step *steps;
    const fw_kept *kept; /**< The formula so far. */
    size_t count;
    const fw_range *terms; /**< Of its terms in order, `stride` apart. */
    size_t stride;
    float min[3], max[3]; /**< The cell, in metres from the origin. */
    /** Values within this must stay the same. The rest need only stay on their side of it. */
    fw_range window;
} fw_prune_params;

typedef struct fw_pruner fw_pruner;

/** For formulas of up to `step_count` steps. The arena owns the result. */
fw_pruner *fw_pruner_create(fw_arena *arena, size_t step_count, fw_error *error);

/** Works out the range of every step, and returns that of the whole. */
fw_range fw_pruner_measure(fw_pruner *pruner, const fw_prune_params *params);

/** After fw_pruner_measure(): the steps that matter, which last until the next call. */
const fw_kept *fw_pruner_shorten(fw_pruner *pruner, const fw_prune_params *params, size_t *count);

#endif
