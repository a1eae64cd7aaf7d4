/** A reel has at most one frame in the hands of its thread. While it has, the caller's thread
 *  touches neither that frame nor the video. */
#include "fieldwork/film.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/film_parts.h"
#include "render/renderer.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_WHOLE_FLOATS = 32 << 20,
    BAND_FLOATS = 8 << 20,
};

struct fw_reel {
    fw_reel_params params;
    fw_video_params video_params;
    bool is_video;
    fw_video *video; /**< From its first frame on. */
    /** Of the frames, and of the rows of a single image. Either may be NULL. */
    fw_ledger *ledger, *row_ledger;
    fw_arena arena;

    pthread_t thread;
    bool writing;
    fw_print print; /**< With no images, the frame is in its file already. */
    char *path;     /**< The frame's own file. NULL for a video that keeps none. */
    fw_receipt receipt;
    fw_error failure;
    double write_seconds;
};

static bool check_image(const fw_reel_params *params, fw_error *error) {
    if (fw_format_check(params->path, FW_WRITES_IMAGE, error)) {
        return true;
    }
    if (error) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, " .mp4 .mov .gif");
    }
    return false;
}

static bool check_params(const fw_reel_params *params, fw_error *error) {
    if (!params || !params->path) {
        return fw_fail(error, FW_ERROR_USAGE, "a reel has no path; name its file");
    }
    if (FW_MIN(params->width, params->height) < 1 ||
        FW_MAX(params->width, params->height) > FW_MAX_RENDER_SIDE) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: it is %d by %d; give sides from 1 up to %d",
                       params->path, params->width, params->height, FW_MAX_RENDER_SIDE);
    }
    bool known = params->pass_count <= FW_PASS_COUNT;
    for (size_t i = 0; known && i < params->pass_count; i++) {
        known = (unsigned)params->passes[i] < FW_PASS_COUNT;
    }
    if (!known) {
        return fw_fail(error, FW_ERROR_USAGE, "a pass is unknown; give each fw_pass at most once");
    }
    const char *dot = strrchr(params->path, '.');
    if (params->pass_count > 1 && !(dot && strcasecmp(dot, ".exr") == 0)) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "%s: only an EXR holds several passes; name a .exr file, or give one --pass",
                       params->path);
    }
    return fw_path_is_video(params->path) || check_image(params, error);
}

static bool is_shard(const fw_reel *reel) {
    return (reel->ledger && reel->ledger->params.shards) ||
           (reel->row_ledger && reel->row_ledger->params.shards);
}

bool fw_reel_split_frames(fw_reel *reel, fw_ledger *ledger, double first, size_t count,
                          fw_error *error) {
    bool keeps = !reel->is_video || ledger->params.shards || ledger->params.resume;
    reel->ledger = keeps ? ledger : NULL;
    return !keeps ||
           (reel->is_video ? fw_video_plan(ledger, &reel->video_params, first, count, error)
                           : fw_ledger_plan_frames(ledger, first, count, error));
}

bool fw_reel_split_rows(fw_reel *reel, fw_ledger *ledger, fw_error *error) {
    if (reel->is_video) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: a video has no bands; split its frames",
                       reel->params.path);
    }
    reel->row_ledger = ledger;
    reel->ledger = ledger->params.shards ? NULL : reel->ledger;
    return true;
}

static void release_ledger(void *ledger) {
    fw_ledger_destroy(ledger);
}

/** For a caller that gives none. */
static bool open_own_ledger(fw_reel *reel, fw_error *error) {
    const fw_reel_params *params = &reel->params;
    if (!params->resume && !fw_path_is_sequence(params->path)) {
        return true;
    }
    char options[128];
    int length = snprintf(options, sizeof options, "%d %d %d %d", params->width, params->height,
                          params->png_bits, params->undithered);
    for (size_t i = 0; i < params->pass_count; i++) {
        length += snprintf(options + length, sizeof options - (size_t)length, " %d",
                           (int)params->passes[i]);
    }
    const fw_ledger_params job = {params->path, .resume = params->resume, .options = options};
    fw_ledger *own =
        fw_arena_own(&reel->arena, fw_ledger_create(&job, error), release_ledger, error);
    return own && fw_reel_split_frames(reel, own, 0, 0, error);
}

fw_reel *fw_reel_create(const fw_reel_params *params, fw_error *error) {
    fw_reel *reel = check_params(params, error) ? fw_alloc(1, sizeof *reel, error) : NULL;
    if (!reel) {
        return NULL;
    }
    reel->params = *params;
    reel->video_params =
        (fw_video_params){params->width, params->height, params->fps, params->notes};
    reel->is_video = fw_path_is_video(params->path);
    if (!(reel->params.path = fw_arena_copy_text(&reel->arena, params->path, error)) ||
        !open_own_ledger(reel, error) ||
        (reel->is_video && !fw_video_check(params->path, &reel->video_params, error))) {
        fw_reel_destroy(reel);
        return NULL;
    }
    return reel;
}

