/** How fast a simulation's colliders change, for their thickness. */
#ifndef FW_PARTICLES_HASTE_H
#define FW_PARTICLES_HASTE_H

#include "particles/part.h"

/** The collider that changes most in a step, and into how many steps that has to be cut. */
typedef struct fw_haste {
    double steps;
    const fw_part *collider;
} fw_haste;

/** Between two descriptions of one simulation. */
fw_haste fw_haste_between(const fw_part *from, const fw_part *to);

#endif
