/** Files of pictures that are too many or too large to hold: bands, videos and numbered files. */
#ifndef FIELDWORK_FRAMES_H
#define FIELDWORK_FRAMES_H

#include "fieldwork/io.h"

/** An image that is made a band of rows at a time, from the top. */
typedef struct fw_image_bands {
    int width, height, channels;
    /** Gives one row or more, from `y` down. They are borrowed until the next call. */
    const fw_image *(*next)(void *user, int y, fw_error *error);
    void *user;
    fw_image_write_params encoding;
    /** An 8-bit PNG rounds colours up or down in a fixed pattern, which keeps their mean. Alpha,
     *  and a colour that 8 bits can hold, stay exact. */
    bool dither;
    bool premultiplied; /**< A TIFF says that its colours are multiplied by its alpha. */
    /** For an EXR, which may then have any number of channels. Default: Y or RGB, then A. */
    const char *const *channel_names;
} fw_image_bands;

/** As fw_image_write(), in the memory of one band. */
FW_API bool fw_image_write_bands(const fw_image_bands *bands, const char *path, fw_error *error);

#define FW_MAX_VIDEO_SIDE 8192
#define FW_MAX_VIDEO_PIXELS (8192 * 4320)

/** MP4 is H.264, MOV is ProRes 4444, and GIF has one palette. `ffmpeg`, from the PATH, encodes
 *  them. It runs with no shell, and never sees the file's name. */
typedef struct fw_video fw_video;

typedef struct fw_video_params {
    int width, height; /**< An MP4 repeats its last row or column to make an odd side even. */
    double fps;        /**< From 0.01 to 1000, or to 50 for a GIF. Default 24. */
    fw_notes notes;
} fw_video_params;

/** Whether `path` ends in .mp4, .mov or .gif. */
FW_API bool fw_path_is_video(const char *path);

/** All but an MP4 do. A GIF's is only on or off. */
FW_API bool fw_video_holds_alpha(const char *path);

/** Fails if the video is past a limit, or if ffmpeg cannot encode a trial frame of its kind. */
FW_API bool fw_video_check(const char *path, const fw_video_params *params, fw_error *error);

FW_API fw_video *fw_video_create(const char *path, const fw_video_params *params, fw_error *error);

/** Adds a frame of grey or RGB from 0 to 1, with or without straight alpha. It is sRGB already,
 *  unless it is `linear`. */
FW_API bool fw_video_add(fw_video *video, const fw_image *frame, bool linear, fw_error *error);

/** Waits for the encoder, and gives the file its name. */
FW_API bool fw_video_finish(fw_video *video, fw_error *error);

/** Of a video that is not finished, nothing is left. */
FW_API void fw_video_destroy(fw_video *video);

/** Whether `path` stands for numbered files: its last part has two or more # in a row, and no file
 *  has that very name. */
FW_API bool fw_path_is_sequence(const char *path);

/** A copy of `path` with the number of `frame`, padded with zeros, for each run of two or more # in
 *  its last part. The caller frees it. Fails if there is a run, and no frame has that number. */
FW_API char *fw_path_for_frame(const char *path, double frame, fw_error *error);

/** The files that a name such as `fluid_####.csv` stood for when they were listed. */
typedef struct fw_sequence {
    char *pattern;
    int *frames; /**< In order. */
    size_t count;
} fw_sequence;

/** Fails if there are none. The caller destroys the result. */
FW_API fw_sequence *fw_sequence_list(const char *pattern, fw_error *error);
FW_API void fw_sequence_destroy(fw_sequence *sequence);

/** Whether it has `count` frames from `first` on. If not, the error names those that it lacks. */
FW_API bool fw_sequence_check(const fw_sequence *sequence, double first, size_t count,
                              fw_error *error);

/** Its last frame that is no later than `frame`, or else its first. */
FW_API int fw_sequence_held(const fw_sequence *sequence, double frame);

/** Frames a second, wherever none is given. */
#define FW_DEFAULT_FPS 24

#endif
