/** Many inputs in one process, each with an output named by a pattern. */
#ifndef FW_APP_BATCH_H
#define FW_APP_BATCH_H

#include "app/job.h"

/** Each is called for one input, which is then `work->args.operand`. */
typedef struct batch_steps {
    /** Checks the usage, reading nothing. Its failure stops the batch before any work. */
    bool (*plan)(const job *work, const char *output, bool *has_sidecar, fw_error *error);
    bool (*run)(job *work, const char *output, fw_error *error);
    bool (*has_pieces)(const job *work); /**< Whether `run` can split one output. */
} batch_steps;

/** Runs every operand, for each of any --frames, or those that --shard and --resume leave. Refuses
 * at once if an output would replace an input or another output. Among several inputs, each failure
 * is printed and the rest go on; `error` then counts them. */
bool batch_run(job *work, const option *output, const batch_steps *steps, fw_error *error);

#endif
