/** Videos. Frames go to ffmpeg as raw RGBA. */
// NOLINTNEXTLINE(bugprone-reserved-identifier): for memfd_create().
#define _GNU_SOURCE
#include "fieldwork/frames.h"

#include "base/error.h"
#include "base/memory.h"
#include "data/image.h"
#include "io/ffmpeg.h"
#include "io/output.h"
#include "io/quantise.h"
#include "io/spool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /** A GIF's delays are in hundredths of a second, and viewers lengthen any under two. */
    MAX_GIF_FPS = 50,
    TRIAL_SIDE = 16,
    PIXEL_BYTES = 8,
};

/** Left to itself ffmpeg would use the matrix of Rec. 601, and tag nothing. */
#define YUV(format)                                                                                \
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp+"    \
    "bitexact,format=" format ",setparams=range=tv:color_primaries=bt709:color_trc=iec61966-2-1:"  \
    "colorspace=bt709 -color_range tv -color_primaries bt709 -color_trc iec61966-2-1 "             \
    "-colorspace bt709 "

typedef struct kind {
    const char *extension, *encoding;
    bool even, opaque;
    /** Its palette needs every frame before the first is encoded. They wait in a file, at 8 bits,
     *  which ffmpeg reads twice rather than hold them all in memory. */
    bool spooled;
} kind;

static const kind kinds[] = {
    // x264's bytes follow its number of threads.
    {".mp4",
     YUV("yuv420p") "-c:v libx264 -crf 16 -aq-mode 3 -threads 4 -movflags +faststart+write_colr "
                    "-f mp4",
     .even = true, .opaque = true},
    {".mov", .encoding = YUV("yuva444p10le") "-c:v prores_ks -profile:v 4444 -alpha_bits 16 "
                                             "-vendor apl0 -movflags +write_colr -f mov"},
    // An ordered dither stands still where the picture does.
    {".gif",
     "-filter_complex [0:v]palettegen[colours];[1:v][colours]paletteuse=dither=bayer:"
     "bayer_scale=4 -loop 0 -f gif",
     .spooled = true},
};

struct fw_video {
    const kind *kind;
    fw_video_params params;
    int width, height; /**< As encoded. */
    fw_output output;
    fw_ffmpeg encoder;
    int feed; /**< A socket, which unlike a pipe can break without a signal. Or -1. */
    FILE *spool;
    size_t frames;
    uint8_t *codes, *row;
    fw_arena arena;
};

static const kind *kind_of(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < FW_COUNT_OF(kinds); i++) {
        if (strcasecmp(dot, kinds[i].extension) == 0) {
            return &kinds[i];
        }
    }
    return NULL;
}

bool fw_path_is_video(const char *path) {
    return kind_of(path) != NULL;
}

bool fw_video_holds_alpha(const char *path) {
    return kind_of(path) && !kind_of(path)->opaque;
}

static bool check_params(const char *path, const fw_video_params *params, fw_error *error) {
    const kind *chosen = kind_of(path);
    if (!chosen) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: it names no video; use .mp4, .mov or .gif",
                       path);
    }
    if (!params) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: it has no size; give a width and a height",
                       path);
    }
    if (FW_MIN(params->width, params->height) < 1 ||
        FW_MAX(params->width, params->height) > FW_MAX_VIDEO_SIDE ||
        params->width * params->height > FW_MAX_VIDEO_PIXELS) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "%s: it is %d by %d, and a video's limit is %d a side and %d pixels; give a "
                       "smaller --size, or write frames such as frame_####.png",
                       path, params->width, params->height, FW_MAX_VIDEO_SIDE, FW_MAX_VIDEO_PIXELS);
    }
    double most = chosen->spooled ? MAX_GIF_FPS : 1000;
    return params->fps == 0 || (params->fps >= 0.01 && params->fps <= most) ||
           fw_fail(error, FW_ERROR_USAGE,
                   "%s: it cannot play %g frames a second; give an --fps from 0.01 to %g", path,
                   params->fps, most);
}

