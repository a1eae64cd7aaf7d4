/** `fieldwork sim`. While it runs, a hidden file beside the frames holds a recent state, from which
 *  --resume goes on. */
#include "app/command.h"
#include "app/interrupt.h"
#include "app/paths.h"
#include "app/shared_options.h"
#include "app/split.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/** A state is saved once the run has taken this many times as long as the last save did. */
#define WORK_PER_SAVE 10

static const option output_option = {
    {"--output", FW_TYPE_PATH, .required = true,
     .help = "CSV, TSV, JSON, PLY, glTF, GLB or USDA, with #### for the frame's number"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};

typedef struct run {
    job *work;
    fw_timeline *timeline;
    char checkpoint[PATH_MAX]; /**< Empty if none is kept. */
    uint64_t mark;
    double next_save;
} run;

static const char *output_path(const job *work) {
    return option_value(&work->args, &output_option).text;
}

static bool check_frame(job *work, size_t index, fw_error *error) {
    return job_number_outputs(work, index, error) && fw_export_check(output_path(work), error) &&
           job_check(work, NULL, (const char *[]){output_path(work), NULL}, error);
}

static bool check_names(run *sim, fw_error *error) {
    job *work = sim->work;
    char last[PATH_MAX];
    if (!check_frame(work, work->frames.count - 1, error)) {
        return false;
    }
    snprintf(last, sizeof last, "%s", output_path(work));
    if (!check_frame(work, 0, error)) {
        return false;
    }
    const char *first = output_path(work);
    if (work->frames.count > 1 && strcmp(first, last) == 0) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: every frame would have this name; put #### in it, as in frame_####.csv",
                     first);
        return false;
    }
    const char *slash = strrchr(first, '/');
    int folder = slash ? (int)(slash + 1 - first) : 0;
    if (work->frames.count > 1) {
        snprintf(sim->checkpoint, sizeof sim->checkpoint, "%.*s.%.200s.resume", folder, first,
                 first + folder);
    }
    // Checking it also clears away one that a killed run had begun.
    return !*sim->checkpoint ||
           job_check(work, NULL, (const char *[]){sim->checkpoint, NULL}, error);
}

/** With no state to go on from, it steps from the start to the first frame that is lacking. */
static bool resume(run *sim, fw_error *error) {
    double time;
    return !*sim->checkpoint || access(sim->checkpoint, F_OK) != 0 ||
           fw_timeline_restore(sim->timeline, sim->checkpoint, sim->mark, &time, error);
}

static bool open_ledger(job *work, fw_error *error) {
    return open_output_ledger(work, option_pattern(&work->args, &output_option), NULL, error) &&
           fw_ledger_plan_frames(work->split.outputs, work->frames.first, work->frames.count,
                                 error);
}

static bool save(run *sim, fw_error *error) {
    fw_seconds began = fw_seconds_now();
    if (!*sim->checkpoint || began.wall < sim->next_save) {
        return true;
    }
    hold_interrupts(sim->checkpoint);
    bool saved = fw_timeline_save(sim->timeline, sim->checkpoint, sim->mark, error);
    release_interrupts();
    double now = fw_seconds_now().wall;
    sim->next_save = now + WORK_PER_SAVE * (now - began.wall);
    fw_stats_add_stage(sim->work->stats, "checkpoint", began);
    return saved;
}

static bool write_frame(run *sim, size_t index, fw_error *error) {
    job *work = sim->work;
    const char *path = output_path(work);
    double time = time_of_frame(&work->frames, index);
    if (fw_ledger_begin(work->split.outputs, path, NULL)) {
        fw_stats_add_count(work->stats, "frames_kept", 1);
        return true;
    }
    progress_show(&work->activity, "Simulating");
    const fw_particles *state = fw_input_particles(work->input, time, NULL, error);
    fw_table *table =
        state && job_spares_what_was_read(work, error) ? fw_particles_table(state, error) : NULL;
    if (!table) {
        return false;
    }
    const fw_export_params params = {
        .target = (fw_target)option_choice(&work->args, &target_option),
        .source = work->args.operand,
        .notes = index == 0 ? work->notes : (fw_notes){0},
    };
    job_begin_writing(work, path);
    bool written = job_end_writing(
        work, fw_table_export(table, path, &params, error) &&
                  (is_stream(path) || fw_ledger_end(work->split.outputs, false, error)));
    fw_table_destroy(table);
    fw_stats_add_count(work->stats, "frames", 1);
    return written && save(sim, error);
}

static bool simulate(job *work, fw_error *error) {
    run sim = {.work = work, .mark = (uint64_t)option_choice(&work->args, &target_option)};
    work->input_params.time = 0;
    if (!check_names(&sim, error) || !job_open_input(work, error) ||
        !fw_input_particles(work->input, 0, &sim.timeline, error) || !open_ledger(work, error) ||
        (work->split.resume && !resume(&sim, error))) {
        return false;
    }
    size_t count = work->frames.count;
    for (size_t i = 0; i < count; i++) {
        if (count > 1) {
            progress_begin_item(&work->activity, i, count);
        }
        if (!check_frame(work, i, error) || !write_frame(&sim, i, error)) {
            // A fault in the script would come again, but a full disk may not.
            if (error->status != FW_ERROR_SYSTEM && *sim.checkpoint) {
                unlink(sim.checkpoint);
            }
            return false;
        }
    }
    if (*sim.checkpoint) {
        unlink(sim.checkpoint);
    }
    fw_ledger_finish(work->split.outputs);
    return true;
}

const command sim_command = {
    .name = "sim",
    .operand = "SCRIPT",
    .summary = "Run a script's particles, and write a table for each frame",
    .details =
        "It runs the simulation that SCRIPT returns, or else the last that it makes. Frames\n"
        "before the first of --frames are simulated, but not written.\n",
    .options = (const option *const[]){&output_option, &frames_option, &fps_option, &time_option,
                                       &target_option, &resume_option, NULL},
    .run = simulate,
};
