/** The distance transform's two engines, set against each other. */
#ifndef FW_TESTS_DISTANCE_ENGINES_H
#define FW_TESTS_DISTANCE_ENGINES_H

#include "compute/distance_transform.h"

size_t grid_texels(const fw_distance_grid *grid);

/** A transformed copy of the grid's squares, for the caller to free. */
float *transformed(const fw_distance_grid *grid, fw_distance_engine engine);

/** The same but for a few roundings, or both infinite. */
void assert_same_square(double got, double expected, size_t texel);

void assert_engines_agree(const fw_distance_grid *grid);

#endif
