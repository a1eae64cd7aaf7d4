/** What one of a pass's samplers reads. */
#ifndef FW_TOY_CHANNEL_H
#define FW_TOY_CHANNEL_H

#include "fieldwork/toy.h"
#include "toy/media.h"

typedef enum fw_feed {
    FW_FEED_UNSAID, /**< Nothing has said yet. */
    FW_FEED_NOTHING,
    FW_FEED_MEDIA,
    FW_FEED_PASS,
    FW_FEED_KEYBOARD,
} fw_feed;

/** Who named a file, which decides where it may lie. */
typedef enum fw_namer {
    FW_NAMED_BY_JSON,    /**< In the media folder. */
    FW_NAMED_BY_COMMENT, /**< There, or in the shader's own folder. */
    FW_NAMED_BY_USER,    /**< Anywhere. */
} fw_namer;

typedef struct fw_toy_channel {
    const char *uniform; /**< Such as "iChannel0". NULL if the pass has no such channel. */
    fw_feed feed;
    fw_texture_shape shape;
    fw_toy_pass pass;
    fw_sampling sampling;
    bool flip, srgb;
    /** The shader reads it and nothing says what it is, so only compiling can tell its shape. */
    bool guessed;
    bool plays; /**< It is video or sound, or may be, so its iChannelTime runs. */

    const char *file;
    fw_namer namer;
    const fw_stock *stock; /**< What stands in if the file is not found. Default: by its name. */
    const fw_media *media;
    const char *origin; /**< Of the media, in words. */
    const char *description;
} fw_toy_channel;

/** As a user names each filter, and as GLSL names the sampler of each shape. */
extern const char *const fw_filter_names[FW_FILTERS];
extern const char *const fw_sampler_types[FW_TEXTURE_3D + 1];

/** Sets the feed, and the sampling that the site starts it with. */
void fw_channel_feed(fw_toy_channel *channel, fw_feed feed, fw_texture_shape shape);
void fw_channel_feed_pass(fw_toy_channel *channel, fw_toy_pass pass);

/** The pass that `name` ends with, in any case and punctuation: "Buf A", "my_buffer_a". Otherwise
 *  FW_TOY_PASSES. */
fw_toy_pass fw_toy_pass_named(const char *name, size_t length);

/** Whether the letters and digits of `name` end with `word`, in any case. */
bool fw_name_ends_with(const char *name, size_t length, const char *word);

/** Reads "SOURCE, OPTION, ...", up to the end of its line, for a channel of the pass `self`. If a
 *  comment names no source it is prose, and changes nothing. */
bool fw_channel_parse(fw_toy_channel *channel, const char *text, fw_toy_pass self, fw_namer namer,
                      fw_arena *arena, fw_error *error);

#endif
