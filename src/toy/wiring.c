/** What each channel reads, where no JSON says: from -D, a comment, or the sampler's name. */
#include "toy/toy.h"

#include "base/error.h"
#include "io/source.h"

#include <stdio.h>
#include <string.h>

const char *const fw_site_channels[FW_SHADERTOY_CHANNELS] = {"iChannel0", "iChannel1", "iChannel2",
                                                             "iChannel3"};

static fw_toy_channel *channel_called(fw_toy_stage *stage, const char *name, size_t length) {
    for (fw_toy_channel *channel = stage->channels; channel < stage->channels + FW_TOY_CHANNELS;
         channel++) {
        if (channel->uniform && strlen(channel->uniform) == length &&
            strncmp(channel->uniform, name, length) == 0) {
            return channel;
        }
    }
    return NULL;
}

static bool uses_site_channel(const fw_user_shader *shader, int index) {
    char record[16];
    snprintf(record, sizeof record, "iCh%d", index);
    return fw_user_shader_mentions(shader, fw_site_channels[index]) ||
           fw_user_shader_mentions(shader, record);
}

static void keep_site_channels(fw_toy_stage *stage) {
    bool asks_sizes = fw_user_shader_mentions(stage->shader, "iChannelResolution") ||
                      fw_user_shader_mentions(stage->shader, "iChannelTime");
    for (int i = 0; i < FW_SHADERTOY_CHANNELS; i++) {
        fw_toy_channel *channel = &stage->channels[i];
        if (uses_site_channel(stage->shader, i) || asks_sizes) {
            channel->uniform = fw_site_channels[i];
        } else {
            *channel = (fw_toy_channel){0};
        }
    }
}

static bool add_samplers(fw_toy *toy, fw_toy_pass pass, fw_error *error) {
    fw_toy_stage *stage = &toy->passes[pass];
    const fw_user_variable *variable = NULL;
    for (size_t i = 0; (variable = fw_user_shader_variable(stage->shader, i)); i++) {
        fw_texture_shape shape = 0;
        while (shape < FW_COUNT_OF(fw_sampler_types) &&
               strcmp(variable->type, fw_sampler_types[shape]) != 0) {
            shape++;
        }
        if (shape == FW_COUNT_OF(fw_sampler_types) || variable->array) {
            continue;
        }
        fw_toy_channel *channel = channel_called(stage, variable->name, strlen(variable->name));
        for (int slot = 0; !channel && slot < FW_TOY_CHANNELS; slot++) {
            channel = stage->channels[slot].uniform ? NULL : &stage->channels[slot];
        }
        if (!channel) {
            return fw_fail(error, FW_ERROR_INPUT, "%s: it has over %d samplers; use fewer",
                           stage->text.name, FW_TOY_CHANNELS);
        }
        channel->uniform = channel->uniform ? channel->uniform : variable->name;
        if (channel->feed == FW_FEED_UNSAID) {
            channel->shape = shape;
            if (!fw_channel_parse(channel, variable->comment, pass, FW_NAMED_BY_COMMENT,
                                  &toy->arena, error)) {
                return false;
            }
        }
    }
    return true;
}

/** Lines such as `// iChannel0: buffer_a, nearest`, which the site takes for any comment. */
static bool take_comments(fw_toy *toy, fw_toy_pass pass, fw_error *error) {
    fw_toy_stage *stage = &toy->passes[pass];
    fw_arena scratch = {0};
    fw_source file;
    // An empty tab fails here, and has no comments.
    bool readable = !stage->text.code && fw_source_read_within(&file, stage->text.name,
                                                               FW_USER_FILE_LIMIT, &scratch, NULL);
    bool taken = true;
    for (const char *at = readable ? file.bytes : ""; taken && (at = strstr(at, "//"));) {
        at += strspn(at, "/ \t");
        size_t length = strcspn(at, ":= \t\n");
        fw_toy_channel *channel = channel_called(stage, at, length);
        const char *mark = at + length + strspn(at + length, " \t");
        if (channel && channel->feed == FW_FEED_UNSAID && (*mark == ':' || *mark == '=')) {
            taken =
                fw_channel_parse(channel, mark + 1, pass, FW_NAMED_BY_COMMENT, &toy->arena, error);
        }
        at += strcspn(at, "\n");
    }
    fw_arena_clear(&scratch);
    return taken;
}

