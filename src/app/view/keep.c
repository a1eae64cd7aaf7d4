/** Keeping what the window shows: as a picture, as a command, or as a preset. */
#include "app/interrupt.h"
#include "app/paths.h"
#include "app/render_toy.h"
#include "app/shared_options.h"
#include "app/view/ui.h"
#include "app/view/viewer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define PLAIN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"

void keep_name(const viewer *view, const char *ending, char path[PATH_MAX]) {
    const char *name = file_name(view->wanted.path);
    const char *dot = strrchr(name, '.');
    size_t length = dot && dot > name ? (size_t)(dot - name) : strcspn(name, "/");
    snprintf(path, PATH_MAX, "%s%.*s%s", *name == '-' ? "./" : "",
             (int)(length < 200 ? length : 200), name, ending);
}

static void name_free_picture(const viewer *view, char path[PATH_MAX]) {
    struct stat about;
    for (int number = 1; number == 1 || lstat(path, &about) == 0; number++) {
        char ending[32];
        snprintf(ending, sizeof ending, "_%03d.png", number);
        keep_name(view, ending, path);
    }
}

void keep_screenshot_if_due(viewer *view, bool last_chance) {
    const picture *shown = view->shown;
    if (!view->wants_screenshot || !shown) {
        return;
    }
    bool finished = shown->about.finished && shown->about.serial == view->wanted.serial;
    if (!finished && !last_chance && view->state.fault.status == FW_OK) {
        return;
    }
    view->wants_screenshot = false;
    char path[PATH_MAX];
    name_free_picture(view, path);
    fw_error error;
    hold_interrupts(path);
    bool written = picture_write(shown, path, &error);
    release_interrupts();
    if (written) {
        viewer_say(view, "Saved %s%s", path, finished ? "" : ", before it was finished");
    } else {
        viewer_say(view, "%s", error.message);
    }
}

void keep_screenshot(viewer *view) {
    if (view->shown) {
        view->wants_screenshot = true;
        viewer_say(view, "Finishing the picture for a screenshot…");
        keep_screenshot_if_due(view, false);
    }
}

void keep_word(FILE *line, const char *word) {
    if (*word && !word[strspn(word, PLAIN_LETTERS)]) {
        fprintf(line, " %s", word);
        return;
    }
    fputs(" '", line);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\\''", line);
        } else {
            fputc(*word, line);
        }
    }
    fputc('\'', line);
}

static void put_number(FILE *line, const char *before, double number) {
    char text[FW_NUMBER_TEXT_SIZE];
    fw_number_format(number, text);
    fprintf(line, "%s%s", before, text);
}

static void put_camera(FILE *line, const viewer *view) {
    const fw_camera *camera = &view->wanted.params.camera;
    for (int i = 0; i < 6; i++) {
        put_number(line, i == 0 ? "--camera " : ",",
                   i < 3 ? camera->eye[i] : camera->target[i - 3]);
    }
    put_number(line, " --fov ", camera->fov_degrees);
    if (camera->orthographic || (view->listed && view->listed->orthographic)) {
        fputs(camera->orthographic ? " --orthographic" : " --orthographic=false", line);
    }
}

static void put_time(FILE *line, const viewer *view) {
    if (view->listed && view->listed->moves) {
        bool behind = view->wanted.playing && view->shown;
        put_number(line, " --time ", behind ? view->shown->about.time : view->wanted.time);
    }
}

void keep_camera(const viewer *view) {
    if (view->has_camera) {
        put_camera(stdout, view);
        put_time(stdout, view);
        putchar('\n');
        fflush(stdout);
    }
}

void keep_input(const viewer *view, FILE *line) {
    char *input = is_standard_stream(view->wanted.path) ? NULL : real_path(view->wanted.path);
    // A link's own name may tell the format, and its own folder holds what a script reads.
    struct stat about;
    bool linked = lstat(view->wanted.path, &about) == 0 && S_ISLNK(about.st_mode);
    keep_word(line, input && !linked ? input : view->wanted.path);
    free(input);
}

void keep_option(FILE *line, const given_option *given) {
    char word[PATH_MAX];
    int length = snprintf(word, sizeof word, "%s=", given->which->param.name);
    fw_value_format(&given->value, word + length, sizeof word - (size_t)length);
    keep_word(line, word);
}

/** The options of the command line that shape the picture, and that the window cannot change. */
static void put_fixed_options(FILE *line, const viewer *view) {
    const option *const of_lens[] = {&aperture_option, &focus_option, &shutter_option, NULL};
    const option *const others[] = {
        &size_option, &camera_option,       &fov_option,   &pass_option,  &samples_option,
        &time_option, &stats_option,        &quiet_option, &trace_option, &preset_option,
        &mode_option, &orthographic_option, NULL};
    for (const given_option *given = view->work->args.given; given->which; given++) {
        bool outdated = view->wanted.opening > 1 && options_include(of_lens, given->which);
        if (!options_include(others, given->which) && !outdated) {
            keep_option(line, given);
        }
    }
}

void keep_settings(const viewer *view, FILE *line) {
    setting_list list = settings_list(&view->wanted.settings);
    for (const char *const *setting = list.items; *setting; setting++) {
        if (!view->listed || !settings_find(&view->listed->skipped, *setting)) {
            fputs(" -D", line);
            keep_word(line, *setting);
        }
    }
}

