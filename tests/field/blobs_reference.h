/** The order-free blend by brute force, in doubles: every sphere, sorted, at every sample. */
#ifndef FW_TESTS_BLOBS_REFERENCE_H
#define FW_TESTS_BLOBS_REFERENCE_H

#include <stddef.h>

/** Each sphere is a centre and a radius. `gradient` may be NULL. */
double blobs_reference_value(const double (*spheres)[4], size_t count, double blend,
                             const double p[3], double gradient[3]);

/** Fills `weights` with each sphere's share at `p`. They add up to 1. */
void blobs_reference_weights(const double (*spheres)[4], size_t count, double blend,
                             const double p[3], double *weights);

/** How far a ray goes before it first crosses the surface, from either side; or infinity.
 *  `direction` is of unit length. */
double blobs_reference_march(const double (*spheres)[4], size_t count, double blend,
                             const double origin[3], const double direction[3]);

#endif
