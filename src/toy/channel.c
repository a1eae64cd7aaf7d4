#include "toy/channel.h"

#include "base/error.h"
#include "base/path.h"
#include "fieldwork/io.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const char *const fw_filter_names[FW_FILTERS] = {"nearest", "linear", "mipmap"};
const char *const fw_sampler_types[FW_TEXTURE_3D + 1] = {"sampler2D", "samplerCube", "sampler3D"};

void fw_channel_feed(fw_toy_channel *channel, fw_feed feed, fw_texture_shape shape) {
    bool is_media = feed == FW_FEED_MEDIA;
    bool clamp = !is_media || shape == FW_TEXTURE_CUBE;
    fw_filter filter = is_media               ? FW_FILTER_MIPMAP
                       : feed == FW_FEED_PASS ? FW_FILTER_LINEAR
                                              : FW_FILTER_NEAREST;
    *channel = (fw_toy_channel){.uniform = channel->uniform,
                                .feed = feed,
                                .shape = shape,
                                .sampling = {filter, clamp, clamp},
                                .flip = is_media && shape == FW_TEXTURE_2D};
}

void fw_channel_feed_pass(fw_toy_channel *channel, fw_toy_pass pass) {
    fw_channel_feed(channel, FW_FEED_PASS, pass == FW_TOY_CUBE_A ? FW_TEXTURE_CUBE : FW_TEXTURE_2D);
    channel->pass = pass;
}

bool fw_name_ends_with(const char *name, size_t length, const char *word) {
    size_t left = strlen(word);
    while (left > 0 && length > 0) {
        unsigned char letter = (unsigned char)name[--length];
        if (isalnum(letter) && tolower(letter) != word[--left]) {
            return false;
        }
    }
    return left == 0;
}

fw_toy_pass fw_toy_pass_named(const char *name, size_t length) {
    static const char *const names[FW_TOY_PASSES][2] = {
        {"image", "image"},  {"buffera", "bufa"}, {"bufferb", "bufb"},
        {"bufferc", "bufc"}, {"bufferd", "bufd"}, {"cubea", "cubemapa"},
    };
    fw_toy_pass pass = 0;
    while (pass < FW_TOY_PASSES && !fw_name_ends_with(name, length, names[pass][0]) &&
           !fw_name_ends_with(name, length, names[pass][1])) {
        pass++;
    }
    return pass;
}

/** Cuts the next item from a list with commas, less its spaces and quotes. */
static char *next_item(char **list) {
    char *item = strsep(list, ",");
    if (!item) {
        return NULL;
    }
    item += strspn(item, " \t\"");
    size_t length = strlen(item);
    while (length > 0 && strchr(" \t\r\"", item[length - 1])) {
        item[--length] = '\0';
    }
    return item;
}

static bool is_volume_file(const char *name) {
    return strcasecmp(fw_path_extension(name), ".bin") == 0;
}

static bool take_source(fw_toy_channel *channel, char *source, fw_toy_pass self, fw_namer namer) {
    bool is_file = is_volume_file(source) || fw_format_check(source, FW_READS_IMAGE, NULL);
    fw_toy_pass pass = strcasecmp(source, "self") == 0 ? self
                       : strlen(source) <= strlen("cubemap a")
                           ? fw_toy_pass_named(source, strlen(source))
                           : FW_TOY_PASSES;
    for (char *letter = source; !is_file && *letter; letter++) {
        *letter = (char)(*letter == ' ' ? '_' : *letter);
    }
    const fw_stock *stock = fw_stock_find(source);
    if (is_file || stock) {
        fw_texture_shape shape = is_volume_file(source) ? FW_TEXTURE_3D : FW_TEXTURE_2D;
        fw_channel_feed(channel, FW_FEED_MEDIA, stock ? stock->shape : shape);
        channel->file = source;
        channel->namer = namer;
    } else if (pass < FW_TOY_PASSES && (pass != FW_TOY_IMAGE || self == FW_TOY_IMAGE)) {
        fw_channel_feed_pass(channel, pass);
    } else if (strcasecmp(source, "keyboard") == 0) {
        fw_channel_feed(channel, FW_FEED_KEYBOARD, FW_TEXTURE_2D);
    } else if (strcasecmp(source, "none") == 0) {
        fw_channel_feed(channel, FW_FEED_NOTHING, FW_TEXTURE_2D);
    } else {
        return false;
    }
    return true;
}

static bool take_option(fw_toy_channel *channel, const char *word) {
    for (fw_filter filter = 0; filter < FW_FILTERS; filter++) {
        if (strcasecmp(word, fw_filter_names[filter]) == 0) {
            channel->sampling.filter = filter;
            return true;
        }
    }
    if (strcasecmp(word, "clamp") == 0 || strcasecmp(word, "repeat") == 0) {
        channel->sampling.clamp_x = channel->sampling.clamp_y = strcasecmp(word, "clamp") == 0;
    } else if (strcasecmp(word, "flip") == 0 || strcasecmp(word, "noflip") == 0) {
        channel->flip = strcasecmp(word, "flip") == 0;
    } else if (strcasecmp(word, "srgb") == 0) {
        channel->srgb = true;
    } else if (strcasecmp(word, "cube") == 0 && channel->feed == FW_FEED_MEDIA) {
        channel->shape = FW_TEXTURE_CUBE;
        channel->flip = false;
    } else {
        return false;
    }
    return true;
}

bool fw_channel_parse(fw_toy_channel *channel, const char *text, fw_toy_pass self, fw_namer namer,
                      fw_arena *arena, fw_error *error) {
    size_t length = strcspn(text, "\n");
    char *list = fw_arena_alloc(arena, length + 1, 1, error);
    if (!list) {
        return false;
    }
    memcpy(list, text, length);
    char *source = next_item(&list);
    if (!take_source(channel, source, self, namer)) {
        return namer != FW_NAMED_BY_USER ||
               fw_fail(error, FW_ERROR_USAGE,
                       "%s is \"%.200s\"; give a picture's file, buffer_a to buffer_d, cube_a, "
                       "self, keyboard, none, or one of the site's, such as rgba_noise_medium",
                       channel->uniform, source);
    }
    for (const char *word = NULL; (word = next_item(&list));) {
        if (!take_option(channel, word) && namer == FW_NAMED_BY_USER) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "%s has the option \"%.80s\"; use nearest, linear, mipmap, clamp, "
                           "repeat, flip, noflip, srgb or cube",
                           channel->uniform, word);
        }
    }
    return true;
}
