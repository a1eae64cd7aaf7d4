/** Reading the input again, when its files or its settings change. The input that is showing stays
 *  until another has opened and compiled. */
#include "app/view/stage.h"

#include "app/framing.h"
#include "app/shared_options.h"

#include <malloc.h>
#include <string.h>
#include <sys/stat.h>

/** The first camera of an input that moves shows all that it does in this time. */
#define FRAMED_SECONDS 4
/** Programs that the context keeps. Each edit of a shader, or of a tree's shape, makes more. */
#define KEPT_PROGRAMS 48

static void hear_path(void *user, const char *path) {
    stage *set = user;
    watch_add(set->files, path);
    char companion[PATH_MAX];
    for (int i = 0; fw_companion_path(path, i, companion, sizeof companion); i++) {
        watch_add(set->files, companion);
    }
}

void watch_input(stage *set) {
    for (; fw_input_path_read(set->input, set->paths_watched); set->paths_watched++) {
        hear_path(set, fw_input_path_read(set->input, set->paths_watched));
    }
}

static fw_input *open_with(stage *set, const settings *given, fw_error *error) {
    setting_list list = settings_list(given);
    fw_input_params params = set->input_params;
    params.settings = list.items;
    params.time = set->wanted.time;
    params.cache = set->cache;
    params.holds_frames = params.blank_frames = true;
    params.reads = (fw_notes){hear_path, set};
    return fw_input_open(set->wanted.path, &params, error);
}

static const fw_param *param_of(const fw_input *input, const char *setting) {
    size_t length = strcspn(setting, "=");
    const fw_param *param = NULL;
    fw_value value;
    for (size_t i = 0; (param = fw_input_param(input, i, &value)); i++) {
        if (strlen(param->name) == length && memcmp(param->name, setting, length) == 0) {
            break;
        }
    }
    return param;
}

static bool has_place_for(const fw_input *input, const char *setting) {
    const fw_param *param = param_of(input, setting);
    const char *sign = strchr(setting, '=');
    fw_value value;
    return param && sign && fw_param_parse(param, sign + 1, &value, NULL);
}

/** Opens it with each setting in turn, and skips those that it no longer has a place for: their
 *  parameter has been edited out, or its range has shrunk. One setting may bring in another's
 *  parameter, and they are in the order that they were made. */
static fw_input *open_with_what_fits(stage *set, settings *usable, fw_error *error) {
    usable->count = usable->length = set->skipped.count = set->skipped.length = 0;
    fw_input *input = open_with(set, usable, error);
    setting_list list = settings_list(&set->wanted.settings);
    for (const char *const *setting = list.items; input && *setting; setting++) {
        settings_put(usable, *setting);
        fw_input *next = open_with(set, usable, error);
        if (next || has_place_for(input, *setting)) {
            fw_input_destroy(input);
            input = next;
        } else {
            settings_remove(usable, *setting);
            settings_put(&set->skipped, *setting);
        }
    }
    return input;
}

/** `usable` receives the settings that the result has. */
static fw_input *open_input(stage *set, settings *usable, fw_error *error) {
    *usable = set->wanted.settings;
    setting_list skipped = settings_list(&set->skipped);
    for (const char *const *setting = skipped.items; *setting; setting++) {
        const char *value = settings_find(usable, *setting);
        if (value && strcmp(value, settings_find(&set->skipped, *setting)) == 0) {
            settings_remove(usable, *setting);
        }
    }
    fw_input *input = open_with(set, usable, error);
    // A slip on the command line is an error, as it is for any command.
    bool again = !input && error->status == FW_ERROR_USAGE && usable->count > 0 && set->input;
    for (const char *const *setting = skipped.items; input && *setting; setting++) {
        again |= has_place_for(input, *setting);
    }
    if (again) {
        fw_input_destroy(input);
        return open_with_what_fits(set, usable, error);
    }
    return input;
}

/** GLSL within a field shows its faults only when it is drawn. */
static bool try_field(stage *set, const fw_input *input, const fw_camera *camera, fw_error *error) {
    fw_field *field = fw_input_field(input);
    if (!field || !set->input) {
        return true;
    }
    fw_render_params params = set->wanted.params;
    params.width = params.height = params.samples = 1;
    params.camera = *camera;
    params.camera.aperture = params.camera.shutter = 0;
    params.look = fw_input_look(input);
    set->renderer = set->renderer ? set->renderer : fw_renderer_create(set->gpu, field, error);
    if (!set->renderer) {
        return false;
    }
    fw_renderer_set_field(set->renderer, field);
    fw_image *image = fw_renderer_render(set->renderer, &params, error);
    fw_image_destroy(image);
    return image != NULL;
}

static bool frame(stage *set, fw_input *input, fw_camera *camera, fw_error *error) {
    fw_render_params params = set->wanted.params;
    params.width = params.width ? params.width : 16;
    params.height = params.height ? params.height : 9;
    job local = stage_job(set, input, set->wanted.opening);
    double time = set->wanted.time;
    double last_time = time + (set->wanted.playing ? FRAMED_SECONDS : 0);
    // A script that fails later on is still to be shown now.
    bool framed = !fw_input_field(input) || take_scene_camera(&local, &params.camera) ||
                  frame_moving_input(&local, time, last_time, false, &params, error) ||
                  frame_moving_input(&local, time, time, false, &params, error);
    *camera = params.camera;
    return framed;
}

static bool is_applied(const stage *set, const char *setting) {
    const char *applied = settings_find(&set->applied, setting);
    const char *sign = strchr(setting, '=');
    return applied && sign && strcmp(applied, sign + 1) == 0;
}

