/** The steps of a planting. */
#ifndef FW_BIOME_PLANTING_H
#define FW_BIOME_PLANTING_H

#include "biome/biome.h"
#include "biome/stand.h"

/** The tests that a candidate meets after its species' gates, in order. */
typedef enum fw_trial {
    FW_TRIAL_VIABILITY,
    FW_TRIAL_PRIORITY,
    FW_TRIAL_CLEARANCE,
    FW_TRIALS,
} fw_trial;

enum {
    FW_MAX_GATES = 3 * FW_MAX_BIOME_LIST + 1
};

/** How many candidates lay on the ground, and how many were left after each test. */
typedef struct fw_tally {
    size_t made, trials[FW_TRIALS];
    size_t stopped[FW_MAX_GATES]; /**< How many had no hope left after each gate. */
    float peaks[FW_MAX_GATES];    /**< The most that each gate gave. */
} fw_tally;

struct fw_planting {
    fw_biome *biome;
    fw_planting_params given;
    fw_plot region;
    /** For each member, once it is placed. They reach beyond the region. */
    fw_stand *stands[FW_MAX_SPECIES];
    fw_tally tallies[FW_MAX_SPECIES];
    fw_heightmap *heights;
    fw_group *group;
    fw_image *textures[FW_MAX_TEXTURE_ID + 1]; /**< Their weights, once a layer needs them. */
    size_t coats_weighed;
};

/** Candidates in a square metre, and the most radius that one can have. */
double fw_member_density(const fw_biome *biome, const fw_member *member);
double fw_member_widest(const fw_biome *biome, const fw_member *member);

/** A reader of `mask` with what has been published so far, which the arena owns. */
fw_mask_reader *fw_planting_reader(const fw_planting *planting, fw_mask *mask, fw_arena *arena,
                                   fw_error *error);

/** The candidates of a member in a box that pass every test, against the stands of higher
 *  priority too. */
fw_stand *fw_sow(const fw_planting *planting, size_t member, const fw_plot *box, fw_tally *tally,
                 fw_error *error);

/** A plant's turn in its species' order, which is that of these members. */
typedef struct fw_rank {
    int64_t row, column, arrival;
} fw_rank;

fw_rank fw_sow_rank(const fw_planting *planting, size_t member, const fw_plant *plant);

/** Drops the candidates that are too near one of the member's fields. */
bool fw_keep_clear(const fw_planting *planting, const fw_member *member, fw_stand *stand,
                   fw_error *error);

/** Gives a fate to each candidate of some stands of one priority. `known` is the box in which they
 *  are all there, with infinite sides where the terrain ends. */
bool fw_compete(fw_stand *const *stands, size_t count, const fw_plot *known, fw_error *error);

enum {
    FW_INSTANCE_NUMBERS = 16
};

/** The columns of numbers in a table of instances. */
extern const char *const fw_instance_columns[FW_INSTANCE_NUMBERS];

/** Gives a table with no columns those of a species, for the caller to fill in. */
bool fw_instances_add_columns(fw_table *table, const char *species,
                              double *columns[FW_INSTANCE_NUMBERS], fw_error *error);

/** `rows` has each instance's place among the `assets`. */
bool fw_instances_set_assets(fw_table *table, const char *const *assets, size_t count,
                             const uint32_t *rows, fw_error *error);

/** The table of a member's instances in the region, on the planting's heights. */
fw_table *fw_tabulate(const fw_planting *planting, size_t member, fw_error *error);

/** Tells the notes how many a member placed, or why none. */
void fw_report(const fw_planting *planting, size_t member);

#endif
