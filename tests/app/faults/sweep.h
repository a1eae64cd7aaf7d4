/** Running a job again and again, with a fault at another place each time. */
#ifndef FW_TESTS_APP_FAULTS_SWEEP_H
#define FW_TESTS_APP_FAULTS_SWEEP_H

#include "app/program.h"

/** It writes only in the folder `out`. */
typedef struct faulty_job {
    const char *name;
    const char *const *words; /**< Without the program. */
    bool many;                /**< Its files are finished one by one, and not together. */
    bool resumes;
    const char *const *shards; /**< A job whose two shards run first. */
} faulty_job;

typedef struct fault {
    const char *kind; /**< As injector.c has them. */
    int signal;
    bool plain_disk;
    int every;        /**< Try only each so many of the places. Default: all. */
    bool repeats;     /**< Try a place each time that the job comes to it. */
    bool must_strike; /**< Fail if no run is stopped. Earlier sweeps may have taken every place. */
} fault;

/** The group's set-up, for the jobs that faulty_job_named() gives. */
int write_faulty_inputs(void **state);
const faulty_job *faulty_job_at(size_t index);
const faulty_job *faulty_job_named(const char *name);

/** Strikes each call whose stack has a place that no earlier sweep of this fault has struck. A run
 *  has to end with the right bytes, or else with a message, and each file old or whole, and of one
 * run with those that belong to it. Only a kill may leave an old one under its hidden name. Prints
 * what is wrong, and returns how many runs were. */
int sweep(const faulty_job *job, fault trouble);

/** The same for disks that fill up part of the way through a file. */
int sweep_file_sizes(const faulty_job *job);

#endif
