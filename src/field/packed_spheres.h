/** Spheres on their way from a table's columns to the GPU. Each frame of a film takes it. */
#ifndef FW_FIELD_PACKED_SPHERES_H
#define FW_FIELD_PACKED_SPHERES_H

#include "data/spheres.h"
#include "field/gpu_field.h"

/** Returns four doubles each, the centre and the radius, and measures them. `radius` is for spheres
 *  that have none. */
void *fw_spheres_pack(const fw_spheres *spheres, double radius, fw_arena *arena, fw_box *bounds,
                      double *least_radius, fw_error *error);

/** How far they reach from a point, with their radii times `widening`. */
double fw_spheres_furthest(const double *packed, size_t count, const double from[3],
                           double widening);

/** The packed spheres as floats, in field space. */
fw_buffer *fw_spheres_upload(const double *packed, size_t count, const fw_gpu_field *target,
                             fw_arena *arena, fw_error *error);

#endif
