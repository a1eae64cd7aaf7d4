/** `fieldwork view`. This thread only follows the user, and shows the newest picture under the
 *  panel. All that can be slow is the worker's. See docs/window.md. */
#include "app/command.h"
#include "app/shared_options.h"
#include "app/shortage.h"
#include "app/view/ui.h"
#include "app/view/viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/** How often the time and a flight move on, and the most often that the window is drawn. */
#define TICK_SECONDS (1.0 / 60)
/** Under a software rasteriser, drawing the panel by itself takes time from the picture. */
#define SOFTWARE_PANEL_SECONDS (1.0 / 30)
/** A card finds its size in one frame, and its place in the next. */
#define FRAMES_TO_SETTLE 4

const option trace_option = {
    .param = {"--trace", FW_TYPE_BOOLEAN,
              .help = "Print a line for each reading, picture and layout, for tests to follow"},
};

/** What is on the screen. */
typedef struct display {
    uint64_t described, drawn; /**< Hashes of the interface. */
    bool exposed;
    double drawn_at; /**< Wall seconds. */
    char *layout;    /**< As it was last traced. */
} display;

static void describe(viewer *view, display *screen) {
    ui_begin_frame(view->size, window_scale(view->frame));
    panel_describe(view);
    screen->described = ui_end_frame();
}

static void settle(viewer *view, display *screen) {
    describe(view, screen);
    for (int frame = 0; frame < FRAMES_TO_SETTLE; frame++) {
        uint64_t before = screen->described;
        describe(view, screen);
        if (screen->described == before && frame > 0) {
            break;
        }
    }
}

/** The interface sees each press and key in a frame of its own, however fast they come. */
static void take_events(viewer *view, display *screen) {
    bool moved = false;
    for (event input; !view->closed && window_next_event(view->frame, &input);) {
        bool is_key = input.type == EVENT_KEY_DOWN || input.type == EVENT_KEY_UP;
        if (moved && input.type != EVENT_MOVE) {
            describe(view, screen);
        }
        moved = input.type == EVENT_MOVE;
        bool typing = ui_wants_keys();
        ui_feed(&input);
        if (!moved) {
            settle(view, screen);
        }
        screen->exposed |= input.type == EVENT_EXPOSE;
        controls_obey(view, &input, is_key ? typing : ui_wants_pointer());
    }
}

static void follow_size(viewer *view, display *screen) {
    int size[2];
    window_size(view->frame, size);
    fw_render_params *params = &view->wanted.params;
    bool hidden = size[0] == 0 || size[1] == 0;
    if (hidden ? params->width != 0 : size[0] != params->width || size[1] != params->height) {
        viewer_redraw(view);
        params->width = hidden ? 0 : (view->size[0] = size[0]);
        params->height = hidden ? 0 : (view->size[1] = size[1]);
        screen->exposed = true;
    }
}

static void trace_frame(viewer *view, display *screen) {
    if (!screen->layout || strcmp(screen->layout, ui_layout()) != 0) {
        free(screen->layout);
        screen->layout = strdup(ui_layout());
        viewer_trace(view, "layout\n%send", ui_layout());
    }
    if (!view->unseen) {
        return;
    }
    const picture *shown = view->shown;
    const caption *about = &shown->about;
    viewer_trace(view, "picture %d %d samples %d time %g", shown->width, shown->height,
                 about->samples, about->time);
    if (about->finished && about->serial == view->wanted.serial) {
        fw_gpu_objects own = fw_gpu_count_objects(view->gpu);
        viewer_trace(view, "finished programs %zu textures %zu buffers %zu others %zu",
                     about->objects.programs + own.programs, about->objects.textures + own.textures,
                     about->objects.buffers + own.buffers, about->objects.others + own.others);
    }
}

static bool draw(viewer *view, display *screen, fw_error *error) {
    const picture *shown = view->shown;
    if ((view->unseen &&
         !fw_screen_set_picture(view->screen, shown->pixels, shown->width, shown->height, error)) ||
        !fw_screen_show(view->screen, view->size[0], view->size[1], error)) {
        return false;
    }
    ui_draw();
    window_swap(view->frame);
    fw_stats_add_count(view->work->stats, "frames", view->unseen);
    if (view->tracing) {
        trace_frame(view, screen);
    }
    screen->drawn = screen->described;
    screen->exposed = view->unseen = false;
    return true;
}

/** The wall seconds at which the window is to be drawn, or infinity if it is as it should be. */
static double next_drawing(const viewer *view, const display *screen) {
    bool changed = screen->exposed || screen->described != screen->drawn;
    if (view->wanted.params.width == 0 || !(changed || view->unseen)) {
        return INFINITY;
    }
    bool slow = !view->unseen && fw_gpu_describe(view->gpu)->software;
    return screen->drawn_at + (slow ? SOFTWARE_PANEL_SECONDS : TICK_SECONDS);
}

static bool interact(viewer *view, display *screen, fw_error *error) {
    for (double wake = 0; !view->closed;) {
        window_wait(view->frame, wake - fw_seconds_now().wall);
        viewer_take_report(view);
        if (view->state.fatal) {
            *error = view->state.fault;
            return false;
        }
        follow_size(view, screen);
        take_events(view, screen);
        double now = fw_seconds_now().wall;
        bool flying = controls_fly(view, now);
        timeline_advance(view, now);
        settle(view, screen);
        leave_if_saved(view);
        viewer_send_wish(view);
        if (now >= next_drawing(view, screen)) {
            screen->drawn_at = now;
            if (!draw(view, screen, error)) {
                return false;
            }
        }
        bool ticking = flying || timeline_is_running(view) || ui_is_repeating();
        wake = fmin(fmin(next_drawing(view, screen), cards_next_change(view, now)),
                    ticking ? now + TICK_SECONDS : INFINITY);
    }
    return true;
}

