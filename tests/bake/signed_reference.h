/** Masks, and their signed distance by brute force. */
#ifndef FW_TESTS_SIGNED_REFERENCE_H
#define FW_TESTS_SIGNED_REFERENCE_H

#include "fieldwork/bake.h"

/** Each texel is 1 with the chance `share`, and otherwise 0. The caller destroys it. */
fw_image *random_mask(int width, int height, double share, uint64_t seed);

/** Writes it in the scratch folder. */
void write_mask(const char *name, const fw_image *mask);

/** Bakes, or fails the test. The caller destroys the result. */
fw_image *bake_signed(const fw_image *mask, const fw_signed_params *params);

/** The distance from a texel to the nearest of the other kind, less a half, and negative above 0.5.
 *  It tries every texel. */
double signed_by_brute_force(const fw_image *mask, int x, int y, bool wrap);

/** The bake agrees with brute force, to float32's rounding, at every texel or at `samples`. */
void assert_signed_is_exact(const fw_image *mask, bool wrap, size_t samples);

/** An anti-aliased mask whose greys are the areas that the inside of `distance` covers. */
typedef double exact_distance(const double *numbers, double x, double y);
fw_image *covered_mask(int width, int height, exact_distance *distance, const double *numbers);

/** `numbers` are the centre and the radius. */
exact_distance disc_distance;

#endif
