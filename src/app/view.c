/** `fieldwork view`. After each change the picture is drawn as coarsely as the frame rate needs.
 *  At rest it is refined in steps, up to the one that `render` gives, and then the program sleeps.
 *  An input that moves plays at the pace of the clock. */
#include "app/command.h"
#include "app/framing.h"
#include "app/orbit.h"
#include "app/shared_options.h"
#include "app/window.h"

#include <math.h>

#define FRAME_SECONDS (1.0 / 30)
/** A finer picture cannot be interrupted, so it waits to see whether the user goes on. */
#define REST_SECONDS 0.15
/** Scales are the picture's side over the window's. */
#define COARSEST_SCALE (1.0 / 12)
#define FIRST_SCALE (1.0 / 4)
/** The first camera of an input that moves shows all that it does in this time. */
#define FRAMED_SECONDS 4

typedef struct viewer {
    job *work;
    window *shown;
    fw_renderer *renderer;
    fw_render_params params; /**< Of the finished picture. */
    fw_image *picture;       /**< The last one drawn, as it is displayed. */
    double moving_scale;     /**< The scale that holds the frame rate. */
    double drawn_scale;      /**< Zero when the picture is out of date. */
    bool finished;
    double rest_begins; /**< Wall seconds. */
    bool playing;
    double time;     /**< The input's. */
    double clock_at; /**< The wall seconds at which that time was reached. */
    bool steered;    /**< The user has taken the camera from the script. */
} viewer;

static void show_title(const viewer *view) {
    char title[512];
    snprintf(title, sizeof title, "%s (%s) - fieldwork", view->work->args.operand,
             pass_option.param.choices[view->params.pass]);
    window_set_title(view->shown, title);
}

static void frame_input(viewer *view) {
    fw_render_params *params = &view->params;
    params->camera =
        fw_camera_frame(fw_input_field(view->work->input), (double)params->width / params->height,
                        params->camera.fov_degrees);
}

static void print_camera(const viewer *view) {
    const fw_camera *camera = &view->params.camera;
    for (int i = 0; i < 6; i++) {
        char number[FW_NUMBER_TEXT_SIZE];
        fw_number_format(i < 3 ? camera->eye[i] : camera->target[i - 3], number);
        printf("%s%s", i == 0 ? "--camera " : ",", number);
    }
    printf(" --fov %.9g", camera->fov_degrees);
    if (fw_input_moves(view->work->input)) {
        char number[FW_NUMBER_TEXT_SIZE];
        fw_number_format(view->time, number);
        printf(" --time %s", number);
    }
    printf("\n");
    fflush(stdout);
}

static void run_clock(viewer *view, double now) {
    view->time += view->playing && view->clock_at > 0 ? now - view->clock_at : 0;
    view->clock_at = now;
}

/** Returns whether the picture changes. */
static bool obey_key(viewer *view, char key) {
    if (key == 'f') {
        frame_input(view);
        view->steered = true;
        return true;
    }
    if ((key == ' ' || key == 'r') && fw_input_moves(view->work->input)) {
        run_clock(view, fw_seconds_now().wall);
        view->playing ^= key == ' ';
        view->time = key == 'r' ? view->work->frames.first_time : view->time;
        return true;
    }
    if (key == 'c') {
        print_camera(view);
    }
    for (int pass = 0; pass_option.param.choices[pass]; pass++) {
        if (key == '1' + pass) {
            view->params.pass = (fw_pass)pass;
            show_title(view);
            return true;
        }
    }
    return false;
}

/** Returns whether the picture changes. */
static bool obey(viewer *view, const window_events *events) {
    fw_render_params *params = &view->params;
    bool changed = events->width != params->width || events->height != params->height;
    bool moved = false;
    params->width = events->width;
    params->height = events->height;
    if (events->turn[0] != 0 || events->turn[1] != 0) {
        orbit_turn(&params->camera, events->turn[0], events->turn[1]);
        moved = true;
    }
    if (events->pan[0] != 0 || events->pan[1] != 0) {
        orbit_pan(&params->camera, events->pan[0], events->pan[1]);
        moved = true;
    }
    if (events->notches != 0) {
        orbit_zoom(&params->camera, events->notches,
                   fw_field_feature_size(fw_input_field(view->work->input)));
        moved = true;
    }
    view->steered |= moved;
    changed |= moved;
    for (const char *key = events->typed; *key; key++) {
        changed |= obey_key(view, *key);
    }
    return changed;
}

/** A scale above 1 asks for the finished picture. */
static bool draw(viewer *view, double scale, fw_error *error) {
    fw_render_params params = view->params;
    if (scale <= 1) {
        params.width = (int)ceil(params.width * scale);
        params.height = (int)ceil(params.height * scale);
        params.samples = 1;
    }
    fw_image *image = fw_renderer_render(view->renderer, &params, error);
    fw_image_destroy(view->picture);
    view->picture = image ? fw_pass_for_display(image, params.pass, error) : NULL;
    fw_image_destroy(image);
    view->drawn_scale = scale;
    view->finished = scale > 1;
    fw_stats_add_count(view->work->stats, "frames", 1);
    return view->picture != NULL;
}

