/** Made terrains, and their masks. */
#ifndef FW_TESTS_TERRAIN_LANDS_H
#define FW_TESTS_TERRAIN_LANDS_H

#include "fieldwork/terrain.h"
#include "support/args.h"
#include "support/testing.h"

/** Rises by `east` and `south` for each metre. The caller destroys each of these. */
fw_heightmap *make_plane(int columns, int rows, double cell_x, double cell_z, double east,
                         double south);

/** Smooth hills up to 60 m high, on cells of 10 by 14 m. */
fw_heightmap *make_hills(int columns, int rows, uint32_t seed);

/** Takes the data from so many of the samples. */
void punch_holes(fw_heightmap *map, double share, uint64_t seed);

fw_mask_work work_on(fw_mask_engine engine);

fw_heightmap *compute_mask(fw_heightmap *map, const char *name, const fw_arg *args,
                           fw_mask_engine engine);

float *sample_of(const fw_heightmap *map, int column, int row);

/** Both have no data in the same places, and the rest is within `tolerance`. */
void assert_maps_agree(const fw_heightmap *a, const fw_heightmap *b, double tolerance,
                       const char *what);

#endif
