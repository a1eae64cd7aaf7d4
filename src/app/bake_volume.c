/** `fieldwork bake --mode volume`. */
#include "app/bake.h"

#include "app/interrupt.h"
#include "app/paths.h"
#include "app/shared_options.h"
#include "app/split.h"

static const option half_option = {
    .param = {"--half", FW_TYPE_BOOLEAN,
              .help = "volume: 16-bit floats, in KTX2, DDS, EXR, OpenVDB or NumPy"},
};

/** Passes slabs to the writer. Ctrl-C is held only from the first, which makes the file. */
typedef struct output_sink {
    job *work;
    const char *path;
    fw_slab_sink writer;
} output_sink;

static bool take_slab(void *user, int first_z, int layers, const float *values, fw_error *error) {
    const output_sink *sink = user;
    if (first_z == 0) {
        hold_interrupts(sink->path);
    }
    fw_seconds began = fw_seconds_now();
    bool taken = sink->writer.take(sink->writer.user, first_z, layers, values, error);
    fw_stats_add_stage(sink->work->stats, "write", began);
    return taken;
}

static fw_volume_write_params write_params(const arguments *args) {
    return (fw_volume_write_params){
        .target = (fw_target)option_choice(args, &target_option),
        .half = option_is_on(args, &half_option),
        .range = option_value(args, &range_option).number,
        .raw = option_is_on(args, &raw_option),
    };
}

static bool check(const job *work, const char *output, fw_error *error) {
    if (is_standard_stream(output)) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "-o - is for tables, and this is a volume; name a file, such as a .npy");
        return false;
    }
    double size = option_value(&work->args, &bake_size_option).number;
    if (size > FW_MAX_VOLUME_SIDE) {
        fw_error_set(error, FW_ERROR_USAGE, "--size is %.0f; give a volume up to %d voxels a side",
                     size, FW_MAX_VOLUME_SIDE);
        return false;
    }
    const fw_volume_write_params params = write_params(&work->args);
    fw_box bounds;
    return read_bounds_option(&work->args, &bounds, error) &&
           fw_volume_write_check(output, &params, error);
}

static bool lay_out(const job *work, fw_grid *grid, fw_error *error) {
    fw_box bounds;
    return read_bounds_option(&work->args, &bounds, error) &&
           fw_bake_grid(fw_input_field(work->input),
                        (int)option_value(&work->args, &bake_size_option).number,
                        option_value(&work->args, &bounds_option).text ? &bounds : NULL, grid,
                        error);
}

/** A mesh needs no context. A PLY may be a table, and so gets one. */
static bool is_mesh(const char *path) {
    return fw_format_check(path, FW_READS_MESH, NULL) &&
           !fw_format_check(path, FW_READS_TABLE, NULL);
}

static bool open_gpu(job *work, fw_error *error) {
    return is_mesh(work->args.operand) || job_open_gpu(work, error);
}

static bool bake_pieces(job *work, const char *output, const fw_volume_params *params,
                        const fw_volume_write_params *file_params, fw_error *error) {
    if (!open_gpu(work, error) || !open_piece_ledger(work, output, NULL, error)) {
        return false;
    }
    progress_show(&work->activity, "Baking");
    hold_interrupts(output);
    bool baked = fw_bake_volume_parts(work->gpu, fw_input_field(work->input), params, file_params,
                                      work->split.pieces, error);
    release_interrupts();
    return baked;
}

static bool bake(job *work, const char *output, fw_error *error) {
    const fw_volume_write_params file_params = write_params(&work->args);
    fw_volume_params params = {.raw = file_params.raw,
                               .stats = work->stats,
                               .notes = work->notes,
                               .progress = work->progress};
    work->input_params.top_only = true;
    if (!job_open_input(work, error) || !check_not_simulated(work, error) ||
        !lay_out(work, &params.grid, error)) {
        return false;
    }
    if (work->split.in_pieces) {
        return bake_pieces(work, output, &params, &file_params, error);
    }
    fw_volume_writer *writer = fw_volume_writer_create(output, &params.grid, &file_params, error);
    output_sink sink = {work, output, fw_volume_writer_sink(writer)};
    progress_show(&work->activity, "Baking");
    bool baked = writer && open_gpu(work, error) &&
                 fw_bake_volume(work->gpu, fw_input_field(work->input), &params,
                                (fw_slab_sink){take_slab, &sink}, error);
    job_begin_writing(work, output);
    bool written = baked && fw_volume_writer_finish(writer, error);
    fw_volume_writer_destroy(writer);
    return job_end_writing(work, written);
}

const bake_mode volume_mode = {
    .name = "volume",
    .options = (const option *const[]){&bake_size_option, &bounds_option, &raw_option, &half_option,
                                       &range_option, &target_option, &time_option, &frames_option,
                                       &fps_option, NULL},
    .has_sidecar = true,
    .has_pieces = true,
    .check = check,
    .bake = bake,
};
