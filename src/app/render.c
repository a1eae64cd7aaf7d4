/** `fieldwork render`. */
#include "app/command.h"
#include "app/shared_options.h"

static const option output_option = {
    {"--output", FW_TYPE_PATH, .required = true, .help = "The picture: PNG, EXR or TIFF"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};

static bool write_picture(const fw_image *image, fw_pass pass, const char *path, fw_error *error) {
    const fw_image_write_params params = {.colour = pass == FW_PASS_BEAUTY};
    if (fw_format_holds_floats(path)) {
        return fw_image_write(image, path, &params, error);
    }
    fw_image *display = fw_pass_for_display(image, pass, error);
    bool written = display && fw_image_write(display, path, &params, error);
    fw_image_destroy(display);
    return written;
}

static bool render(job *work, fw_error *error) {
    const char *path = option_value(&work->args, &output_option).text;
    fw_render_params params;
    work->input_params.guess_cell = true;
    if (!read_picture_options(&work->args, &params, error) || !check_image_name(path, error) ||
        !job_check(work, NULL, (const char *[]){path, NULL}, error) ||
        !job_open_input(work, error) || !job_open_gpu(work, NULL, error)) {
        return false;
    }
    params.look = fw_input_look(work->input);
    params.stats = work->stats;
    params.notes = work->notes;
    progress_show(&work->activity, "Rendering");
    fw_renderer *renderer = fw_renderer_create(work->gpu, fw_input_field(work->input), error);
    fw_image *image = renderer ? fw_renderer_render(renderer, &params, error) : NULL;
    fw_renderer_destroy(renderer);
    if (!image) {
        return false;
    }
    job_begin_writing(work, path);
    bool written = job_end_writing(work, write_picture(image, params.pass, path, error));
    fw_image_destroy(image);
    return written;
}

const command render_command = {
    .name = "render",
    .operand = "INPUT",
    .summary = "Write a picture of an input",
    .details = "EXR and TIFF hold a pass's true values, and PNG maps them for the eye.\n",
    .options = (const option *const[]){&output_option, &size_option, &samples_option,
                                       &camera_option, &fov_option, &pass_option, &time_option,
                                       &max_steps_option, &tolerance_option, NULL},
    .run = render,
};
