#include "toy/toy.h"

#include "base/error.h"
#include "base/path.h"
#include "fieldwork/io.h"
#include "io/source.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define SHADER_SETTING "shader="

const char *const fw_toy_pass_names[] = {"image",    "buffer_a", "buffer_b", "buffer_c",
                                         "buffer_d", "cube_a",   NULL};

const char *fw_toy_remember_path(fw_toy *toy, const char *path, fw_error *error) {
    for (size_t i = 0; i < toy->path_count; i++) {
        if (strcmp(toy->paths[i], path) == 0) {
            return toy->paths[i];
        }
    }
    const char **paths =
        fw_grow((void *)toy->paths, &toy->path_capacity, toy->path_count + 1, sizeof *paths, error);
    toy->paths = paths ? paths : toy->paths;
    const char *copy = paths ? fw_arena_copy_text(&toy->arena, path, error) : NULL;
    if (copy) {
        paths[toy->path_count++] = copy;
    }
    return copy;
}

static bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static bool is_json(const char *path) {
    return strcasecmp(fw_path_extension(path), ".json") == 0 && !is_folder(path);
}

static bool speaks_of_entry(const char *path) {
    struct stat about;
    fw_arena scratch = {0};
    fw_source file;
    bool speaks = stat(path, &about) == 0 && about.st_size <= FW_MAX_USER_BYTES &&
                  S_ISREG(about.st_mode) && fw_source_read(&file, path, &scratch, NULL) &&
                  strstr(file.bytes, "mainImage");
    fw_arena_clear(&scratch);
    return speaks;
}

bool fw_toy_claims(const char *path, const char *const *include_paths) {
    if (is_folder(path) || is_json(path)) {
        // A folder that is named like a file is a mistake, which that file's reader explains.
        return is_json(path) || !fw_format_check(path, ~0U, NULL);
    }
    fw_user_kind kind = FW_USER_NOTHING;
    if (!fw_toy_is_shader_name(path)) {
        return false;
    }
    fw_user_kind_of_file(path, include_paths, &kind, NULL);
    return kind == FW_USER_TOY || kind == FW_USER_PLAIN ||
           (kind == FW_USER_NOTHING && (fw_toy_is_image_tab(path) || speaks_of_entry(path)));
}

static bool take_path(fw_toy *toy, const char *path, fw_error *error) {
    toy->path = fw_arena_copy_text(&toy->arena, path, error);
    char *folder = toy->path ? fw_arena_copy_text(&toy->arena, path, error) : NULL;
    if (!folder) {
        return false;
    }
    char *slash = strrchr(folder, '/');
    if (slash && (!is_folder(path) || !slash[1])) {
        slash[slash == folder] = '\0';
    }
    toy->folder = slash || is_folder(path) ? folder : ".";
    return true;
}

static bool picks_shader(const fw_toy *toy, const char *setting) {
    return strncmp(setting, SHADER_SETTING, strlen(SHADER_SETTING)) == 0 && is_json(toy->path);
}

static bool find_texts(fw_toy *toy, const fw_toy_params *params, fw_error *error) {
    if (is_json(toy->path)) {
        const char *wanted = NULL;
        for (const char *const *setting = params->settings; setting && *setting; setting++) {
            wanted = picks_shader(toy, *setting) ? *setting + strlen(SHADER_SETTING) : wanted;
        }
        return fw_toy_read_json(toy, wanted, &params->notes, error);
    }
    if (!is_folder(toy->path)) {
        toy->passes[FW_TOY_IMAGE].text.name = toy->path;
        if (!fw_toy_is_image_tab(toy->path)) {
            return true;
        }
    }
    return fw_toy_read_folder(toy, &params->notes, error);
}

fw_toy *fw_toy_open_texts(const char *path, const fw_toy_params *params, fw_error *error) {
    fw_toy *toy = fw_alloc(1, sizeof *toy, error);
    if (toy && !(take_path(toy, path, error) && find_texts(toy, params, error))) {
        fw_toy_destroy(toy);
        return NULL;
    }
    return toy;
}

static void bind_uniforms(fw_toy *toy) {
    for (size_t i = 0; i < toy->uniforms.count; i++) {
        const fw_user_uniform *uniform = &toy->uniforms.uniforms[i];
        toy->bindings[i].name = uniform->glsl_name;
        memcpy(toy->bindings[i].value, uniform->value, sizeof uniform->value);
    }
}

bool fw_toy_set(fw_toy *toy, const char *setting, fw_error *error) {
    if (!fw_user_uniforms_set(&toy->uniforms, setting, error)) {
        fw_error_prefix(error, "%s: ", toy->path);
        return false;
    }
    bind_uniforms(toy);
    return true;
}