static bool start_encoder(fw_video *video, int input, fw_error *error) {
    bool spooled = video->kind->spooled;
    char rate[FW_NUMBER_TEXT_SIZE];
    fw_number_format(video->params.fps != 0 ? video->params.fps : FW_DEFAULT_FPS, rate);
    char source[160];
    snprintf(source, sizeof source,
             "-f rawvideo -pixel_format %s -video_size %dx%d -framerate %s -i %s",
             spooled ? "rgba" : "rgba64be", video->width, video->height, rate,
             spooled ? "/dev/fd/0" : "pipe:0");
    char arguments[1024];
    snprintf(arguments, sizeof arguments,
             "-nostdin -loglevel error -xerror -y %s %s -fflags +bitexact -flags:v +bitexact %s",
             source, spooled ? source : "", video->kind->encoding);
    return fw_ffmpeg_start(&video->encoder, arguments, input, fileno(video->output.file), error);
}

static bool fail_to_buffer(fw_error *error) {
    return fw_fail(error, FW_ERROR_SYSTEM, "cannot hold its frames (%s); %s", strerror(errno),
                   errno == ENOMEM ? "free some memory"
                                   : "free some space, or write to another disk");
}

static FILE *open_in_memory(void) {
    int descriptor = memfd_create("trial", MFD_CLOEXEC);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "r+b") : NULL;
    if (descriptor >= 0 && !file) {
        close(descriptor);
    }
    return file;
}

/** The output is open. */
static bool begin(fw_video *video, bool trial, fw_error *error) {
    video->width = video->params.width + (video->kind->even ? video->params.width % 2 : 0);
    video->height = video->params.height + (video->kind->even ? video->params.height % 2 : 0);
    video->codes = fw_arena_alloc(&video->arena, 2 * (size_t)video->width, PIXEL_BYTES, error);
    if (!video->codes) {
        return false;
    }
    video->row = video->codes + (size_t)video->width * PIXEL_BYTES;
    if (video->kind->spooled) {
        video->spool = trial ? open_in_memory() : fw_spool_open(&video->output);
        return video->spool || fail_to_buffer(error);
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return fail_to_buffer(error);
    }
    video->feed = ends[0];
    bool started = start_encoder(video, ends[1], error);
    close(ends[1]);
    return started;
}

/** A `trial` stays in memory, so that a full /tmp does not stop a video on another disk. */
static fw_video *create(const char *path, const fw_video_params *params, bool trial,
                        fw_error *error) {
    fw_video *video = fw_alloc(1, sizeof *video, error);
    if (!video) {
        return NULL;
    }
    *video = (fw_video){.kind = kind_of(path), .params = *params, .feed = -1};
    const char *own_path = fw_arena_copy_text(&video->arena, path, error);
    video->output = (fw_output){.path = own_path, .file = trial ? open_in_memory() : NULL};
    if (!own_path || !(trial || fw_output_open(&video->output, own_path, error))) {
        video->output = (fw_output){0};
    } else if ((video->output.file || fail_to_buffer(error)) && begin(video, trial, error)) {
        return video;
    } else {
        fw_error_prefix(error, "%s: ", path);
    }
    fw_video_destroy(video);
    return NULL;
}

fw_video *fw_video_create(const char *path, const fw_video_params *params, fw_error *error) {
    fw_video *video = check_params(path, params, error) ? create(path, params, false, error) : NULL;
    if (video && (video->width != params->width || video->height != params->height)) {
        fw_note(&params->notes,
                "%s: an MP4 needs even sides, so its edge is repeated to make it %dx%d", path,
                video->width, video->height);
    }
    return video;
}

bool fw_video_check(const char *path, const fw_video_params *params, fw_error *error) {
    if (!check_params(path, params, error)) {
        return false;
    }
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode)) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: a video needs a plain file; give another name",
                       path);
    }
    float black[TRIAL_SIDE * TRIAL_SIDE] = {0};
    const fw_video_params small = {.width = TRIAL_SIDE, .height = TRIAL_SIDE, .fps = params->fps};
    fw_video *video = create(path, &small, true, error);
    bool works = video &&
                 fw_video_add(video, &(fw_image){TRIAL_SIDE, TRIAL_SIDE, 1, black}, false, error) &&
                 fw_video_finish(video, error);
    fw_video_destroy(video);
    return works;
}

