#include "app/paths.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

bool is_stream(const char *path) {
    struct stat about;
    return is_standard_stream(path) || (stat(path, &about) == 0 && !S_ISREG(about.st_mode));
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