static bool apply_settings(fw_toy *toy, const char *const *settings, fw_error *error) {
    for (; settings && *settings; settings++) {
        bool taken = picks_shader(toy, *settings);
        if (!taken && !fw_toy_set_channel(toy, *settings, &taken, error)) {
            fw_error_prefix(error, "%s: ", toy->path);
            return false;
        }
        if (!taken && !fw_toy_set(toy, *settings, error)) {
            return false;
        }
    }
    bind_uniforms(toy);
    return true;
}

/** A pass lasts if it keeps pixels, is read before it runs, or is read by one that lasts. The first
 *  sweep settles the first two rules, and the second carries them back. */
static void find_what_lasts(fw_toy *toy) {
    for (int sweep = 0; sweep < 2; sweep++) {
        for (int turn = FW_TOY_PASSES - 1; turn >= 0; turn--) {
            fw_toy_stage *stage = &toy->passes[fw_toy_pass_at_turn(turn)];
            stage->lasts |= stage->discards && !stage->plain;
            for (int i = 0; i < FW_TOY_CHANNELS; i++) {
                const fw_toy_channel *channel = &stage->channels[i];
                if (channel->feed == FW_FEED_PASS && fw_toy_has_pass(toy, channel->pass)) {
                    toy->passes[channel->pass].lasts |=
                        stage->lasts || fw_toy_turn_of(channel->pass) >= turn;
                }
            }
        }
    }
}

static bool describe_channel(fw_toy *toy, fw_toy_channel *channel, fw_error *error) {
    char text[PATH_MAX + 256];
    const char *source = channel->feed == FW_FEED_MEDIA  ? channel->origin
                         : channel->feed == FW_FEED_PASS ? fw_toy_pass_names[channel->pass]
                                                         : "keyboard";
    snprintf(text, sizeof text, "%s: %s, %s, %s%s%s", channel->uniform, source,
             fw_filter_names[channel->sampling.filter],
             channel->sampling.clamp_x ? "clamp" : "repeat", channel->flip ? ", flip" : "",
             channel->srgb ? ", srgb" : "");
    channel->description = fw_arena_copy_text(&toy->arena, text, error);
    return channel->description != NULL;
}

static bool describe(fw_toy *toy, const fw_notes *notes, fw_error *error) {
    int count = 0;
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        count += fw_toy_has_pass(toy, pass);
        for (int i = 0; i < FW_TOY_CHANNELS; i++) {
            fw_toy_channel *channel = &toy->passes[pass].channels[i];
            if (channel->feed == FW_FEED_PASS && !fw_toy_has_pass(toy, channel->pass)) {
                fw_note(notes, "%s: %s reads %s, and there is no such pass, so it is black",
                        toy->passes[pass].text.name, channel->uniform,
                        fw_toy_pass_names[channel->pass]);
            }
            if (channel->feed > FW_FEED_NOTHING && !describe_channel(toy, channel, error)) {
                return false;
            }
        }
    }
    snprintf(toy->description, sizeof toy->description, "a %s shader of %d pass%s%s",
             toy->passes[FW_TOY_IMAGE].plain ? "plain fragment" : "Shadertoy", count,
             count == 1 ? "" : "es", fw_toy_has_feedback(toy) ? ", with feedback" : "");
    return true;
}

fw_toy *fw_toy_open(const char *path, const fw_toy_params *params, fw_error *error) {
    const fw_toy_params given = params ? *params : (fw_toy_params){0};
    fw_toy *toy = fw_toy_open_texts(path, &given, error);
    bool opened = toy && fw_toy_read_code(toy, &given, error) && fw_toy_wire(toy, error) &&
                  apply_settings(toy, given.settings, error) &&
                  fw_toy_find_media(toy, &given, error);
    if (opened) {
        find_what_lasts(toy);
    }
    if (!opened || !describe(toy, &given.notes, error)) {
        fw_toy_destroy(toy);
        return NULL;
    }
    return toy;
}

void fw_toy_destroy(fw_toy *toy) {
    if (toy) {
        fw_arena_clear(&toy->arena);
        free((void *)toy->paths);
        free(toy);
    }
}

const char *fw_toy_description(const fw_toy *toy) {
    return toy->description;
}

bool fw_toy_has_pass(const fw_toy *toy, fw_toy_pass pass) {
    return (unsigned)pass < FW_TOY_PASSES && toy->passes[pass].shader;
}

const char *fw_toy_channel_description(const fw_toy *toy, fw_toy_pass pass, int channel) {
    return fw_toy_has_pass(toy, pass) && (unsigned)channel < FW_TOY_CHANNELS
               ? toy->passes[pass].channels[channel].description
               : NULL;
}

bool fw_toy_has_feedback(const fw_toy *toy) {
    bool lasts = false;
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        lasts |= toy->passes[pass].lasts;
    }
    return lasts;
}

const char *fw_toy_path_read(const fw_toy *toy, size_t index) {
    return index < toy->path_count ? toy->paths[index] : NULL;
}

const fw_param *fw_toy_param(const fw_toy *toy, size_t index, fw_value *value) {
    return fw_user_uniforms_param(&toy->uniforms, index, value);
}
