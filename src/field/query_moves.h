/** Moving points onto a field's surface, and resting balls there. */
#ifndef FW_FIELD_QUERY_MOVES_H
#define FW_FIELD_QUERY_MOVES_H

#include "field/query_probe.h"

/** A probe, and working memory for as many spots as it takes. */
typedef struct fw_mover fw_mover;

/** The arena owns the result. */
fw_mover *fw_mover_create(fw_arena *arena, fw_probe *probe, size_t capacity, fw_error *error);

/** The spot's unit normal. It is +Y where the gradient vanishes, as at a sphere's centre. */
void fw_spot_normal(const fw_spot *spot, double normal[3]);

double fw_spot_separation(const fw_spot *a, const fw_spot *b);

/** Searches spots that are near the surface, and moves them onto it. `hit` says which got there. */
bool fw_mover_land(fw_mover *mover, fw_spot *spots, size_t count, fw_error *error);

/* Each of these takes spots that have been searched, moves them and sets `hit`. The value and the
 * gradient are then those of where a spot ends. A miss stays as it was. */

/** To the nearest surface. */
bool fw_mover_project(fw_mover *mover, fw_spot *spots, size_t count, fw_error *error);
/** Along each spot's direction. */
bool fw_mover_cast(fw_mover *mover, fw_spot *spots, size_t count, fw_error *error);

/** For spots that have been moved: sets `fits` to 1 where nothing enters the ball that touches the
 *  surface at the spot, and otherwise to 0. */
bool fw_mover_rest_balls(fw_mover *mover, const fw_spot *spots, size_t count, double radius,
                         double *fits, fw_error *error);

#endif
