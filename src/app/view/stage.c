#include "app/view/stage.h"

#include "app/framing.h"
#include "app/shortage.h"
#include "app/view/orbit.h"
#include "app/view/tool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/** A little under a thirtieth of a second, so that the frames that run over still make the rate. */
#define FRAME_SECONDS (1.0 / 36)
/** A change is often followed by another, so refinement waits to see. */
#define REST_SECONDS 0.08
/** Scales are the picture's side over the window's. */
#define COARSEST_SCALE (1.0 / 12)
#define FIRST_SCALE (1.0 / 4)

static void hear_print(void *user, const char *line) {
    (void)user;
    fprintf(stderr, "%s\n", line);
}

static fw_gpu *lend_gpu(void *user, fw_error *error) {
    (void)error;
    return ((stage *)user)->gpu;
}

bool stage_start(stage *set, void (*files_changed)(void *staff)) {
    fw_error *error = &set->state.fault;
    set->moving_scale = FIRST_SCALE;
    set->notes = (fw_notes){stage_hear_note, set};
    const fw_gpu_params asked = job_gpu_params(set->work);
    set->gpu = fw_gpu_create(&asked, error);
    set->cache = set->gpu ? fw_cache_create(error) : NULL;
    set->files = set->cache ? watch_create(files_changed, set->staff, error) : NULL;
    fw_input_params *params = &set->input_params;
    *params = set->work->input_params;
    params->settings = NULL;
    params->tables = FW_TABLES_IF_PLACED;
    params->notes = set->notes;
    params->prints.say = params->prints.say ? hear_print : NULL;
    params->gpu = (fw_gpu_source){lend_gpu, set};
    params->stats = NULL;
    params->progress = stage_progress(set, false);
    bool started = set->files != NULL;
    for (size_t i = 0; started && tools[i]; i++) {
        set->kept[i] = calloc(1, tools[i]->kept_size + 1);
        if (!set->kept[i]) {
            fail_for_memory(error);
            started = false;
        }
    }
    set->state.fatal = !started;
    worker_publish(set->staff, NULL, NULL);
    return started;
}

void stage_clear(stage *set) {
    watch_destroy(set->files);
    for (size_t i = 0; tools[i]; i++) {
        if (set->kept[i] && tools[i]->release_kept) {
            tools[i]->release_kept(set->kept[i]);
        }
        free(set->kept[i]);
    }
    fw_image_destroy(set->fine.means);
    fw_toy_player_destroy(set->toy.player);
    fw_renderer_destroy(set->renderer);
    fw_renderer_destroy(set->picker);
    fw_gauge_destroy(set->gauge);
    fw_field_destroy(set->field);
    fw_input_destroy(set->input);
    fw_cache_destroy(set->cache);
    fw_gpu_destroy(set->gpu);
}

void *stage_kept(stage *set, const void *which_tool) {
    return set->kept[tool_index(which_tool)];
}

void stage_list(stage *set) {
    load_look(set, NULL);
    catalogue *listed = catalogue_create(set->input, &set->look, NULL);
    if (listed) {
        listed->opening = set->opening;
        listed->readings = set->readings;
        listed->skipped = set->skipped;
        listed->is_sphere_file = fw_format_check(set->wanted.path, FW_READS_TABLE, NULL) &&
                                 listed->has_field && fw_input_table(set->input, NULL);
        set->params_listed = listed->count;
    }
    worker_publish(set->staff, NULL, listed);
}

void stage_refresh(stage *set) {
    set->stale = true;
}

static bool needs_picture(const stage *set) {
    return set->stale || set->painted != set->wanted.serial;
}

job stage_job(const stage *set, fw_input *input, unsigned opening) {
    static given_option none;
    job local = {.args = set->work->args, .input = input};
    local.args.given = opening > 1 ? &none : local.args.given;
    return local;
}

static fw_camera choose_camera(const stage *set) {
    const fw_camera *steered = &set->wanted.params.camera;
    fw_camera camera = set->framing;
    const job local = stage_job(set, set->input, set->opening);
    take_scene_camera(&local, &camera);
    if (set->wanted.steered) {
        memcpy(camera.eye, steered->eye, sizeof camera.eye);
        memcpy(camera.target, steered->target, sizeof camera.target);
        camera.fov_degrees = steered->fov_degrees;
        camera.orthographic = steered->orthographic;
        camera.height = 0;
    }
    return camera;
}

static bool choose_field(stage *set, fw_error *error) {
    fw_field *own = fw_input_field(set->input);
    fw_field *shown = own ? fw_field_retain(own) : NULL;
    for (size_t i = 0; tools[i]; i++) {
        const tool_work work = {set, set->wanted.tools[i], set->kept[i]};
        if (tools[i]->change_field && !tools[i]->change_field(&work, &shown, error)) {
            fw_field_destroy(shown);
            return false;
        }
    }
    if (shown != set->field) {
        fw_renderer_destroy(set->picker);
        set->picker = NULL;
        fw_gauge_destroy(set->gauge);
        set->gauge = NULL;
        set->field_version++;
    }
    fw_field_destroy(set->field);
    set->field = shown;
    set->field_is_own = shown == own;
    return true;
}

