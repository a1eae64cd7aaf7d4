/** `fieldwork bake --mode mesh`. */
#include "app/bake.h"

#include "app/shared_options.h"
#include "app/split.h"

#include <math.h>

static const option voxel_option = {
    {"--voxel", FW_TYPE_NUMBER, .above_min = true, .max = INFINITY,
     .help = "mesh: a voxel's side, which unlike --size keeps a sequence's detail steady"},
    .shape = "METRES",
};
static const option open_option = {
    .param = {"--open", FW_TYPE_BOOLEAN, .help = "mesh: leave no cap where --bounds crops it"},
};
static const option shrink_wrap_option = {
    {"--shrink-wrap", FW_TYPE_PATH,
     .help = "mesh: move this mesh's vertices onto the surface, and keep its faces and UVs"},
    .shape = "MESH",
};
static const option offset_option = {
    {"--offset", FW_TYPE_NUMBER, .min = -INFINITY, .max = INFINITY,
     .help = "mesh: how far above the surface a shrink-wrap lies. Default: 0"},
    .shape = "METRES",
};

static bool refuse_any(const job *work, const option *const *options, const char *reason,
                       fw_error *error) {
    for (; *options; options++) {
        if (option_is_given(&work->args, *options)) {
            fw_error_set(error, FW_ERROR_USAGE, "%s %s; leave it out", (*options)->param.name,
                         reason);
            return false;
        }
    }
    return true;
}

static bool check(const job *work, const char *output, fw_error *error) {
    static const option *const grid_options[] = {&bake_size_option, &voxel_option, &bounds_option,
                                                 &open_option, NULL};
    static const option *const wrap_options[] = {&offset_option, &exact_option, NULL};
    const char *cage = option_value(&work->args, &shrink_wrap_option).text;
    fw_box bounds;
    if (!fw_format_check(output, FW_WRITES_MESH, error)) {
        return false;
    }
    if (cage) {
        return refuse_any(work, grid_options, "sets a grid, and --shrink-wrap has none", error);
    }
    double size = option_value(&work->args, &bake_size_option).number;
    if (size > FW_MAX_EXTRACT_SIZE) {
        fw_error_set(error, FW_ERROR_USAGE, "--size is %.0f; give a mesh up to %d voxels a side",
                     size, FW_MAX_EXTRACT_SIZE);
        return false;
    }
    return refuse_any(work, wrap_options, "is for --shrink-wrap", error) &&
           (!option_is_given(&work->args, &voxel_option) ||
            refuse_any(work, (const option *const[]){&bake_size_option, NULL},
                       "and --voxel both set the detail", error)) &&
           read_bounds_option(&work->args, &bounds, error);
}

static void explain_emptiness(job *work, double cell, fw_error *error) {
    double time = work->input_params.time;
    const fw_particles *state = fw_input_particles(work->input, time, NULL, error);
    if (state && fw_particles_count(state) == 0) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s: no surface was found, as no particle is alive at %g s; give a --time "
                     "when some are",
                     work->args.operand, time);
        return;
    }
    fw_box box = fw_field_subject(fw_input_field(work->input));
    fw_error_set(error, FW_ERROR_INPUT,
                 "%s: no surface was found with voxels of %.3g m; make them smaller, or check that "
                 "the bounds meet the input's, %.6g,%.6g,%.6g,%.6g,%.6g,%.6g",
                 work->args.operand, cell, box.min[0], box.min[1], box.min[2], box.max[0],
                 box.max[1], box.max[2]);
}

static fw_mesh *extract(job *work, double *cell, fw_error *error) {
    fw_extract_params params = {.size = (int)option_value(&work->args, &bake_size_option).number,
                                .cell = option_value(&work->args, &voxel_option).number,
                                .open = option_is_on(&work->args, &open_option),
                                .stats = work->stats,
                                .progress = work->progress};
    // Within a box of the user's, a terrain goes down to the floor.
    work->input_params.top_only = option_is_given(&work->args, &bounds_option);
    if (!read_bounds_option(&work->args, &params.bounds, error) || !job_open_input(work, error) ||
        !check_not_simulated(work, error) || !job_open_gpu(work, error)) {
        return NULL;
    }
    const fw_field *field = fw_input_field(work->input);
    *cell = fw_extract_cell(field, &params);
    progress_show(&work->activity, "Surfacing");
    fw_mesh *mesh = fw_field_extract(work->gpu, field, &params, error);
    if (!mesh || mesh->triangle_count > 0) {
        return mesh;
    }
    explain_emptiness(work, *cell, error);
    if (!option_is_given(&work->args, &frames_option) && work->frames.count == 1) {
        fw_mesh_destroy(mesh);
        return NULL;
    }
    // A sequence with a file missing would not load.
    if (work->notes.say) {
        work->notes.say(work->notes.user, error->message);
    }
    return mesh;
}

static fw_mesh *shrink_wrap(job *work, const char *cage, const char *output, fw_error *error) {
    const fw_wrap_params params = {.offset = option_value(&work->args, &offset_option).number,
                                   .exact = option_is_on(&work->args, &exact_option),
                                   .stats = work->stats,
                                   .notes = work->notes};
    work->input_params.top_only = true;
    if (!job_check(work, (const char *[]){cage, NULL}, (const char *[]){output, NULL}, error) ||
        !job_open_input(work, error) || !check_not_simulated(work, error) ||
        !job_open_gpu(work, error)) {
        return NULL;
    }
    fw_mesh *mesh = fw_mesh_read(cage, &work->notes, error);
    progress_show(&work->activity, "Wrapping");
    if (mesh &&
        !fw_mesh_shrink_wrap(work->gpu, mesh, fw_input_field(work->input), &params, error)) {
        fw_error_prefix(error, "%s: ", cage);
        fw_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

static bool bake(job *work, const char *output, fw_error *error) {
    const char *cage = option_value(&work->args, &shrink_wrap_option).text;
    fw_surface_file_params file = {.target = (fw_target)option_choice(&work->args, &target_option),
                                   .time = work->input_params.time,
                                   .notes = work->notes};
    fw_mesh *mesh =
        cage ? shrink_wrap(work, cage, output, error) : extract(work, &file.cell, error);
    if (!mesh) {
        return false;
    }
    fw_mesh_to_target(mesh, file.target);
    job_begin_writing(work, output);
    bool written = job_end_writing(work, fw_surface_write(mesh, output, &file, error));
    fw_mesh_destroy(mesh);
    return written;
}

const bake_mode mesh_mode = {
    .name = "mesh",
    // A field and its true distance have one surface, so --raw changes nothing.
    .options = (const option *const[]){&bake_size_option, &voxel_option, &bounds_option,
                                       &open_option, &raw_option, &target_option, &time_option,
                                       &frames_option, &fps_option, &shrink_wrap_option,
                                       &offset_option, &exact_option, NULL},
    .has_sidecar = true,
    .check = check,
    .bake = bake,
};
