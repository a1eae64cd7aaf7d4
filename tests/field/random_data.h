/** Random arguments that are more than numbers. Each is about 1 across. */
#ifndef FW_TESTS_RANDOM_DATA_H
#define FW_TESTS_RANDOM_DATA_H

#include "base/memory.h"
#include "fieldwork/param.h"

/** The arena owns what the value points to. */
typedef fw_value random_data(fw_arena *arena, uint64_t *seed);

random_data random_table, random_heightmap, random_mesh, random_volume;
random_data random_ring, random_holes, random_words, random_svg_file, random_mask_file;
/** A user's function, and bounds that fit it. */
random_data random_code, random_code_bounds;

#endif
