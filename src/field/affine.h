/** Affine maps in double, which cglm's floats would round at map coordinates. */
#ifndef FW_FIELD_AFFINE_H
#define FW_FIELD_AFFINE_H

#include "fieldwork/base.h"

/** Each row is three factors and an offset. */
typedef struct fw_affine {
    double rows[3][4];
} fw_affine;

fw_affine fw_affine_translation(double x, double y, double z);
/** The map that applies `first`, then `second`. */
fw_affine fw_affine_then(const fw_affine *first, const fw_affine *second);
fw_affine fw_affine_inverse(const fw_affine *map);
/** `moved` may be `point`. */
void fw_affine_apply(const fw_affine *map, const double point[3], double moved[3]);

#endif
