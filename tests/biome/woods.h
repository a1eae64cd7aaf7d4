/** Small biomes, and a competition by brute force. */
#ifndef FW_TESTS_BIOME_WOODS_H
#define FW_TESTS_BIOME_WOODS_H

#include "fieldwork/biome.h"
#include "io/table_check.h"
#include "support/testing.h"

/** The biome that a script returns. Before `text` come `land`, which is `terrain`, and the masks
 *  `x` and `z`. */
fw_biome *make_biome(const char *terrain, const char *text);

/** `plot` and `notes` may be NULL. */
fw_planting *plant_biome(fw_biome *biome, const fw_plot *plot, test_notes *notes);

/** Both in one. */
fw_planting *plant_script(const char *terrain, const char *text);

const fw_table *table_of(const fw_planting *planting, size_t species);

typedef struct rival {
    double x, z, radius, priority_radius, viability;
    uint64_t hash;
    int species, priority;
    bool kept;
} rival;

/** Sorts them, and tries each against all that went before. */
void compete_by_brute_force(rival *rivals, size_t count);

#endif
