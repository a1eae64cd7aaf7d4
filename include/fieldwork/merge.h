/** Joins what the shards of a job have made. See fieldwork/ledger.h. */
#ifndef FIELDWORK_MERGE_H
#define FIELDWORK_MERGE_H

#include "fieldwork/ledger.h"

typedef struct fw_merge_params {
    /** The file to write. For numbered files or a batch, the pattern that the shards were given. */
    const char *output;
    const char *const *folders; /**< That hold the parts, then NULL. Default: OUTPUT.parts. */
    const char *layers;         /**< A folder for a biome's layers. Default: the shards'. */
    bool keep;                  /**< Default: the parts are removed once they are joined. */
    /** Hears a line for each shard or part that is missing, damaged or of another job. */
    fw_notes faults;
    fw_notes notes;
    fw_stats *stats;
    fw_progress progress;
} fw_merge_params;

/** Checks every part, then writes what a single run would have, byte for byte. If a part is at
 *  fault it changes nothing, and the error lists the shards to run again. It needs no GPU. */
FW_API bool fw_merge(const fw_merge_params *params, fw_error *error);

#endif
