#include "app/render_toy.h"

#include "app/shared_options.h"
#include "app/split.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    /** Over eleven hours, at 24 a second. */
    MAX_EARLIER_FRAMES = 1000000
};

const option buffer_option = {
    .param = {"--buffer",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "image"},
              .choices = (const char *const[]){"image", "a", "b", "c", "d", "cube", NULL},
              .help = "Which pass of a whole-picture shader to write"},
};
const option mouse_option = {
    {"--mouse", FW_TYPE_PATH,
     .help = "A shader's pointer, held down at these pixels from the lower left; and where it was "
             "clicked, which is negative if it is let go"},
    .shape = "X,Y[,CX,CY]",
};
const option keys_option = {
    {"--keys", FW_TYPE_PATH, .help = "Keys that a shader sees held, such as W,space,left,13"},
    .shape = "LIST",
};
const option warn_option = {
    .param = {"--warn", FW_TYPE_BOOLEAN,
              .help = "In a shader's PNG, paint NaN magenta and infinity cyan"},
};

static const option *const toy_options[] = {&buffer_option, &mouse_option, &keys_option,
                                            &warn_option, NULL};

bool check_no_toy_options(const job *work, fw_error *error) {
    for (const given_option *given = work->args.given; given->which; given++) {
        if (options_include(toy_options, given->which)) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "%s is for a shader that draws a whole picture, and %s is a field; leave "
                         "it out",
                         given->which->param.name, work->args.operand);
            return false;
        }
    }
    return true;
}

static bool check_options(const footage *out, fw_error *error) {
    const option *const heeded[] = {&footage_option, &size_option,     &time_option,
                                    &frames_option,  &fps_option,      &passes_option,
                                    &alpha_option,   &png_bits_option, &resume_option,
                                    &shard_option,   &parts_option,    NULL};
    const job *work = out->work;
    const char *path = work->args.operand;
    for (const given_option *given = work->args.given; given->which; given++) {
        const option *which = given->which;
        if (!options_include(heeded, which) && !options_include(toy_options, which) &&
            !options_include(common_options, which) && work->notes.say) {
            char line[PATH_MAX];
            snprintf(line, sizeof line, "%s: it draws its own picture, so %s does nothing", path,
                     which->param.name);
            work->notes.say(work->notes.user, line);
        }
    }
    const fw_toy *toy = fw_input_toy(work->input);
    if (out->params.pass_count > 1 || out->params.passes[0] != FW_PASS_BEAUTY) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: it draws its own picture, and has no --pass; use --buffer, or --field",
                     path);
    } else if (!fw_toy_has_pass(toy, (fw_toy_pass)option_choice(&work->args, &buffer_option))) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: it has no buffer %s; `fieldwork info` lists its passes", path,
                     option_value(&work->args, &buffer_option).text);
    } else if (fw_toy_has_feedback(toy) && work->split.shards) {
        fw_error_set(
            error, FW_ERROR_USAGE,
            "%s: it has feedback, so each frame needs all of the one before, and it cannot "
            "take --shard; run it whole, with --resume",
            path);
    } else if (fw_toy_has_feedback(toy) && work->frames.first > MAX_EARLIER_FRAMES) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: its feedback needs all %.0f earlier frames, and the limit is %d; give an "
                     "earlier time, or a lower --fps",
                     path, work->frames.first, MAX_EARLIER_FRAMES);
    } else {
        return true;
    }
    return false;
}

static bool hold_mouse(const char *text, fw_toy_player *player, fw_error *error) {
    double at[4];
    if (parse_numbers(text, ",", at, 2)) {
        fw_toy_player_mouse(player, at[0], at[1], true);
        return true;
    }
    if (parse_numbers(text, ",", at, 4)) {
        fw_toy_player_mouse(player, fabs(at[2]), fabs(at[3]), true);
        fw_toy_player_mouse(player, at[0], at[1], true);
        fw_toy_player_mouse(player, at[0], at[1], at[2] >= 0);
        return true;
    }
    fw_error_set(error, FW_ERROR_USAGE, "--mouse is \"%.80s\"; give X,Y in pixels, or X,Y,CX,CY",
                 text);
    return false;
}

/** Negative if there is no such key. */
static int key_code(const char *name, size_t length) {
    static const char *const names[] = {
        [9] = "tab",   [13] = "enter", [16] = "shift", [32] = "space",
        [37] = "left", [38] = "up",    [39] = "right", [40] = "down"};
    if (length == 1 && isalnum((unsigned char)*name)) {
        return toupper((unsigned char)*name);
    }
    for (int code = 0; code < (int)(sizeof names / sizeof *names); code++) {
        if (names[code] && strlen(names[code]) == length &&
            !strncasecmp(names[code], name, length)) {
            return code;
        }
    }
    double code = 0;
    return fw_number_parse(name, length, &code) && code >= 0 && code < 256 && code == floor(code)
               ? (int)code
               : -1;
}

static bool hold_keys(const char *text, fw_toy_player *player, fw_error *error) {
    do {
        size_t length = strcspn(text, ",");
        int code = key_code(text, length);
        if (code < 0) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "--keys has \"%.*s\"; give a letter, a digit, space, enter, tab, shift, "
                         "left, up, right, down or a browser's code below 256",
                         (int)length, text);
            return false;
        }
        fw_toy_player_key(player, code, true);
        text += length;
    } while (*text++);
    return true;
}

static fw_toy_moment moment_at(const job *work, double time, bool unseen) {
    return (fw_toy_moment){
        .time = time, .delta = 1 / work->frames.fps, .rate = work->frames.fps, .unseen = unseen};
}

