/** Jobs that are split between machines, or stopped and taken up again. See docs/farms.md.
 *
 *  A job is a list of parts, each a file. A ledger says which are this run's, and gives each
 *  finished one a receipt, which holds a digest of the file and of all that it was made from.
 *  A part counts only while those agree. fw_merge() joins the parts of several runs. */
#ifndef FIELDWORK_LEDGER_H
#define FIELDWORK_LEDGER_H

#include "fieldwork/base.h"

#define FW_MAX_SHARDS 1000000
/** What follows the name of an output to give the folder of its shards' parts. */
#define FW_PARTS_SUFFIX ".parts"

/** A hash that guards against accidents, and not against forgery. Start from zero. */
typedef uint64_t fw_digest;

FW_API fw_digest fw_digest_text(fw_digest before, const char *text);

/** Of the bytes of a file and of its companions, and not of its name. A pipe, which cannot be read
 *  twice, gets a new digest each time. A file that is absent adds nothing. */
FW_API fw_digest fw_digest_file(fw_digest before, const char *path);

typedef struct fw_ledger fw_ledger;

typedef struct fw_ledger_params {
    const char *output; /**< The whole job's, with any #### or {name}. */
    /** Holds the parts. It is made when needed. Default: OUTPUT.parts for a shard, and otherwise a
     *  hidden .OUTPUT.resume. */
    const char *folder;
    int shard, shards; /**< This run makes part `shard`, and each `shards`th after. Default: all. */
    bool resume;       /**< Keep the parts that an earlier run finished. */
    /* Parts that differ in these two, or in the library's version, are of different jobs. */
    const char *options; /**< All that shapes the result but its input, one setting to a line. */
    fw_digest input;     /**< Of the files that every part depends on. */
    const char *source;  /**< The input's path, which led to any files of fw_ledger_depend(). */
    const char *driver;  /**< If the shards' differ, fw_merge() says so. */
    fw_stats *stats;     /**< Counts `parts_kept`. */
} fw_ledger_params;

/** Touches no file. Give it to one of fw_reel_split_frames(), fw_reel_split_rows(),
 *  fw_bake_volume_parts() and fw_biome_plant_parts(), or use the calls further down. */
FW_API fw_ledger *fw_ledger_create(const fw_ledger_params *params, fw_error *error);
FW_API void fw_ledger_destroy(fw_ledger *ledger);

/** The part in hand depends on this file too. `ledger` may be NULL. */
FW_API void fw_ledger_depend(fw_ledger *ledger, const char *path);

/* For a job whose parts are files that the caller writes */

/** The job is `count` numbered files, named by the ledger's output. */
FW_API bool fw_ledger_plan_frames(fw_ledger *ledger, double first, size_t count, fw_error *error);

/** The job is these files. */
FW_API bool fw_ledger_plan_files(fw_ledger *ledger, const char *const *paths, size_t count,
                                 fw_error *error);

/** Whether that part, counted from 0, is this run's. */
FW_API bool fw_ledger_owns(const fw_ledger *ledger, size_t index);

/** Takes a part in hand, and returns whether it is finished already. `source` may be NULL, for the
 *  ledger's own. */
FW_API bool fw_ledger_begin(fw_ledger *ledger, const char *path, const char *source);

/** The part in hand is written, and so is its sidecar if it has one. */
FW_API bool fw_ledger_end(fw_ledger *ledger, bool has_sidecar, fw_error *error);

/** This run's parts are all done. Unless it is a shard, what it kept for resuming goes. */
FW_API void fw_ledger_finish(fw_ledger *ledger);

#endif
