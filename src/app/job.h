/** One run of a command: its arguments, and what it opens. What it opens is released for it. */
#ifndef FW_APP_JOB_H
#define FW_APP_JOB_H

#include "app/claims.h"
#include "app/frames.h"
#include "app/progress.h"
#include "app/shader_options.h"
#include "fieldwork/fieldwork.h"

#include <limits.h>
#include <stdio.h>

/** See app/split.h. */
typedef struct job_split {
    int shard, shards; /**< Zeros without --shard. */
    bool resume;
    bool in_pieces;              /**< A batch is of one output, which is to be split. */
    fw_ledger *outputs, *pieces; /**< Either may be NULL. */
    char last_read[PATH_MAX];
} job_split;

typedef struct job {
    arguments args;
    fw_stats *stats; /**< NULL without --stats. */
    /** A batch that has tried all its inputs writes its statistics, even if it fails. */
    bool ran_to_end;
    frame_range frames;
    job_split split;
    claims *files;
    size_t paths_claimed; /**< Of those that the input has read. */
    fw_input_params input_params;
    const char *include_paths[MAX_INCLUDE_PATHS + 1];
    fw_input *input;
    const char *sequence; /**< In a batch, the #### name of which the operand is one frame. */
    fw_heightmap *map;    /**< That --map names. */
    fw_gpu *gpu;
    progress activity;
    /** For a long call of the library. It shows the time left, and between job_begin_writing() and
     *  job_end_writing() it stops the call on Ctrl-C. */
    fw_progress progress;
    fw_seconds began_writing;
    /** Notes wait here for the job to succeed, so that a failure is one line. */
    fw_notes notes;
    FILE *held_notes;
    char *held_text;
    size_t held_length, printed_length;
} job;

/** Runs a command on arguments that are already in `work`, then prints the notes and writes the
 *  statistics. */
bool job_run(job *work, bool (*run)(job *work, fw_error *error), fw_error *error);

/** Makes every check that needs no work: the input's kind and settings, and that each of `outputs`
 *  and --stats can be written and is neither an input nor another output. Lists end with NULL, and
 *  either may be NULL. `inputs` are those besides the operand. */
bool job_check(const job *work, const char *const *inputs, const char *const *outputs,
               fw_error *error);

/** Whether `path` names a format of images that can be written. */
bool check_image_name(const char *path, fw_error *error);

/** Says on a terminal that `path` is being read. */
void job_show_reading(job *work, const char *path);

/** Fills `work->input` from the operand. */
bool job_open_input(job *work, fw_error *error);

/** Whether no output is a file that the input has read so far. */
bool job_spares_what_was_read(job *work, fw_error *error);

/** Moves the input to the frame that comes `index` after the first. */
bool job_seek(job *work, size_t index, fw_error *error);

/** Gives the options that name outputs the number of that frame. */
bool job_number_outputs(job *work, size_t index, fw_error *error);

/** If the input is a sequence and no time is given, makes the job's frames its `whole` range, or
 *  else its first. This numbers the outputs again. */
bool job_follow_sequence(job *work, bool whole, fw_error *error);

/** Fills `work->gpu`, unless it is open already. */
bool job_open_gpu(job *work, fw_error *error);

/** For work that threads finish before a context could open: opens one only with --device. */
bool job_open_named_gpu(job *work, fw_error *error);

/** The context that the options ask for. */
fw_gpu_params job_gpu_params(const job *work);

/** These go round the writing of an output. They time it, and keep Ctrl-C from leaving a temporary
 *  file behind. The second returns `written`. */
void job_begin_writing(job *work, const char *path);
bool job_end_writing(job *work, bool written);

/** A `say` for fw_notes, whose `user` is the job. It puts the input's name before the line. */
void job_note_of_input(void *user, const char *line);

/** Wipes the line of progress, and prints the notes so far. */
void job_print_notes(job *work);

/** Wipes the line of progress, and forgets the notes so far. */
void job_drop_notes(job *work);

#endif
