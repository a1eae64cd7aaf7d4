/** `fieldwork query`. */
#include "app/command.h"
#include "app/coordinates.h"
#include "app/paths.h"
#include "app/shared_options.h"

#include <math.h>

static const option points_option = {
    {"--points", FW_TYPE_PATH, .required = true,
     .help = "A table with x,y,z, or - for CSV on standard input"},
    .shape = "TABLE",
};
static const option output_option = {
    {"--output", FW_TYPE_PATH, .required = true,
     .help = "The answers: CSV, TSV, JSON or PLY, or - for CSV on standard output"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};
/** The choices are in the order of fw_query_op. */
static const option op_option = {
    .param = {"--op",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "distance"},
              .choices = (const char *const[]){"distance", "project", "drop", "ray", NULL},
              .help = "Whether and how each point moves"},
};
static const option clearance_option = {
    {"--clearance", FW_TYPE_NUMBER, .max = INFINITY,
     .help = "Add `fits`: whether a ball of this radius has room there"},
    .shape = "R",
};

static bool query(job *work, fw_error *error) {
    if (!job_follow_sequence(work, false, error)) {
        return false;
    }
    const char *points_path = option_value(&work->args, &points_option).text;
    const char *path = option_value(&work->args, &output_option).text;
    const fw_value clearance = option_value(&work->args, &clearance_option);
    const fw_query_params params = {
        .op = (fw_query_op)option_choice(&work->args, &op_option),
        .exact = option_is_on(&work->args, &exact_option),
        .test_clearance = clearance.type != FW_TYPE_NONE,
        .clearance = clearance.number,
        .stats = work->stats,
        .notes = work->notes,
    };
    if (is_standard_stream(points_path) && is_standard_stream(work->args.operand)) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "the input and --points are both standard input; put one in a file");
        return false;
    }
    work->input_params.top_only = true;
    if (!fw_format_check(path, FW_WRITES_TABLE, error) ||
        !job_check(work, (const char *[]){points_path, map_path(work), NULL},
                   (const char *[]){path, NULL}, error) ||
        !fw_format_check(points_path, FW_READS_TABLE, error) || !job_open_input(work, error)) {
        return false;
    }
    job_show_reading(work, points_path);
    fw_seconds began = fw_seconds_now();
    fw_table *points = fw_table_read(points_path, &work->notes, error);
    fw_stats_add_stage(work->stats, "read", began);
    progress_show(&work->activity, "Measuring");
    fw_coordinates coordinates;
    fw_table *answers =
        points && read_coordinates(work, points, &coordinates, error) && job_open_gpu(work, error)
            ? fw_query_in(work->gpu, fw_input_field(work->input), points, coordinates, &params,
                          error)
            : NULL;
    fw_table_destroy(points);
    if (!answers) {
        return false;
    }
    job_begin_writing(work, path);
    bool written = job_end_writing(work, fw_table_write(answers, path, error));
    fw_table_destroy(answers);
    return written;
}

const command query_command = {
    .name = "query",
    .operand = "INPUT",
    .summary = "Measure points against an input, or move them onto its surface",
    .details = "Every row and column of TABLE is kept, and distance,nx,ny,nz are added.\n"
               "`project` moves a point to the nearest surface, `drop` straight down, and `ray`\n"
               "along its dx,dy,dz. These three add `hit`, and leave a miss where it was.\n"
               "Columns called easting and northing, or lon and lat, are on the input's map.\n",
    .options = (const option *const[]){&points_option, &output_option, &op_option, &exact_option,
                                       &clearance_option, &time_option, &coordinates_option,
                                       &map_option, NULL},
    .run = query,
};