static bool read_first_wish(viewer *view, fw_error *error) {
    const arguments *args = &view->work->args;
    wish *wanted = &view->wanted;
    if (!read_picture_options(args, &wanted->params, error) ||
        !job_check(view->work, NULL, NULL, error)) {
        return false;
    }
    if (args->operand && strcmp(args->operand, "-") != 0 && !fw_path_is_sequence(args->operand) &&
        access(args->operand, F_OK) != 0) {
        return job_open_input(view->work, error);
    }
    for (const char *const *setting = view->work->input_params.settings; *setting; setting++) {
        if (!settings_put(&wanted->settings, *setting)) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "the settings are past the window's limit of %d or of %d KiB; give fewer",
                         MAX_SETTINGS, MAX_SETTINGS_BYTES >> 10);
            return false;
        }
    }
    // As a setting, the mode has a widget.
    if (option_is_given(args, &mode_option)) {
        settings_put(&wanted->settings,
                     option_choice(args, &mode_option) ? "mode=path" : "mode=direct");
    }
    snprintf(wanted->path, sizeof wanted->path, "%s", args->operand ? args->operand : "");
    wanted->serial = wanted->opening = 1;
    wanted->time = view->work->frames.first_time;
    wanted->playing = !option_is_given(args, &time_option);
    const char *preset = option_value(args, &preset_option).text;
    snprintf(view->preset_path, sizeof view->preset_path, "%s", preset ? preset : "");
    view->preset_settings = wanted->settings;
    keep_suggest_preset_name(view);
    view->time.length = FIRST_TIMELINE_SECONDS;
    view->showing_examples = !args->operand;
    view->tracing = option_is_on(args, &trace_option);
    return true;
}

static bool open_viewer(viewer *view, fw_error *error) {
    view->work->input_params.guess_cell = view->work->input_params.toys = true;
    if (!read_first_wish(view, error)) {
        return false;
    }
    for (size_t i = 0; tools[i]; i++) {
        view->tool_states[i] = calloc(1, tools[i]->state_size + 1);
        if (!view->tool_states[i]) {
            return fail_for_memory(error);
        }
    }
    fw_render_params *params = &view->wanted.params;
    view->size[0] = params->width;
    view->size[1] = params->height;
    view->frame = window_create(params->width, params->height, error);
    view->gpu = view->frame ? fw_gpu_create(&(fw_gpu_params){.load = window_load}, error) : NULL;
    view->staff = view->gpu ? worker_create(view->work, &view->wanted, error) : NULL;
    view->screen = view->staff ? fw_screen_create(view->gpu, error) : NULL;
    if (!view->screen || !ui_start(error)) {
        return false;
    }
    viewer_show_title(view);
    return true;
}

/** Sliders that no preset holds are not worth a question, but the user may want them back. */
static void tell_settings(const viewer *view) {
    const settings *first = view->edits.count > 0 ? view->edits.steps[0] : &view->wanted.settings;
    if (view->work->notes.say && !*view->preset_path && view->wanted.settings.count > 0 &&
        !settings_equal(first, &view->wanted.settings)) {
        fprintf(stderr, "%s: the window closed with", view->wanted.path);
        keep_settings(view, stderr);
        fputc('\n', stderr);
    }
}

/** Returns whether the worker has ended. */
static bool close_viewer(viewer *view) {
    if (view->staff) {
        keep_screenshot_if_due(view, true);
        tell_settings(view);
        window_hide(view->frame);
        if (!worker_stop(view->staff)) {
            return false;
        }
        viewer_take_report(view);
        worker_destroy(view->staff);
    }
    for (size_t i = 0; tools[i]; i++) {
        if (view->tool_states[i] && tools[i]->release_state) {
            tools[i]->release_state(view->tool_states[i]);
        }
        free(view->tool_states[i]);
    }
    parameters_forget(view);
    examples_forget(view);
    catalogue_destroy(view->listed);
    free(view->shown);
    ui_stop();
    // The context goes with the window, so what was made in it has to go first.
    fw_screen_destroy(view->screen);
    fw_gpu_destroy(view->gpu);
    window_destroy(view->frame);
    return true;
}

static bool run_viewer(job *work, fw_error *error) {
    viewer view = {.work = work};
    display screen = {.exposed = true};
    bool done = open_viewer(&view, error) && interact(&view, &screen, error);
    free(screen.layout);
    if (!close_viewer(&view)) {
        // Nothing that the worker is using may be released under it, even by exit().
        const char *stats = option_value(&work->args, &stats_option).text;
        done = done && (!stats || fw_stats_write(work->stats, stats, error));
        fprintf(stderr, "%s%s", done ? "" : error->message, done ? "" : "\n");
        fflush(NULL);
        _Exit(done ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return done;
}

const command view_command = {
    .name = "view",
    .operand = "[INPUT]",
    .summary = "Show an input in a window, and follow its files; or, with none, the examples",
    .details = "Drag to orbit, right drag to pan, and scroll to zoom. F1 lists the other keys.\n"
               "An input that moves plays at once, unless --time is given.\n",
    .options = (const option *const[]){&size_option, &samples_option, &camera_option, &fov_option,
                                       &pass_option, &time_option, &fps_option, &max_steps_option,
                                       &tolerance_option, &mode_option, &orthographic_option,
                                       &aperture_option, &focus_option, &shutter_option,
                                       &trace_option, NULL},
    .run = run_viewer,
};