static bool step(const job *work, fw_toy_player *player, double time, bool unseen,
                 fw_error *error) {
    const fw_toy_moment moment = moment_at(work, time, unseen);
    return fw_toy_player_step(player, &moment, error);
}

static bool reach_first_frame(job *work, fw_toy_player *player, fw_progress *shown,
                              fw_error *error) {
    int first = (int)fmin(fmax(work->frames.first, 0), INT_MAX);
    if (fw_toy_has_feedback(fw_input_toy(work->input))) {
        progress_show(&work->activity, "Stepping");
        for (int frame = 0; frame < first; frame++) {
            if (!step(work, player, frame / work->frames.fps, true, error) ||
                !fw_progress_report(&work->progress, (frame + 1.0) / first, error)) {
                return false;
            }
        }
    }
    fw_toy_player_set_frame(player, first);
    // The reel tells the progress of bands.
    *shown = work->split.pieces ? (fw_progress){0} : work->progress;
    return true;
}

/** The site shows no alpha, and most shaders leave it to chance. */
static void drop_alpha(fw_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        memmove(image->pixels + 3 * i, image->pixels + 4 * i, 3 * sizeof(float));
    }
    image->channels = 3;
}

static fw_toy_pass chosen_pass(const job *work) {
    return (fw_toy_pass)option_choice(&work->args, &buffer_option);
}

static bool writes_floats(const job *work) {
    return fw_format_holds_floats(option_value(&work->args, &footage_option).text);
}

static bool paints_warnings(const job *work) {
    return option_is_on(&work->args, &warn_option) && !writes_floats(work);
}

static bool keeps_alpha(const job *work) {
    return !paints_warnings(work) && (option_is_on(&work->args, &alpha_option) ||
                                      (chosen_pass(work) != FW_TOY_IMAGE && writes_floats(work)));
}

/** Turns what a pass drew, which may be NULL, into what the file holds. */
static fw_image *develop(const job *work, fw_image *image, fw_error *error) {
    if (image && paints_warnings(work)) {
        fw_image *display = fw_toy_for_display(
            image, &(fw_toy_view){.pass = chosen_pass(work), .warn = true}, error);
        fw_image_destroy(image);
        return display;
    }
    if (image && !keeps_alpha(work)) {
        drop_alpha(image);
    }
    return image;
}

typedef struct easel {
    const job *work;
    fw_toy_player *player;
} easel;

static fw_image *draw_band(void *user, int y, int rows, fw_error *error) {
    const easel *at = user;
    const fw_toy_moment moment = moment_at(at->work, at->work->frames.first_time, false);
    return develop(
        at->work,
        fw_toy_player_draw_rows(at->player, &moment, chosen_pass(at->work), y, rows, error), error);
}

static bool write_frame(footage *out, fw_toy_player *player, size_t index, fw_error *error) {
    job *work = out->work;
    double frame = footage_frame(out, index);
    double time = time_of_frame(&work->frames, index);
    if (!fw_reel_owns(out->reel, frame)) {
        return step(work, player, time, true, error);
    }
    if (!footage_begin_frame(out, index, error) || !job_seek(work, index, error)) {
        return false;
    }
    progress_show(&work->activity, "Rendering");
    if (fw_reel_has(out->reel, frame)) {
        return step(work, player, time, true, error) && fw_reel_keep(out->reel, frame, error);
    }
    if (work->split.pieces) {
        const fw_painter painter = {keeps_alpha(work) ? 4 : 3, draw_band, &(easel){work, player},
                                    work->progress};
        return fw_reel_paint(out->reel, frame, &painter, error);
    }
    fw_image *image =
        step(work, player, time, false, error)
            ? develop(work, fw_toy_player_read(player, chosen_pass(work), error), error)
            : NULL;
    return image && fw_reel_add(out->reel, frame, image, error);
}

static bool pass_on_progress(void *user, double fraction, fw_error *error) {
    return fw_progress_report(user, fraction, error);
}

/** A video is given 16 bits, and a warning needs to see what is not a number. */
static bool takes_bytes(const footage *out) {
    const arguments *args = &out->work->args;
    const char *path = option_value(args, &footage_option).text;
    return out->params.png_bits == 8 && !fw_format_holds_floats(path) && !fw_path_is_video(path) &&
           !option_is_on(args, &warn_option);
}

bool render_toy(footage *out, fw_error *error) {
    job *work = out->work;
    bool banded =
        !fw_toy_has_feedback(fw_input_toy(work->input)) && chosen_pass(work) != FW_TOY_CUBE_A;
    if (!check_options(out, error) || !footage_split(out, NULL, banded, error)) {
        return false;
    }
    // Until the earlier frames are done, the line of progress is theirs.
    fw_progress shown = {0};
    const fw_toy_player_params params = {.width = out->params.width,
                                         .height = out->params.height,
                                         .stats = work->stats,
                                         .notes = work->notes,
                                         .progress = {pass_on_progress, &shown},
                                         .bytes = takes_bytes(out)};
    const char *mouse = option_value(&work->args, &mouse_option).text;
    const char *keys = option_value(&work->args, &keys_option).text;
    progress_show(&work->activity, "Compiling");
    fw_toy_player *player =
        fw_toy_player_create(work->gpu, fw_input_toy(work->input), &params, error);
    bool done = player && (!mouse || hold_mouse(mouse, player, error)) &&
                (!keys || hold_keys(keys, player, error)) &&
                reach_first_frame(work, player, &shown, error);
    for (size_t i = 0; done && i < work->frames.count; i++) {
        done = write_frame(out, player, i, error);
    }
    fw_toy_player_destroy(player);
    return done;
}
