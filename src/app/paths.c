#include "app/paths.h"

#include "app/shortage.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

bool is_stream(const char *path) {
    struct stat about;
    return is_standard_stream(path) || (stat(path, &about) == 0 && !S_ISREG(about.st_mode));
}

bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static bool same_inode(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/** Returns the name within the folder. */
static const char *split(const char *path, char folder[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    snprintf(folder, PATH_MAX, "%.*s.", (int)(name - path), path);
    return name;
}

bool are_same_file(const char *first, const char *second) {
    char folders[2][PATH_MAX];
    bool same_name = strcmp(split(first, folders[0]), split(second, folders[1])) == 0;
    return same_inode(first, second) || (same_name && same_inode(folders[0], folders[1]));
}

char *path_for_input(const char *pattern, const char *input, fw_error *error) {
    const char *slash = strrchr(input, '/');
    const char *name = slash ? slash + 1 : input;
    const char *dot = strrchr(name, '.');
    const struct {
        const char *mark, *text;
        size_t length;
    } parts[] = {
        {"{name}", name, dot && dot != name ? (size_t)(dot - name) : strlen(name)},
        {"{folder}", slash ? input : ".", slash ? (size_t)(slash - input) : 1},
        {0},
    };
    char *path = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&path, &size);
    while (text && *pattern) {
        size_t i = 0;
        while (parts[i].mark && strncmp(pattern, parts[i].mark, strlen(parts[i].mark)) != 0) {
            i++;
        }
        fwrite(parts[i].mark ? parts[i].text : pattern, 1, parts[i].mark ? parts[i].length : 1,
               text);
        pattern += parts[i].mark ? strlen(parts[i].mark) : 1;
    }
    if (!text || fclose(text) != 0) {
        free(path);
        fail_for_memory(error);
        return NULL;
    }
    return path;
}

char *real_path(const char *path) {
    char folder[PATH_MAX];
    char real[2 * PATH_MAX];
    const char *name = split(path, folder);
    if (realpath(path, real)) {
        return strdup(real);
    }
    if (!realpath(folder, real)) {
        return strdup(path);
    }
    size_t length = strlen(real);
    snprintf(real + length, sizeof real - length, "/%s", name);
    return strdup(real);
}