static bool set_scene(stage *set, fw_error *error) {
    bool timed = fw_input_set_time(set->input, set->wanted.time, error);
    set->input_version += fw_input_moves(set->input) && set->input_time != set->wanted.time;
    set->input_time = set->wanted.time;
    // A table may have had no rows to frame at first.
    if (fw_input_field(set->input) && camera_distance(&set->framing) == 0) {
        fw_camera_fit(&set->framing, fw_input_field(set->input), 1);
    }
    watch_input(set);
    fw_value value;
    // A function of time may declare a parameter at any moment.
    if (fw_input_param(set->input, set->params_listed, &value)) {
        stage_list(set);
    }
    set->camera = choose_camera(set);
    return timed && load_look(set, error) && choose_field(set, error);
}

/** The picture in hand stays as it is, until something changes. */
static void give_up(stage *set, const fw_error *error) {
    set->painted = set->wanted.serial;
    set->stale = false;
    set->fine.finished = true;
    if (!set->unreadable || was_overtaken(error)) {
        stage_fail(set, error);
    }
}

void stage_update(stage *set, bool files_changed) {
    set->fine.began = needs_picture(set) ? fw_seconds_now().wall : set->fine.began;
    load_input(set, files_changed);
    fw_error error;
    if (set->input && needs_picture(set) && !set_scene(set, &error)) {
        give_up(set, &error);
    }
}

static bool show_moment(void *user, double seconds, fw_moment *moment, fw_error *error) {
    stage *set = user;
    if (!fw_input_set_time(set->input, set->wanted.time + seconds, error) ||
        !load_look(set, error)) {
        return false;
    }
    *moment = (fw_moment){fw_input_field(set->input), &set->look, choose_camera(set)};
    return true;
}

fw_render_params stage_params(stage *set, double scale) {
    fw_render_params params = set->wanted.params;
    params.width = (int)ceil(params.width * scale);
    params.height = (int)ceil(params.height * scale);
    params.camera = set->camera;
    // A field that a tool has made has no other moments.
    params.motion = set->field_is_own && fw_input_moves(set->input) ? (fw_motion){show_moment, set}
                                                                    : (fw_motion){0};
    params.look = &set->look;
    params.notes = set->notes;
    params.for_display = true;
    return params;
}

picture *stage_paint_tools(stage *set, const fw_render_params *params, picture *drawn,
                           fw_error *error) {
    for (size_t i = 0; drawn && tools[i]; i++) {
        const tool_work work = {set, set->wanted.tools[i], set->kept[i]};
        if (tools[i]->paint && !tools[i]->paint(&work, params, drawn, error)) {
            free(drawn);
            return NULL;
        }
    }
    return drawn;
}

void stage_pace(stage *set, double drawing_seconds, double other_seconds) {
    // When a script takes the frame's whole time, a coarser picture would gain nothing.
    double allowed = fmax(FRAME_SECONDS - other_seconds, 0.5 * fmin(other_seconds, 0.1));
    // The cost goes with the scale's square. One slow frame, such as one that compiles a shader,
    // moves the scale only so far.
    double change = fmin(fmax(pow(allowed / drawing_seconds, 0.35), 0.65), 1.2);
    set->moving_scale = fmin(fmax(set->moving_scale * change, COARSEST_SCALE), 1);
    set->about.seconds = drawing_seconds + other_seconds;
}

void stage_show(stage *set, picture *drawn) {
    const fw_render_params *window = &set->wanted.params;
    caption *about = &set->about;
    about->serial = set->state.answered = set->wanted.serial;
    about->opening = set->opening;
    about->camera = set->camera;
    about->detail = set->field ? fw_field_feature_size(set->field) : 0;
    about->sharp = drawn->width == window->width && drawn->height == window->height;
    about->finished = set->fine.finished;
    if (about->finished && option_is_on(&set->work->args, &trace_option)) {
        about->objects = fw_gpu_count_objects(set->gpu);
    }
    drawn->about = *about;
    if (!set->unreadable) {
        set->state.fault.status = FW_OK;
    }
    worker_publish(set->staff, drawn, NULL);
}

double stage_paint(stage *set) {
    if (!set->input || set->wanted.params.width == 0) {
        return INFINITY;
    }
    refinement *fine = &set->fine;
    bool changed = needs_picture(set);
    double due = fine->published + (fine->means ? 0 : REST_SECONDS);
    if (!changed && (fine->finished || fw_seconds_now().wall < due)) {
        return fine->finished ? INFINITY : due;
    }
    fw_error error;
    if (set->stale && !set_scene(set, &error)) {
        give_up(set, &error);
        return INFINITY;
    }
    set->painted = set->wanted.serial;
    set->stale = false;
    set->about.time = set->wanted.time;
    bool drawn = set->toy.player ? draw_toy(set, changed ? set->moving_scale : 1, &error)
                 : changed       ? draw_field(set, &error)
                                 : refine_field(set, &error);
    if (!drawn) {
        give_up(set, &error);
    }
    return 0;
}
