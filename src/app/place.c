/** `fieldwork place`. */
#include "app/command.h"
#include "app/coordinates.h"
#include "app/place_biome.h"
#include "app/shared_options.h"
#include "app/split.h"

static const option output_option = {
    {"--output", FW_TYPE_PATH, .required = true,
     .help = "CSV, TSV, JSON, PLY, glTF, GLB or USDA, or - for CSV on standard output"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};

static bool place(job *work, fw_error *error) {
    if (!job_follow_sequence(work, false, error)) {
        return false;
    }
    const char *path = option_value(&work->args, &output_option).text;
    fw_export_params params = {
        .target = (fw_target)option_choice(&work->args, &target_option),
        .source = work->args.operand,
        .notes = work->notes,
    };
    work->input_params.tables = FW_TABLES_ONLY;
    if (!fw_export_check(path, error)) {
        return false;
    }
    // Any other script is one step, with nothing to resume.
    if (wants_biome(work) || (work->split.resume && opens_as_biome(work))) {
        return place_biome(work, path, &params, error);
    }
    if (!job_check(work, (const char *[]){map_path(work), NULL}, (const char *[]){path, NULL},
                   error) ||
        !job_open_input(work, error)) {
        return false;
    }
    const fw_group *group = fw_input_group(work->input);
    const fw_table *table = group ? NULL : fw_input_table(work->input, error);
    if (!group && !table) {
        fw_error_prefix(error, "%s: ", work->args.operand);
        return false;
    }
    if (!read_coordinates(work, NULL, &params.coordinates, error)) {
        return false;
    }
    job_begin_writing(work, path);
    return job_end_writing(work, group ? fw_group_export(group, path, &params, error)
                                       : fw_table_export(table, path, &params, error));
}

const command place_command = {
    .name = "place",
    .operand = "RECIPE",
    .summary = "Write the table of points, or the biome, that a script returns",
    .details =
        "RECIPE is a script, or a file of points to convert. In glTF and USD each row is an\n"
        "instance of the mesh file that its `asset` names, or else of a stand-in shape.\n",
    .options = (const option *const[]){&output_option, &target_option, &coordinates_option,
                                       &map_option, &time_option, &layers_option, &region_option,
                                       &shard_option, &resume_option, &parts_option, NULL},
    .run = place,
};