static int rows_in_band(const fw_reel *reel, int width, int height, int channels) {
    size_t row = (size_t)FW_MAX(width, 1) * (size_t)FW_MAX(channels, 1);
    return reel->is_video                             ? height
           : reel->params.band_rows > 0               ? reel->params.band_rows
           : (size_t)height <= MAX_WHOLE_FLOATS / row ? height
                                                      : (int)(BAND_FLOATS / row);
}

static bool file_receipt(fw_reel *reel, fw_error *error) {
    return !reel->ledger || fw_receipt_file(&reel->receipt, reel->ledger, false, error);
}

static bool write_frame(fw_reel *reel, fw_error *error) {
    fw_print *print = &reel->print;
    const fw_image *first = print->images[0];
    if (!first) {
        return fw_video_add_kept(reel->video, reel->path, error);
    }
    int rows = rows_in_band(reel, first->width, first->height, fw_print_channels(print));
    if (reel->path &&
        !(fw_print_write(print, rows, reel->path, error) && file_receipt(reel, error))) {
        return false;
    }
    if (!reel->video) {
        return true;
    }
    const fw_image *image = print->developed ? print->developed : fw_print_develop(print, error);
    return image && fw_video_add(reel->video, image, fw_print_is_colour(print), error);
}

static void *run_writer(void *user) {
    fw_reel *reel = user;
    double began = fw_seconds_now().wall;
    fw_error failure;
    if (!write_frame(reel, &failure)) {
        reel->failure = failure;
    }
    fw_print_clear(&reel->print);
    reel->write_seconds = fw_seconds_now().wall - began;
    return NULL;
}

/** Waits for the frame in hand. The stage "write" is only the time that the caller lost. */
static bool settle(fw_reel *reel, fw_error *error) {
    if (reel->writing) {
        fw_seconds began = fw_seconds_now();
        pthread_join(reel->thread, NULL);
        reel->writing = false;
        fw_stats_add_stage(reel->params.stats, "write", began);
        fw_stats_add_count(reel->params.stats, "writer_milliseconds", 1000 * reel->write_seconds);
    }
    if (reel->failure.status != FW_OK && error) {
        *error = reel->failure;
    }
    return reel->failure.status == FW_OK;
}

/** The caller frees it. */
static char *name_frame(const fw_reel *reel, double frame, fw_error *error) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/" FW_VIDEO_PARTS,
             reel->is_video ? reel->ledger->params.folder : "");
    return fw_path_for_frame(reel->is_video ? pattern : reel->params.path, frame, error);
}

/** Settles the last frame, and makes all ready for this one. */
static bool begin_frame(fw_reel *reel, double frame, fw_error *error) {
    const fw_reel_params *params = &reel->params;
    if (!settle(reel, error)) {
        return false;
    }
    free(reel->path);
    reel->path = NULL;
    fw_receipt_clear(&reel->receipt);
    if ((!reel->is_video || reel->ledger) && !(reel->path = name_frame(reel, frame, error))) {
        return false;
    }
    if (reel->ledger) {
        if (!fw_ledger_make_folder(reel->ledger, error)) {
            return false;
        }
        fw_ledger_begin(reel->ledger, reel->path, NULL);
        reel->receipt = fw_ledger_take(reel->ledger);
    }
    if (params->begins.say) {
        params->begins.say(params->begins.user, reel->is_video ? params->path : reel->path);
    }
    return !reel->is_video || reel->video || is_shard(reel) ||
           (reel->video = fw_video_create(params->path, &reel->video_params, error));
}

/** Takes the print's images, also on failure. */
static bool hand_over(fw_reel *reel, double frame, fw_print *print, fw_error *error) {
    if (!begin_frame(reel, frame, error)) {
        fw_print_clear(print);
        return false;
    }
    reel->print = *print;
    reel->writing = pthread_create(&reel->thread, NULL, run_writer, reel) == 0;
    if (!reel->writing) {
        run_writer(reel);
        return settle(reel, error);
    }
    return true;
}

static fw_print blank_print(const fw_reel *reel) {
    return (fw_print){.count = 1,
                      .floats = fw_format_holds_floats(reel->params.path),
                      .dither = !reel->params.undithered,
                      // A video's frames are kept just as it takes them.
                      .png_bits = reel->is_video ? 16 : reel->params.png_bits};
}

bool fw_reel_owns(const fw_reel *reel, double frame) {
    const fw_ledger *ledger = reel->ledger;
    return !ledger || !ledger->params.shards ||
           (frame >= ledger->plan.first &&
            fw_ledger_owns(ledger, (size_t)(frame - ledger->plan.first)));
}

bool fw_reel_has(const fw_reel *reel, double frame) {
    char *path = reel->ledger ? name_frame(reel, frame, NULL) : NULL;
    bool has = path && fw_ledger_begin(reel->ledger, path, NULL);
    free(path);
    return has;
}

bool fw_reel_keep(fw_reel *reel, double frame, fw_error *error) {
    if (!fw_reel_has(reel, frame)) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: frame %.0f is not there to keep; render it",
                       reel->params.path, frame);
    }
    fw_stats_add_count(reel->params.stats, "frames_kept", 1);
    return !reel->is_video || is_shard(reel) || hand_over(reel, frame, &(fw_print){0}, error);
}

