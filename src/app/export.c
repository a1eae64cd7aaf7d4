/** `fieldwork export`. */
#include "app/command.h"
#include "app/framing.h"
#include "app/paths.h"
#include "app/shared_options.h"

#include <stdlib.h>

static const option output_option = {
    {"--output", FW_TYPE_PATH, .required = true,
     .help = "A .glsl or .frag file, or - for standard output"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};
/** The choices are in the order of fw_glsl_export_form. */
static const option as_option = {
    .param = {"--as",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "shadertoy"},
              .choices = (const char *const[]){"shadertoy", "function", NULL},
              .help = "A whole shader, or only field(p) and colour(p)"},
};
static const option voxels_option = {
    {"--voxels",
     FW_TYPE_INTEGER,
     {FW_TYPE_INTEGER, .number = FW_DEFAULT_EXPORT_VOXELS},
     .max = FW_MAX_EXPORT_VOXELS,
     .help = "For data that leaves as a grid. With 0 such data is refused"},
    .shape = "N",
};

static const option seconds_option = {
    {"--seconds", FW_TYPE_NUMBER, .max = FW_MAX_EXPORT_SECONDS,
     .help = "How much of its motion leaves. Default: 4 for a whole shader with no --time, else 0"},
    .shape = "S",
};

#define USUAL_SECONDS 4.0

static bool give_moment(void *user, double seconds, fw_moment *moment, fw_error *error) {
    job *work = user;
    if (!fw_input_set_time(work->input, work->input_params.time + seconds, error)) {
        return false;
    }
    moment->field = fw_input_field(work->input);
    moment->look = fw_input_look(work->input);
    take_scene_camera(work, &moment->camera);
    return true;
}

static bool export(job *work, fw_error *error) {
    if (!job_follow_sequence(work, false, error)) {
        return false;
    }
    const char *path = option_value(&work->args, &output_option).text;
    fw_render_params picture = {0};
    work->input_params.guess_cell = true;
    if (!read_picture_options(&work->args, &picture, error) ||
        !(is_standard_stream(path) || fw_format_check(path, FW_READS_SHADER, error)) ||
        !job_check(work, NULL, (const char *[]){path, NULL}, error) ||
        !job_open_input(work, error)) {
        return false;
    }
    int voxels = (int)option_value(&work->args, &voxels_option).number;
    fw_glsl_export_params params = {(fw_glsl_export_form)option_choice(&work->args, &as_option),
                                    voxels,
                                    voxels == 0,
                                    picture.camera,
                                    work->input_params.gpu,
                                    .notes = {job_note_of_input, work}};
    take_scene_camera(work, &params.camera);
    params.look = fw_input_look(work->input);
    bool timed = option_is_given(&work->args, &time_option);
    if (option_is_given(&work->args, &seconds_option)) {
        params.seconds = option_value(&work->args, &seconds_option).number;
    } else if (!timed && fw_path_is_sequence(work->args.operand)) {
        job_note_of_input(work, "its first frame leaves; --time picks another");
    } else if (!timed && params.form == FW_EXPORT_SHADERTOY) {
        params.seconds = USUAL_SECONDS;
    } else if (!timed && fw_input_moves(work->input)) {
        job_note_of_input(work,
                          "it moves, and leaves as it is at time 0; --seconds adds its motion");
    }
    if (fw_input_moves(work->input)) {
        params.motion = (fw_motion){give_moment, work};
    }
    fw_field *first = fw_field_retain(fw_input_field(work->input));
    char *glsl = fw_export_glsl(first, &params, error);
    fw_field_destroy(first);
    if (!glsl) {
        fw_error_prefix(error, "%s: ", work->args.operand);
        return false;
    }
    bool written = job_spares_what_was_read(work, error);
    job_begin_writing(work, path);
    written = job_end_writing(work, written && fw_export_write(glsl, path, error));
    free(glsl);
    return written;
}

const command export_command = {
    .name = "export",
    .operand = "INPUT",
    .summary = "Write an input as one Shadertoy shader, or as a GLSL function for an engine",
    .details =
        "The text is GLSL ES 3.00 that needs nothing else.\n"
        "Meshes, terrains, volumes and thousands of shapes leave as a small grid of distances.\n",
    .options = (const option *const[]){&output_option, &as_option, &voxels_option, &time_option,
                                       &seconds_option, &camera_option, &fov_option, NULL},
    .run = export,
};
