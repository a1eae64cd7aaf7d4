#include "field/user/files.h"

#include "base/error.h"
#include "gpu/embedded.h"
#include "gpu/shader_source.h"
#include "io/source.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LIBRARY_PREFIX "fieldwork/"
#define LIBRARY_FOLDER "field/library/"

enum {
    /** How many folders above a file are searched, so that a project's root is found. */
    PARENT_FOLDERS = 3
};

/** Outside comments GLSL is ASCII, so any other character can be a question mark. */
static size_t narrow_utf16(char *bytes, size_t size) {
    size_t low = bytes[0] == '\xFE';
    size_t count = 0;
    for (size_t at = 2; at + 1 < size; at += 2) {
        bool ascii = !bytes[at + 1 - low] && !(bytes[at + low] & 0x80);
        bytes[count++] = (char)(ascii ? bytes[at + low] : '?');
    }
    return count;
}

/** Makes every line end in \n, and joins those that end in a backslash. The breaks that it takes
 * out follow the joined line, so later lines keep their numbers. */
static void tidy(char *text, size_t size) {
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        size = narrow_utf16(text, size);
    }
    text[size] = 0;
    char *to = text;
    size_t owed = 0;
    for (const char *at = text; at < text + size; at++) {
        bool joins = at[0] == '\\' && (at[1] == '\n' || at[1] == '\r');
        at += joins;
        at += at[0] == '\r' && at[1] == '\n';
        if (joins) {
            owed++;
        } else if (*at == '\n' || *at == '\r') {
            memset(to, '\n', owed + 1);
            to += owed + 1;
            owed = 0;
        } else if (at[0] == '\xC2' && at[1] == '\xA0') {
            // Code that is copied from a web page has spaces that do not break.
            *to++ = ' ';
            at++;
        } else {
            *to++ = (char)(*at ? *at : ' ');
        }
    }
    *to = 0;
}

static int add(fw_user_shader *shader, fw_user_file file) {
    if (shader->file_count == FW_MAX_USER_FILES && fw_code_ok(shader)) {
        fw_error_set(&shader->error, FW_ERROR_INPUT, "%s: a shader may have %d files; merge some",
                     file.name, FW_MAX_USER_FILES);
    }
    if (!fw_code_ok(shader)) {
        return -1;
    }
    file.name = fw_code_word(shader, file.name)->text;
    file.path = fw_code_word(shader, file.path ? file.path : file.name)->text;
    shader->files[shader->file_count] = file;
    return shader->file_count++;
}

static int find(const fw_user_shader *shader, const char *identity) {
    int index = shader->file_count - 1;
    while (index >= 0 && shader->files[index].identity != identity) {
        index--;
    }
    return index;
}

static bool fits(fw_user_shader *shader, const char *name, size_t size) {
    return size <= FW_MAX_USER_BYTES || fw_fail(&shader->error, FW_ERROR_INPUT,
                                                "%s: a shader's file may have %d MiB; shorten it",
                                                name, FW_MAX_USER_BYTES >> 20);
}

static int open_disk(fw_user_shader *shader, const char *path) {
    char real[PATH_MAX];
    const char *identity = fw_code_word(shader, realpath(path, real) ? real : path)->text;
    if (find(shader, identity) >= 0) {
        return find(shader, identity);
    }
    struct stat facts;
    size_t size = stat(path, &facts) == 0 ? (size_t)facts.st_size : 1;
    fw_source source = {0};
    if (size > 0 &&
        !(fits(shader, path, size) && fw_source_read_within(&source, path, FW_USER_FILE_LIMIT,
                                                            shader->arena, &shader->error))) {
        return -1;
    }
    if (source.bytes) {
        tidy(source.bytes, source.size);
    }
    return add(shader, (fw_user_file){path, NULL, source.bytes ? source.bytes : "", identity,
                                      .origin = FW_FILE_DISK});
}

