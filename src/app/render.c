/** `fieldwork render`. */
#include "app/command.h"
#include "app/footage.h"
#include "app/framing.h"
#include "app/render_toy.h"
#include "app/shared_options.h"
#include "app/split.h"

#include <stdlib.h>

/** A frame, while its shutter is open. */
typedef struct exposure {
    job *work;
    size_t index;
    const fw_camera *unturned;
    fw_look look;
} exposure;

/** The camera of the frame that comes `index` after the first, once the input is there. */
static void aim(const job *work, double index, fw_camera *camera) {
    take_scene_camera(work, camera);
    if (option_is_on(&work->args, &turntable_option)) {
        fw_camera_turn(camera, 360 * index / (double)work->frames.count);
    }
}

static bool show_moment(void *user, double seconds, fw_moment *moment, fw_error *error) {
    exposure *frame = user;
    job *work = frame->work;
    double time = time_of_frame(&work->frames, frame->index);
    // A sequence has nothing between its frames.
    if (!fw_path_is_sequence(work->args.operand) &&
        !(fw_input_set_time(work->input, time + seconds, error) &&
          job_spares_what_was_read(work, error))) {
        return false;
    }
    frame->look = take_scene_look(&work->args, fw_input_look(work->input));
    frame->look.environment.transparent |= option_is_on(&work->args, &alpha_option);
    moment->field = fw_input_field(work->input);
    moment->look = &frame->look;
    moment->camera = *frame->unturned;
    aim(work, (double)frame->index + seconds * work->frames.fps, &moment->camera);
    return true;
}

static bool seek_frame(job *work, size_t index, fw_error *error) {
    if (work->frames.count == 1) {
        return true;
    }
    if (fw_path_is_sequence(work->args.operand)) {
        char *path =
            fw_path_for_frame(work->args.operand, work->frames.first + (double)index, error);
        if (!path) {
            return false;
        }
        depend_on(work, path);
        free(path);
    }
    return job_seek(work, index, error);
}

static bool render_frame(footage *out, fw_renderer *renderer, const fw_render_params *shared,
                         size_t index, fw_error *error) {
    job *work = out->work;
    double number = footage_frame(out, index);
    if (fw_reel_has(out->reel, number)) {
        return fw_reel_keep(out->reel, number, error);
    }
    if (!seek_frame(work, index, error)) {
        return false;
    }
    bool turns = option_is_on(&work->args, &turntable_option);
    fw_render_params params = *shared;
    params.anchor = shared->camera.eye;
    fw_renderer_set_field(renderer, fw_input_field(work->input));
    fw_look look = take_scene_look(&work->args, fw_input_look(work->input));
    look.environment.transparent |= option_is_on(&work->args, &alpha_option);
    exposure frame = {.work = work, .index = index, .unturned = &shared->camera};
    aim(work, (double)index, &params.camera);
    params.look = &look;
    params.alpha = look.environment.transparent;
    params.motion = (fw_motion){turns || fw_input_moves(work->input) ? show_moment : NULL, &frame};
    progress_show(&work->activity, "Rendering");
    return fw_reel_render(out->reel, number, renderer, &params, error);
}

static bool place_camera(job *work, fw_render_params *params, fw_error *error) {
    const frame_range *frames = &work->frames;
    bool turns = option_is_on(&work->args, &turntable_option);
    const fw_camera *camera = &params->camera;
    if (!take_scene_camera(work, &params->camera)) {
        return frame_moving_input(work, frames->first_time,
                                  time_of_frame(frames, frames->count - 1), turns, params, error);
    }
    if (turns && camera->eye[0] == camera->target[0] && camera->eye[2] == camera->target[2]) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--turntable cannot circle a target from straight above or below; move the "
                     "eye to one side");
        return false;
    }
    return true;
}

/** The range of frames is no part of a job, so that a run can be lengthened. But it shapes a turn,
 *  and a camera that frames all of them. */
static bool split_film(footage *out, const fw_camera *camera, fw_error *error) {
    const frame_range *frames = &out->work->frames;
    char more[512];
    int length = snprintf(more, sizeof more,
                          "the first camera at %.17g,%.17g,%.17g,%.17g,%.17g,%.17g %.17g\n",
                          camera->eye[0], camera->eye[1], camera->eye[2], camera->target[0],
                          camera->target[1], camera->target[2], camera->height);
    if (option_is_on(&out->work->args, &turntable_option)) {
        snprintf(more + length, sizeof more - (size_t)length, "a turn of %zu frames from %.0f\n",
                 frames->count, frames->first);
    }
    return footage_split(out, more, true, error);
}

static bool render_field(footage *out, fw_render_params *params, fw_error *error) {
    job *work = out->work;
    if (!check_no_toy_options(work, error) || !check_not_simulated(work, error) ||
        !place_camera(work, params, error) || !split_film(out, &params->camera, error)) {
        return false;
    }
    params->stats = work->stats;
    params->notes = work->notes;
    params->progress = work->progress;
    fw_renderer *renderer = fw_renderer_create(work->gpu, fw_input_field(work->input), error);
    bool done = renderer != NULL;
    for (size_t i = 0; done && i < work->frames.count; i++) {
        done =
            !fw_reel_owns(out->reel, footage_frame(out, i)) ||
            (footage_begin_frame(out, i, error) && render_frame(out, renderer, params, i, error));
    }
    fw_renderer_destroy(renderer);
    return done;
}

static bool render(job *work, fw_error *error) {
    fw_render_params params;
    footage out = {0};
    work->input_params.guess_cell = true;
    work->input_params.toys = true;
    work->input_params.blank_frames = true;
    bool done =
        read_picture_options(&work->args, &params, error) &&
        footage_open(&out, work, &params, error) && job_open_input(work, error) &&
        job_open_gpu(work, error) &&
        (fw_input_toy(work->input) ? render_toy(&out, error) : render_field(&out, &params, error));
    return footage_close(&out, done, error);
}

const command render_command = {
    .name = "render",
    .operand = "INPUT",
    .summary = "Write a picture of an input, one for each frame, or a video",
    .details = "EXR and TIFF hold a pass's true values, and PNG maps them for the eye. A video\n"
               "needs ffmpeg. INPUT may be numbered files, such as fluid_####.csv.\n",
    .options =
        (const option *const[]){
            &footage_option,   &size_option,      &samples_option, &camera_option,
            &fov_option,       &passes_option,    &alpha_option,   &png_bits_option,
            &no_dither_option, &time_option,      &frames_option,  &fps_option,
            &turntable_option, &resume_option,    &shard_option,   &parts_option,
            &max_steps_option, &tolerance_option, &mode_option,    &orthographic_option,
            &aperture_option,  &focus_option,     &shutter_option, &buffer_option,
            &mouse_option,     &keys_option,      &warn_option,    NULL},
    .run = render,
};
