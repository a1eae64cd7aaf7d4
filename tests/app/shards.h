/** Running one job whole in the folder `whole`, and in pieces in the folder `split`. */
#ifndef FW_TESTS_APP_SHARDS_H
#define FW_TESTS_APP_SHARDS_H

#include "app/program.h"

/** A job's words, without the program. In each, a leading @ stands for the run's folder. */
typedef const char *const *test_job;

/** Adds the words of `more`, which may be NULL. */
test_process start_job(test_job job, const char *folder, const char *const *more);
void run_shard(test_job job, int shard, int shards);

/** Empties both folders, and runs the job whole. */
void run_whole(test_job job);

/** The folders have the same files, hidden ones too, with the same bytes. */
void assert_same_folders(void);

/** The job's -o is `output` in its folder. */
void assert_shards_join(int shards, const char *output, test_job job);

/** Stops a run with --resume by a signal once the part `made` is finished, and then runs it to its
 *  end. A pipe in place of a later part, `blocked`, keeps it from ending first. */
void stop_and_resume(test_job job, const char *const *more, const char *folder, const char *made,
                     const char *blocked, int signal);

/** Changes one byte in the middle of a scratch file. */
void damage(const char *name);

#endif