int fw_code_open_part(fw_user_shader *shader, const fw_user_part *part) {
    if (!part->text) {
        return open_disk(shader, part->name);
    }
    size_t size = strlen(part->text);
    char *text = fits(shader, part->name, size)
                     ? fw_arena_copy_text(shader->arena, part->text, &shader->error)
                     : NULL;
    if (text) {
        tidy(text, size);
    }
    return add(shader, (fw_user_file){part->name, part->path, text, .origin = part->origin,
                                      .sealed = part->sealed});
}

static bool in_library(const char *name) {
    return strncmp(name, LIBRARY_FOLDER, strlen(LIBRARY_FOLDER)) == 0;
}

static int open_embedded(fw_user_shader *shader, const char *name) {
    const char *identity = fw_code_word(shader, name)->text;
    if (find(shader, identity) >= 0) {
        return find(shader, identity);
    }
    const char *text = fw_shader_read(name, shader->arena, &shader->error);
    return add(shader,
               (fw_user_file){name, NULL, text, identity,
                              in_library(name) ? FW_FILE_LIBRARY : FW_FILE_INTERNAL, .once = true});
}

static int open_library(fw_user_shader *shader, const char *name, fw_lexeme place) {
    fw_text names = {0};
    for (const fw_embedded_file *file = fw_embedded_shaders; file->name; file++) {
        const char *own = in_library(file->name) ? file->name + strlen(LIBRARY_FOLDER) : NULL;
        if (own && strcmp(own, name) == 0) {
            fw_text_clear(&names);
            return open_embedded(shader, file->name);
        }
        if (own) {
            fw_text_printf(&names, "%s%s", names.length ? ", " : "", own);
        }
    }
    fw_code_fail(shader, place, "there is no " LIBRARY_PREFIX "%.80s; use one of %s", name,
                 fw_text_string(&names));
    fw_text_clear(&names);
    return -1;
}

/** Only a plain file will do: a pipe or a device might never end. */
static bool is_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

/** Leaves the path in `path`, which has PATH_MAX bytes. */
static bool look_near(char *path, const char *file, int levels_up, const char *between,
                      const char *name) {
    const char *slash = strrchr(file, '/');
    return snprintf(path, PATH_MAX, "%.*s%.*s%s%s", slash ? (int)(slash + 1 - file) : 0, file,
                    3 * levels_up, "../../../", between, name) < PATH_MAX &&
           is_file(path);
}

static bool look_for(char *path, const char *name, const char *includer, const char *first,
                     const char *const *include_paths) {
    if (look_near(path, name[0] == '/' ? "" : includer, 0, "", name)) {
        return true;
    }
    for (; include_paths && *include_paths; include_paths++) {
        if (snprintf(path, PATH_MAX, "%s/%s", *include_paths, name) < PATH_MAX && is_file(path)) {
            return true;
        }
    }
    for (int up = 0; up <= PARENT_FOLDERS; up++) {
        if (look_near(path, first, up, "", name) ||
            look_near(path, first, up, "node_modules/", name)) {
            return true;
        }
    }
    return false;
}

int fw_code_open_include(fw_user_shader *shader, const char *name, fw_lexeme place,
                         const char *const *include_paths) {
    if (strncmp(name, LIBRARY_PREFIX, strlen(LIBRARY_PREFIX)) == 0) {
        return open_library(shader, name + strlen(LIBRARY_PREFIX), place);
    }
    if (place.library) {
        return open_embedded(shader, name);
    }
    if (shader->files[place.file].sealed) {
        fw_code_fail(shader, place, "a shader in JSON cannot include a file; paste its text in");
        return -1;
    }
    char path[PATH_MAX];
    if (!look_for(path, name, shader->files[place.file].path, shader->files[shader->main_file].path,
                  include_paths)) {
        fw_code_fail(shader, place,
                     "there is no file \"%.200s\" to include; check its name, or "
                     "give its folder with -I",
                     name);
        return -1;
    }
    return open_disk(shader, path);
}