/** Brings an input that moves up to the present. */
static bool play(viewer *view, double now, fw_error *error) {
    fw_input *input = view->work->input;
    run_clock(view, now);
    // While it is held, no other field can have its address.
    fw_field *before = fw_field_retain(fw_input_field(input));
    bool played = fw_input_set_time(input, view->time, error);
    if (fw_input_field(input) != before) {
        fw_renderer_set_field(view->renderer, fw_input_field(input));
    }
    fw_field_destroy(before);
    if (!view->steered) {
        take_scene_camera(view->work, &view->params.camera);
    }
    return played;
}

static bool draw_moving(viewer *view, fw_error *error) {
    double began = fw_seconds_now().wall;
    bool drawn = play(view, began, error) && draw(view, view->moving_scale, error);
    double ended = fw_seconds_now().wall;
    // The cost goes with the scale's square. One slow frame, such as one that compiles a shader,
    // moves the scale only so far.
    double change = fmin(fmax(sqrt(FRAME_SECONDS / (ended - began)), 0.6), 1.25);
    view->moving_scale = fmin(fmax(view->moving_scale * change, COARSEST_SCALE), 1);
    view->rest_begins = ended + REST_SECONDS;
    return drawn;
}

static double next_finer_scale(double scale) {
    return scale < 0.35 ? 2 * scale : scale < 1 ? 1 : 2;
}

/** How long there is nothing to draw for. */
static double idle_seconds(const viewer *view, const window_events *events) {
    if (events->width == 0 || events->height == 0) {
        return INFINITY;
    }
    if (view->drawn_scale == 0) {
        return 0;
    }
    if (view->playing) {
        return fmax(view->clock_at + FRAME_SECONDS - fw_seconds_now().wall, 0);
    }
    double next = next_finer_scale(view->drawn_scale);
    // A held button is about to move, so the slowest pictures wait for its release.
    if (view->finished || (events->dragging && next > 2 * view->moving_scale)) {
        return INFINITY;
    }
    return fmax(view->rest_begins - fw_seconds_now().wall, 0);
}

static bool interact(viewer *view, fw_error *error) {
    window_events events = window_wait(view->shown, 0);
    for (; !events.closed; events = window_wait(view->shown, idle_seconds(view, &events))) {
        if (events.width == 0 || events.height == 0) {
            continue;
        }
        if (obey(view, &events)) {
            view->drawn_scale = 0;
        }
        bool due = idle_seconds(view, &events) == 0;
        if (due && !(view->drawn_scale == 0 || view->playing
                         ? draw_moving(view, error)
                         : draw(view, next_finer_scale(view->drawn_scale), error))) {
            return false;
        }
        if (due || events.exposed) {
            if (!fw_pass_show(view->work->gpu, view->picture, view->params.pass, events.width,
                              events.height, error)) {
                return false;
            }
            window_swap(view->shown);
        }
    }
    return true;
}

static bool open_viewer(viewer *view, fw_error *error) {
    job *work = view->work;
    work->input_params.guess_cell = true;
    if (!read_picture_options(&work->args, &view->params, error) ||
        !job_check(work, NULL, NULL, error) || !job_open_input(work, error)) {
        return false;
    }
    view->params.look = fw_input_look(work->input);
    view->params.stats = work->stats;
    view->time = work->frames.first_time;
    view->playing = fw_input_moves(work->input) && !option_is_given(&work->args, &time_option);
    double last_time = view->time + (view->playing ? FRAMED_SECONDS : 0);
    if (!take_scene_camera(work, &view->params.camera) &&
        !frame_moving_input(work, view->time, last_time, &view->params, error)) {
        return false;
    }
    view->shown = window_create(view->params.width, view->params.height, error);
    if (!view->shown || !job_open_gpu(work, &(fw_gpu_params){.load = window_load}, error)) {
        return false;
    }
    show_title(view);
    job_print_notes(work);
    view->renderer = fw_renderer_create(work->gpu, fw_input_field(work->input), error);
    return view->renderer != NULL;
}

static bool run_viewer(job *work, fw_error *error) {
    viewer state = {.work = work, .moving_scale = FIRST_SCALE};
    bool done = open_viewer(&state, error) && interact(&state, error);
    fw_image_destroy(state.picture);
    fw_renderer_destroy(state.renderer);
    // The context goes with the window, so what was made in it has to go first.
    fw_gpu_destroy(work->gpu);
    work->gpu = NULL;
    window_destroy(state.shown);
    return done;
}

const command view_command = {
    .name = "view",
    .operand = "INPUT",
    .summary = "Show an input in a window",
    .details = "  left drag               orbit\n"
               "  right or middle drag    pan\n"
               "  scroll                  zoom\n"
               "  F                       frame the input\n"
               "  Space                   play or pause an input that moves; --time starts paused\n"
               "  R                       rewind it\n"
               "  1 to 5                  pick the pass\n"
               "  C                       print the camera, as options for `render`\n"
               "  Esc                     close\n",
    .options = (const option *const[]){&size_option, &samples_option, &camera_option, &fov_option,
                                       &pass_option, &time_option, &max_steps_option,
                                       &tolerance_option, NULL},
    .run = run_viewer,
};
