/** The nearest point of a field's surface, where its value is only a bound on the distance. */
#ifndef FW_FIELD_QUERY_EXACT_H
#define FW_FIELD_QUERY_EXACT_H

#include "field/query_moves.h"

typedef struct fw_exact fw_exact;

typedef struct fw_exact_params {
    const fw_field *field;
    fw_probe *probe;
    fw_mover *mover;
    size_t capacity; /**< The most spots in one call. */
    fw_stats *stats;
    fw_notes notes;
} fw_exact_params;

/** Does no work until a spot needs it. The arena owns the result. */
fw_exact *fw_exact_create(fw_arena *arena, const fw_exact_params *params, fw_error *error);

/** For searched spots: returns the nearest point of the surface to each, with `hit` clear where
 *  none is found. Without `nearest`, wherever the gradient leads will do. They last until the next
 * call. */
const fw_spot *fw_exact_find_feet(fw_exact *exact, const fw_spot *spots, size_t count, bool nearest,
                                  fw_error *error);

/** Whether the spot's value is its distance, as a foot that near proves. */
bool fw_exact_is_settled(const fw_exact *exact, const fw_spot *spot, const fw_spot *foot);

#endif
