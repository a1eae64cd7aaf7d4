/** Asks the GPU for the ranges of terms in the children of cells, a batch at a time. */
#ifndef FW_FIELD_TERM_RANGES_H
#define FW_FIELD_TERM_RANGES_H

#include "field/cells.h"

typedef struct fw_term_ranges fw_term_ranges;

/** The tape must hold the whole formula, and `starts` its terms' places. The tree's scratch arena
 *  owns the result. */
fw_term_ranges *fw_term_ranges_create(fw_tree *tree, const fw_cells *cells, const uint32_t *starts,
                                      fw_error *error);

/** Adds a cell and its formula to the batch. False if the batch is full; one always fits. */
bool fw_term_ranges_ask(fw_term_ranges *ranges, const int corner[3], const fw_kept *kept,
                        size_t kept_count, size_t term_count);

/** Runs and empties the batch, whose cells are all of one height. Returns the ranges of each
 *  term in the order asked, which last until the next call. */
const fw_ranges *fw_term_ranges_answer(fw_term_ranges *ranges, int height, fw_error *error);

#endif
