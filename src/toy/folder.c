/** A shader as plain files, one for each of the site's tabs, which their names tell apart. */
#include "toy/toy.h"

#include "base/error.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/** Zero if it is not a shader's name. */
static size_t stem_length(const char *name, bool or_text) {
    static const char *const extensions[] = {".glsl", ".frag", ".fs", ".fsh", ".txt"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && *name != '.' && i < FW_COUNT_OF(extensions) - !or_text; i++) {
        if (strcasecmp(dot, extensions[i]) == 0) {
            return (size_t)(dot - name);
        }
    }
    return 0;
}

bool fw_toy_is_shader_name(const char *path) {
    return stem_length(fw_path_name(path), false) > 0;
}

bool fw_toy_is_image_tab(const char *path) {
    return strncasecmp(fw_path_name(path), "image.", strlen("image.")) == 0;
}

static bool take_file(fw_toy *toy, const char *name, const fw_notes *notes, fw_error *error) {
    size_t length = stem_length(name, true);
    fw_toy_pass pass = fw_toy_pass_named(name, length);
    fw_toy_text *text = pass < FW_TOY_PASSES                        ? &toy->passes[pass].text
                        : fw_name_ends_with(name, length, "common") ? &toy->common
                                                                    : NULL;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", toy->folder, name);
    if (fw_name_ends_with(name, length, "sound")) {
        fw_note(notes, "%s: this sound pass is skipped", path);
    }
    // The user has named the image's file, and others that end so are not part of it.
    if (!text || text->name == toy->path) {
        return true;
    }
    if (text->name) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it is the same pass as %s; keep one shader in a folder", path,
                       text->name);
    }
    text->name = fw_arena_copy_text(&toy->arena, path, error);
    return text->name != NULL;
}

bool fw_toy_read_folder(fw_toy *toy, const fw_notes *notes, fw_error *error) {
    struct dirent **entries = NULL;
    int count = scandir(toy->folder, &entries, NULL, alphasort);
    if (count < 0) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: cannot list it (%s); check its permissions",
                       toy->folder, strerror(errno));
    }
    bool taken = true;
    for (int i = 0; i < count; i++) {
        taken = taken && take_file(toy, entries[i]->d_name, notes, error);
        free(entries[i]);
    }
    free((void *)entries);
    return taken &&
           (toy->passes[FW_TOY_IMAGE].text.name ||
            fw_fail(error, FW_ERROR_INPUT,
                    "%s: it is a folder with no image.glsl; name a file in it", toy->path));
}
