/** Gives each channel its texels: from a file where its namer may look, or else a stand-in. */
#include "toy/toy.h"

#include "base/error.h"
#include "base/path.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

/** Whether `path` is a file that lies in `folder`, after links and ".." are followed. */
static bool lies_in(const char *path, const char *folder) {
    char real_folder[PATH_MAX];
    char real_path[PATH_MAX];
    if (!realpath(folder, real_folder) || !realpath(path, real_path)) {
        return false;
    }
    size_t length = strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 &&
           (length == 1 || real_path[length] == '/') && is_file(real_path);
}

static bool try_name(const char *folder, const char *name, const char *extension,
                     char path[PATH_MAX]) {
    name += strspn(name, "/");
    return folder && snprintf(path, PATH_MAX, "%s/%s%s", folder, name, extension) < PATH_MAX &&
           lies_in(path, folder);
}

/** People keep the site's files under its own paths, loose, or under their older or shown names. */
static bool search(const char *folder, const char *name, char path[PATH_MAX]) {
    const char *slash = strrchr(name, '/');
    if (try_name(folder, name, "", path) || (slash && try_name(folder, slash, "", path))) {
        return true;
    }
    const fw_stock *stock = fw_stock_find(name);
    static const char *const extensions[] = {".png", ".jpg", ".bin"};
    for (size_t i = 0; stock && i < FW_COUNT_OF(extensions); i++) {
        if (try_name(folder, stock->name, extensions[i], path) ||
            (stock->preset && try_name(folder, stock->preset, extensions[i], path))) {
            return true;
        }
    }
    return false;
}

/** `*folder` receives the one that it lies in, or NULL if it may lie anywhere. */
static bool find(const fw_toy *toy, const fw_toy_channel *channel, const char *media_folder,
                 char path[PATH_MAX], const char **folder) {
    *folder = NULL;
    if (channel->namer == FW_NAMED_BY_USER && is_file(channel->file)) {
        return snprintf(path, PATH_MAX, "%s", channel->file) < PATH_MAX;
    }
    *folder = toy->folder;
    if (channel->namer != FW_NAMED_BY_JSON && search(*folder, channel->file, path)) {
        return true;
    }
    *folder = media_folder;
    return search(*folder, channel->file, path);
}

/** After "sky.png" or "sky_0.png" come "sky_1.png" to "sky_5.png". */
static bool name_face(const char *first, int face, const char *folder, char path[PATH_MAX],
                      fw_error *error) {
    const char *dot = strrchr(first, '.');
    int stem = dot ? (int)(dot - first) : (int)strlen(first);
    const char *extension = first + stem;
    stem -= stem > 2 && strncmp(extension - 2, "_0", 2) == 0 ? 2 : 0;
    bool fits = snprintf(path, PATH_MAX, "%.*s_%d%s", stem, first, face, extension) < PATH_MAX;
    return (fits && (folder ? lies_in(path, folder) : is_file(path))) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: this face of a cube map is missing; put all six in one folder", path);
}

static bool read_files(fw_toy *toy, const fw_toy_channel *channel, const char *first,
                       const char *folder, fw_media *media, fw_error *error) {
    const char *paths[6] = {fw_toy_remember_path(toy, first, error)};
    bool named = paths[0] != NULL;
    for (int face = 1; named && channel->shape == FW_TEXTURE_CUBE && face < 6; face++) {
        char path[PATH_MAX];
        named = name_face(first, face, folder, path, error) &&
                (paths[face] = fw_toy_remember_path(toy, path, error));
    }
    const fw_stock *stock = fw_stock_find(channel->file);
    return named && fw_media_read(media, channel->shape, paths, stock && stock->channels == 1,
                                  &toy->arena, error);
}

static void tell_of_stand_in(const fw_toy *toy, const fw_toy_channel *channel,
                             const fw_stock *stock, const fw_toy_params *params) {
    if (channel->guessed) {
        fw_note(&params->notes,
                "%s: nothing says what %s reads, so noise stands in; give -D %s=FILE", toy->path,
                channel->uniform, channel->uniform);
    } else if (channel->stock) {
        fw_note(&params->notes, "%s: %s is %s, which is not played, so %s stands in", toy->path,
                channel->uniform, stock->name,
                stock == &fw_stock_sound ? "silence" : "a generated picture");
    } else {
        const fw_stock *known = fw_stock_find(channel->file);
        fw_note(&params->notes, "%s: a generated stand-in replaces %s; put %.200s%s in %s",
                toy->path, known ? known->name : channel->uniform, fw_path_name(channel->file),
                strchr(channel->file, '.')      ? ""
                : stock->shape == FW_TEXTURE_3D ? ".bin"
                                                : ".png",
                params->media_folder ? params->media_folder : "a folder, and name it with --media");
    }
}

static bool load(fw_toy *toy, fw_toy_channel *channel, const fw_toy_params *params,
                 fw_error *error) {
    fw_media *media = fw_arena_alloc(&toy->arena, 1, sizeof *media, error);
    channel->media = media;
    if (!media) {
        return false;
    }
    char path[PATH_MAX];
    const char *folder = NULL;
    bool wants_file = !channel->guessed && !channel->stock;
    if (wants_file && find(toy, channel, params->media_folder, path, &folder)) {
        channel->origin = fw_arena_copy_text(&toy->arena, path, error);
        return channel->origin && read_files(toy, channel, path, folder, media, error);
    }
    const fw_stock *stock = wants_file ? fw_stock_find(channel->file) : channel->stock;
    if (wants_file && !stock && channel->namer == FW_NAMED_BY_USER) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: there is no such file for %s; check the name and the folder",
                       channel->file, channel->uniform);
    }
    stock = stock && stock->shape == channel->shape ? stock : fw_stock_unknown(channel->shape);
    tell_of_stand_in(toy, channel, stock, params);
    snprintf(path, sizeof path, "a stand-in for %s", stock->name);
    channel->origin = fw_arena_copy_text(&toy->arena, path, error);
    return channel->origin && fw_stand_in_make(media, stock, &toy->arena, error);
}

static bool read_the_same(const fw_toy_channel *a, const fw_toy_channel *b) {
    return a->media && a->shape == b->shape && a->stock == b->stock && a->namer == b->namer &&
           strcmp(a->file, b->file) == 0;
}

bool fw_toy_find_media(fw_toy *toy, const fw_toy_params *params, fw_error *error) {
    struct stat about;
    const char *folder = params->media_folder;
    if (folder && !(stat(folder, &about) == 0 && S_ISDIR(about.st_mode))) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: there is no such folder of media; check its name", folder);
    }
    for (int i = 0; i < FW_TOY_PASSES * FW_TOY_CHANNELS; i++) {
        fw_toy_channel *channel = &toy->passes[i / FW_TOY_CHANNELS].channels[i % FW_TOY_CHANNELS];
        for (int j = 0; channel->feed == FW_FEED_MEDIA && !channel->media && j < i; j++) {
            const fw_toy_channel *earlier =
                &toy->passes[j / FW_TOY_CHANNELS].channels[j % FW_TOY_CHANNELS];
            if (read_the_same(earlier, channel)) {
                channel->media = earlier->media;
                channel->origin = earlier->origin;
            }
        }
        if (channel->feed == FW_FEED_MEDIA && !channel->media &&
            !load(toy, channel, params, error)) {
            return false;
        }
    }
    return true;
}