static bool goes_straight_into_look(const stage *set, const char *setting) {
    const fw_param *param = param_of(set->input, setting);
    return param && param_is_of_look(param) && param->type != FW_TYPE_PATH &&
           has_place_for(set->input, setting);
}

/** Light and exposure leave the field as it is, so no script has to run for them. */
static bool changes_only_look(const stage *set) {
    setting_list before = settings_list(&set->applied);
    setting_list after = settings_list(&set->wanted.settings);
    bool only = true;
    for (const char *const *setting = before.items; *setting; setting++) {
        only &= settings_find(&set->wanted.settings, *setting) != NULL;
    }
    for (const char *const *setting = after.items; only && *setting; setting++) {
        only = is_applied(set, *setting) || goes_straight_into_look(set, *setting) ||
               (settings_find(&set->skipped, *setting) && !has_place_for(set->input, *setting));
    }
    return only;
}

bool load_look(stage *set, fw_error *error) {
    set->look = *fw_input_look(set->input);
    // In this order, as the input applies them, since one setting can imply another.
    for (const fw_param *param = fw_look_params(); param->name; param++) {
        const char *text = settings_find(&set->wanted.settings, param->name);
        const fw_param *own = text ? param_of(set->input, param->name) : NULL;
        fw_value value;
        if (own && param_is_of_look(own) && param->type != FW_TYPE_PATH &&
            fw_param_parse(param, text, &value, NULL) &&
            !fw_look_set(&set->look, param->name, value, error)) {
            return false;
        }
    }
    return true;
}

/** A shader's uniforms change in place, so that its buffers live on. */
static bool set_uniforms(stage *set) {
    fw_toy *toy = fw_input_toy(set->input);
    const settings *wanted = &set->wanted.settings;
    setting_list before = settings_list(&set->applied);
    for (const char *const *setting = before.items; *setting; setting++) {
        if (settings_find(wanted, *setting)) {
            continue;
        }
        const fw_param *param = param_of(set->input, *setting);
        char text[512];
        int length = param ? snprintf(text, sizeof text, "%.200s=", param->name) : 0;
        if (param) {
            fw_value_format(&param->fallback, text + length, sizeof text - (size_t)length);
        }
        if (!param || !fw_toy_set(toy, text, NULL)) {
            return false;
        }
    }
    setting_list after = settings_list(wanted);
    for (const char *const *setting = after.items; *setting; setting++) {
        if (!is_applied(set, *setting) && !fw_toy_set(toy, *setting, NULL)) {
            return false;
        }
    }
    set->applied = *wanted;
    set->toy.outdated = true;
    return true;
}

static bool replace_input(stage *set, bool from_files, fw_error *error) {
    settings usable;
    fw_input *input = open_input(set, &usable, error);
    bool other = set->opening != set->wanted.opening;
    bool unframed = other || !fw_input_field(set->input);
    fw_camera camera = set->camera;
    fw_toy_player *player = NULL;
    if (!input || (unframed && !frame(set, input, &camera, error)) ||
        (from_files && !try_field(set, input, &camera, error)) ||
        (fw_input_toy(input) && !(player = create_player(set, input, error)))) {
        fw_input_destroy(input);
        return false;
    }
    replace_player(set, player, other);
    fw_input_destroy(set->input);
    set->input = input;
    set->input_version++;
    set->framing = unframed ? camera : set->framing;
    set->opening = set->wanted.opening;
    set->applied = usable;
    set->readings += from_files;
    set->paths_watched = 0;
    watch_input(set);
    return true;
}

/** Whether a fault in the file is one that its author will want to mend while the window waits. */
static bool is_worth_waiting_for(const char *path, const fw_error *error) {
    struct stat about;
    unsigned data = FW_READS_TABLE | FW_READS_HEIGHTMAP | FW_READS_MESH | FW_READS_VOLUME;
    return error->status != FW_ERROR_USAGE && stat(path, &about) == 0 &&
           !fw_format_check(path, data, NULL);
}

void load_input(stage *set, bool files_changed) {
    const wish *wanted = &set->wanted;
    bool first = set->tried.reading == 0 && set->tried.opening == 0;
    bool asked = set->tried.opening != wanted->opening || set->tried.reading != wanted->reading;
    bool from_files = files_changed || asked || set->unreadable;
    if (!*wanted->path ||
        (!files_changed && !asked && settings_equal(&set->tried.settings, &wanted->settings))) {
        return;
    }
    set->tried.opening = wanted->opening;
    set->tried.reading = wanted->reading;
    set->tried.settings = wanted->settings;
    if (asked) {
        fw_cache_clear(set->cache);
    }
    if (from_files) {
        set->skipped.count = set->skipped.length = 0;
        set->state.notes[0] = '\0';
        set->state.reading = true;
        worker_publish(set->staff, NULL, NULL);
        watch_begin_reading(set->files);
        hear_path(set, wanted->path);
    }
    fw_error error;
    bool loaded = (!from_files && (set->toy.player ? set_uniforms(set) : changes_only_look(set))) ||
                  replace_input(set, from_files, &error);
    fw_gpu_trim_programs(set->gpu, KEPT_PROGRAMS);
    if (from_files) {
        // The driver's compiler leaves holes all through the heap, which glibc would keep.
        malloc_trim(0);
    }
    set->state.reading = false;
    if (loaded && set->unreadable) {
        set->state.fault.status = FW_OK;
    }
    set->unreadable = !loaded;
    if (!loaded) {
        bool named = first && set->work->args.operand;
        set->state.fatal = named && !is_worth_waiting_for(wanted->path, &error);
        stage_fail(set, &error);
        return;
    }
    if (from_files) {
        watch_forget_unread(set->files);
        set->fine.began = fw_seconds_now().wall;
    }
    set->stale = true;
    stage_list(set);
}