static void put_toy_options(FILE *line, const viewer *view) {
    const fw_toy_view *shown = &view->wanted.toy_view;
    if (shown->pass != FW_TOY_IMAGE) {
        fprintf(line, " --buffer %s", buffer_option.param.choices[shown->pass]);
    }
    fputs(shown->warn ? " --warn" : "", line);
    for (int i = 0; i < 4 && (view->mouse[2] != 0 || view->mouse[3] != 0); i++) {
        put_number(line, i == 0 ? " --mouse " : ",", view->mouse[i]);
    }
}

static void put_command(FILE *line, const viewer *view) {
    const fw_render_params *params = &view->wanted.params;
    char output[PATH_MAX];
    name_free_picture(view, output);
    fputs("fieldwork render", line);
    keep_input(view, line);
    fputs(" -o", line);
    keep_word(line, output);
    fprintf(line, " --size %dx%d", view->size[0], view->size[1]);
    if (view->listed->is_toy) {
        put_toy_options(line, view);
    } else {
        if (view->has_camera) {
            fputc(' ', line);
            put_camera(line, view);
        }
        if (params->pass != FW_PASS_BEAUTY) {
            fprintf(line, " --pass %s", pass_option.param.choices[params->pass]);
        }
        if (params->samples) {
            fprintf(line, " --samples %d", params->samples);
        }
    }
    put_time(line, view);
    put_fixed_options(line, view);
    keep_settings(view, line);
}

void keep_copy(viewer *view, const char *command_name, const char *text) {
    window_set_clipboard(text);
    puts(text);
    fflush(stdout);
    viewer_say(view, "Copied the %s command", command_name);
}

void keep_command(viewer *view) {
    char *text = NULL;
    size_t length = 0;
    FILE *line = view->listed ? open_memstream(&text, &length) : NULL;
    if (line) {
        put_command(line, view);
        if (fclose(line) == 0) {
            keep_copy(view, "render", text);
        }
    }
    free(text);
}

void keep_suggest_preset_name(viewer *view) {
    if (*view->preset_path) {
        memcpy(view->preset_name, view->preset_path, PATH_MAX);
    } else {
        keep_name(view, ".preset.json", view->preset_name);
    }
}

static void adopt_preset(viewer *view, const char *path) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    memcpy(view->preset_path, copy, PATH_MAX);
    keep_suggest_preset_name(view);
    view->preset_settings = view->wanted.settings;
}

void keep_write_preset(viewer *view, int answer, const char *path) {
    if (answer < 0) {
        return;
    }
    settings usable = view->wanted.settings;
    setting_list skipped = view->listed ? settings_list(&view->listed->skipped) : (setting_list){0};
    for (const char *const *setting = skipped.items; *setting; setting++) {
        settings_remove(&usable, *setting);
    }
    setting_list list = settings_list(&usable);
    fw_error error;
    hold_interrupts(path);
    bool written = fw_preset_write(list.items, path, &error);
    release_interrupts();
    if (written) {
        adopt_preset(view, path);
        viewer_say(view, "Saved the preset %s", view->preset_path);
    } else {
        view->leaving = false;
        viewer_say(view, "%s", error.message);
    }
}

void keep_save_preset(viewer *view) {
    if (!*view->preset_name) {
        keep_suggest_preset_name(view);
    }
    if (view->listed) {
        viewer_confirm_write(view, view->preset_name, keep_write_preset);
    }
}

void keep_load_preset(viewer *view, const char *path) {
    fw_error error;
    char **read = fw_preset_read(path, &error);
    settings loaded = {0};
    bool fits = read != NULL;
    for (char **setting = read; fits && *setting; setting++) {
        fits = settings_put(&loaded, *setting);
    }
    if (fits) {
        viewer_redraw(view);
        view->wanted.settings = loaded;
        adopt_preset(view, path);
        viewer_say(view, "Loaded the preset %s", view->preset_path);
    } else if (read) {
        viewer_say(view, "%s: it is past the window's limit of %d settings or %d KiB; shorten it",
                   path, MAX_SETTINGS, MAX_SETTINGS_BYTES >> 10);
    } else {
        viewer_say(view, "%s", error.message);
    }
    free(read);
}

void keep_rows(viewer *view) {
    if (ui_button(
            &(ui_button_look){"Screenshot", "Save the finished picture here (F12)", .across = 2})) {
        keep_screenshot(view);
    }
    ui_beside();
    if (ui_button(&(ui_button_look){
            "Copy command", "The render command that gives this picture (Ctrl+C)", .across = 2})) {
        keep_command(view);
    }
    ui_text_box(
        &(ui_row){"preset", .help = "A file of parameters, which every command takes as --preset."},
        view->preset_name, PATH_MAX, true);
    if (ui_button(&(ui_button_look){"Save preset", "Ctrl+S", .across = 2})) {
        keep_save_preset(view);
    }
    ui_beside();
    if (ui_button(&(ui_button_look){"Load preset", "Or drop one on the window", .across = 2})) {
        keep_load_preset(view, view->preset_name);
    }
}