/** FW_TOY_PASSES if the sampler's name is not that of a pass. */
static fw_toy_pass pass_by_custom(const fw_toy *toy, fw_toy_pass reader, const char *name) {
    if (strcmp(name, "u_backbuffer") == 0 || strcmp(name, "backbuffer") == 0) {
        return reader;
    }
    for (fw_toy_pass pass = FW_TOY_BUFFER_A; pass <= FW_TOY_BUFFER_D; pass++) {
        const char *define = toy->passes[pass].define;
        char sampler[32];
        if (define) {
            snprintf(sampler, sizeof sampler, "%s%c",
                     *define == 'B' ? "u_buffer" : "u_doubleBuffer", define[strlen(define) - 1]);
        }
        if (fw_toy_has_pass(toy, pass) &&
            strcmp(name, define ? sampler : fw_site_channels[pass - FW_TOY_BUFFER_A]) == 0) {
            return pass;
        }
    }
    return FW_TOY_PASSES;
}

static void settle(const fw_toy *toy, fw_toy_pass reader, int index, fw_toy_channel *channel) {
    fw_toy_pass pass = pass_by_custom(toy, reader, channel->uniform);
    bool is_sites = index < FW_SHADERTOY_CHANNELS && channel->uniform == fw_site_channels[index];
    if (pass < FW_TOY_PASSES) {
        fw_channel_feed_pass(channel, pass);
    } else if (is_sites && !uses_site_channel(toy->passes[reader].shader, index)) {
        channel->feed = FW_FEED_NOTHING;
    } else {
        fw_channel_feed(channel, FW_FEED_MEDIA, channel->shape);
        channel->guessed = true;
        channel->file = channel->uniform;
        channel->flip = false;
    }
    channel->plays = pass == FW_TOY_PASSES;
}

bool fw_toy_wire(fw_toy *toy, fw_error *error) {
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        fw_toy_stage *stage = &toy->passes[pass];
        if (!stage->shader) {
            memset(stage->channels, 0, sizeof stage->channels);
            continue;
        }
        keep_site_channels(stage);
        if (!add_samplers(toy, pass, error) || !take_comments(toy, pass, error)) {
            return false;
        }
        for (int i = 0; i < FW_TOY_CHANNELS; i++) {
            if (stage->channels[i].uniform && stage->channels[i].feed == FW_FEED_UNSAID) {
                settle(toy, pass, i, &stage->channels[i]);
            }
        }
    }
    return true;
}

bool fw_toy_set_channel(fw_toy *toy, const char *setting, bool *taken, fw_error *error) {
    size_t length = strcspn(setting, "=");
    size_t prefix = strcspn(setting, ".");
    fw_toy_pass named = prefix < length ? fw_toy_pass_named(setting, prefix) : FW_TOY_IMAGE;
    size_t start = prefix < length ? prefix + 1 : 0;
    *taken = false;
    for (fw_toy_pass pass = 0; setting[length] && pass < FW_TOY_PASSES; pass++) {
        // A plain shader's buffers are its one file, so they share its samplers.
        bool meant = pass == named || (start == 0 && toy->passes[pass].define);
        fw_toy_channel *channel =
            meant ? channel_called(&toy->passes[pass], setting + start, length - start) : NULL;
        *taken |= channel != NULL;
        if (channel && !fw_channel_parse(channel, setting + length + 1, pass, FW_NAMED_BY_USER,
                                         &toy->arena, error)) {
            return false;
        }
    }
    return true;
}