bool fw_reel_add(fw_reel *reel, double frame, fw_image *image, fw_error *error) {
    if (reel->row_ledger) {
        fw_image_destroy(image);
        return fw_fail(error, FW_ERROR_USAGE, "%s: its rows are split; use fw_reel_paint()",
                       reel->params.path);
    }
    fw_print print = blank_print(reel);
    print.raw = image->channels;
    print.images[0] = image;
    fw_stats_add_count(reel->params.stats, "frames", 1);
    return hand_over(reel, frame, &print, error);
}

/** Makes a frame of any size from its bands. */
static bool expose(fw_reel *reel, double frame, fw_print *print, const fw_band_source *source,
                   fw_error *error) {
    fw_stats_add_count(reel->params.stats, "frames", 1);
    int rows = rows_in_band(reel, source->width, source->height, fw_print_channels(print));
    if (rows >= source->height && !reel->row_ledger) {
        return fw_print_fill(print, source, (fw_band){.rows = rows}, (const double[]){0, 1},
                             error) &&
               hand_over(reel, frame, print, error);
    }
    bool written =
        begin_frame(reel, frame, error) &&
        (reel->row_ledger ? fw_picture_make_parts(reel->row_ledger, print, source, rows, error)
                          : fw_print_stream(print, source, rows, reel->path, error));
    fw_print_clear(print);
    if (written && reel->row_ledger && !is_shard(reel)) {
        written = fw_picture_join(reel->row_ledger, reel->path, &source->progress, error);
        if (written) {
            fw_ledger_finish(reel->row_ledger);
        }
    }
    return written && file_receipt(reel, error);
}

static bool paint_band(const void *user, const fw_band *band, fw_print *print, fw_error *error) {
    const fw_painter *painter = user;
    const fw_image *drawn = print->images[0] =
        painter->draw(painter->user, band->y, band->rows, error);
    return drawn &&
           ((drawn->height == band->rows && drawn->channels == painter->channels) ||
            fw_fail(error, FW_ERROR_USAGE,
                    "the band at row %d does not fit; draw what is asked for", band->y)) &&
           fw_progress_report(&band->progress, 1, error);
}

bool fw_reel_paint(fw_reel *reel, double frame, const fw_painter *painter, fw_error *error) {
    if (painter->channels < 1 || painter->channels > 4) {
        return fw_fail(error, FW_ERROR_USAGE, "an image cannot have %d channels; give 1 to 4",
                       painter->channels);
    }
    fw_print print = blank_print(reel);
    print.raw = painter->channels;
    const fw_band_source source = {reel->params.width, reel->params.height, paint_band, painter,
                                   painter->progress};
    bool exposed = expose(reel, frame, &print, &source, error);
    if (!exposed) {
        fw_print_clear(&print);
    }
    return exposed;
}

typedef struct shot {
    fw_renderer *renderer;
    const fw_render_params *params;
} shot;

static bool render_band(const void *user, const fw_band *band, fw_print *print, fw_error *error) {
    const shot *scene = user;
    fw_render_params params = *scene->params;
    params.region = (fw_region){0, band->y, params.width, band->rows};
    params.progress = band->progress;
    if (band->trial) {
        params.notes = (fw_notes){0};
        params.stats = NULL;
    }
    return fw_print_render(print, scene->renderer, &params, error);
}

bool fw_reel_render(fw_reel *reel, double frame, fw_renderer *renderer,
                    const fw_render_params *params, fw_error *error) {
    fw_render_params how = params ? *params : (fw_render_params){0};
    how.width = reel->params.width;
    how.height = reel->params.height;
    how.alpha &= !reel->is_video || fw_video_holds_alpha(reel->params.path);
    fw_print print = blank_print(reel);
    print.alpha = how.alpha;
    how.for_display = !print.floats;
    print.look = how.look ? *how.look : fw_look_default(fw_renderer_field(renderer));
    print.passes[0] = how.pass;
    if (reel->params.pass_count > 0) {
        print.count = reel->params.pass_count;
        memcpy(print.passes, reel->params.passes, sizeof print.passes);
    }
    const fw_band_source source = {how.width, how.height, render_band, &(shot){renderer, &how},
                                   how.progress};
    return expose(reel, frame, &print, &source, error);
}

static bool finish_video(fw_reel *reel, fw_error *error) {
    if (!reel->video) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: it has no frames; add one", reel->params.path);
    }
    fw_seconds began = fw_seconds_now();
    bool finished = fw_video_finish(reel->video, error);
    fw_stats_add_stage(reel->params.stats, "write", began);
    return finished;
}

bool fw_reel_finish(fw_reel *reel, fw_error *error) {
    bool finished =
        settle(reel, error) && (!reel->is_video || is_shard(reel) || finish_video(reel, error));
    if (finished && reel->ledger) {
        fw_ledger_finish(reel->ledger);
    }
    return finished;
}

void fw_reel_destroy(fw_reel *reel) {
    if (reel) {
        settle(reel, NULL);
        fw_video_destroy(reel->video);
        free(reel->path);
        fw_receipt_clear(&reel->receipt);
        fw_arena_clear(&reel->arena);
        free(reel);
    }
}
