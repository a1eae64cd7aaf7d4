/** Where the surface crosses the edges of the grid, and which way it faces there. */
#ifndef FW_FIELD_SURFACE_CROSSINGS_H
#define FW_FIELD_SURFACE_CROSSINGS_H

#include "field/surface_bricks.h"

enum {
    FW_CROSSING_RISES = 4, /**< The edge starts inside. Below this bit is its axis. */
    /** It is on a cap or at a jump of the sign, so the field's value is not zero there. */
    FW_CROSSING_OFF_FIELD = 8,
};

/** Each array has an item for each crossed edge. */
typedef struct fw_crossings {
    float *places; /**< How far along the edge. */
    float (*normals)[3];
    uint8_t *kinds;
    fw_surface_look *looks; /**< NULL for a bare mesh. */
} fw_crossings;

/** The arena owns the arrays. */
bool fw_crossings_find(fw_crossings *crossings, const fw_bricks *bricks, fw_sampler *sampler,
                       bool bare, fw_arena *arena, fw_error *error);

#endif
