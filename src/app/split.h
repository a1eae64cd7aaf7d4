/** --shard and --resume: which parts of a job are this run's. */
#ifndef FW_APP_SPLIT_H
#define FW_APP_SPLIT_H

#include "app/job.h"

extern const option shard_option, parts_option;

/** Fills `work->split`, and has the input tell its ledgers what it reads. */
bool read_split_options(job *work, fw_error *error);

/** Whether either option is given. */
bool wants_parts(const job *work);

/** Opens `work->split.outputs`, for a job whose parts are whole outputs, or a video's frames. What
 *  the input has read by now belongs to the whole job. `more` has lines about anything but options
 *  that shapes the result, and may be NULL. */
bool open_output_ledger(job *work, const char *output, const char *more, fw_error *error);

/** The same for `work->split.pieces`, whose parts are pieces of one output. */
bool open_piece_ledger(job *work, const char *output, const char *more, fw_error *error);

/** The part in hand depends on this file. */
void depend_on(job *work, const char *path);

/** Fails if the job is a shard, and its open input has a simulation. */
bool check_not_simulated(job *work, fw_error *error);

#endif