/** Spreads a row of 16-bit codes to RGBA. Returns its bytes. */
static size_t lay_out_row(const fw_video *video, size_t channels) {
    uint8_t *out = video->row;
    for (int x = 0; x < video->width; x++) {
        const uint8_t *pixel =
            video->codes + 2 * channels * (size_t)FW_MIN(x, video->params.width - 1);
        for (size_t part = 0; part < 4; part++) {
            const uint8_t *from = pixel + 2 * (part == 3 ? channels - 1 : channels < 3 ? 0 : part);
            int code = part == 3 && channels % 2 ? UINT16_MAX : from[0] << 8 | from[1];
            if (video->kind->spooled) {
                *out++ = (uint8_t)((code + 128) / 257);
            } else {
                *out++ = (uint8_t)(code >> 8);
                *out++ = (uint8_t)code;
            }
        }
    }
    return (size_t)(out - video->row);
}

static void end_feed(fw_video *video) {
    if (video->feed >= 0) {
        close(video->feed);
    }
    video->feed = -1;
}

static bool send_row(fw_video *video, size_t size, fw_error *error) {
    if (video->spool) {
        return fwrite(video->row, size, 1, video->spool) == 1 || fail_to_buffer(error);
    }
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(video->feed, video->row + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            end_feed(video);
            return fw_ffmpeg_wait(&video->encoder, error) &&
                   fw_fail(error, FW_ERROR_SYSTEM, "ffmpeg ended early; install it again");
        }
        done += (size_t)FW_MAX(sent, 0);
    }
    return true;
}

static bool check_open(const fw_video *video, fw_error *error) {
    return video->spool || video->feed >= 0 ||
           fw_fail(error, FW_ERROR_USAGE, "the video has ended or failed; create another");
}

bool fw_video_add(fw_video *video, const fw_image *frame, bool linear, fw_error *error) {
    const fw_video_params *params = &video->params;
    bool added =
        check_open(video, error) &&
        ((frame->width == params->width && frame->height == params->height &&
          frame->channels >= 1 && frame->channels <= 4) ||
         fw_fail(error, FW_ERROR_USAGE, "a frame is %d by %d; give each the video's size, %d by %d",
                 frame->width, frame->height, params->width, params->height));
    fw_quantiser quantiser = {.channels = frame->channels, .bits = 16, .linear = linear};
    fw_quantiser_prepare(&quantiser);
    for (int y = 0; added && y < video->height; y++) {
        const float *samples = fw_image_at(frame, 0, FW_MIN(y, frame->height - 1));
        fw_quantise_row(&quantiser, samples, frame->width, y, video->codes);
        added = send_row(video, lay_out_row(video, (size_t)frame->channels), error);
    }
    video->frames += added;
    if (!added) {
        fw_error_prefix(error, "%s: ", video->output.path);
    }
    return added;
}

static bool encode(fw_video *video, fw_error *error) {
    if (video->frames == 0) {
        return fw_fail(error, FW_ERROR_USAGE, "it has no frames; add one");
    }
    if (video->spool && !((fflush(video->spool) == 0 || fail_to_buffer(error)) &&
                          start_encoder(video, fileno(video->spool), error))) {
        return false;
    }
    end_feed(video);
    struct stat about;
    return fw_ffmpeg_wait(&video->encoder, error) &&
           ((fstat(fileno(video->output.file), &about) == 0 && about.st_size > 0) ||
            fw_fail(error, FW_ERROR_SYSTEM, "ffmpeg wrote nothing; install it again"));
}

/** Releases all but memory. */
static bool end(fw_video *video, bool encoded, fw_error *error) {
    fw_ffmpeg_stop(&video->encoder);
    end_feed(video);
    if (video->spool) {
        fclose(video->spool);
    }
    video->spool = NULL;
    bool written = fw_output_close(&video->output, encoded, error);
    video->output = (fw_output){.path = video->output.path};
    return written;
}

bool fw_video_finish(fw_video *video, fw_error *error) {
    bool encoded = check_open(video, error) && encode(video, error);
    if (!encoded) {
        fw_error_prefix(error, "%s: ", video->output.path);
    }
    return end(video, encoded, error);
}

void fw_video_destroy(fw_video *video) {
    if (video) {
        end(video, false, NULL);
        fw_arena_clear(&video->arena);
        free(video);
    }
}
