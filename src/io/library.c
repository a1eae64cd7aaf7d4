#include "io/library.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *fw_library_open(const char *name, const fw_library_function *functions) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    void *found = library;
    for (; found && functions->name; functions++) {
        found = dlsym(library, functions->name);
        memcpy(functions->pointer, (const void *)&found, sizeof found);
    }
    return found ? NULL : dlerror();
}

/** dladdr() would give the name that the file was opened by, which may be relative or a link. */
static bool find_own_folder(char folder[PATH_MAX]) {
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps) {
        return false;
    }
    const uintptr_t here = (uintptr_t)find_own_folder;
    char *line = NULL;
    size_t capacity = 0;
    bool found = false;
    while (!found && getline(&line, &capacity, maps) > 0) {
        char *rest = NULL;
        bool after_start = strtoull(line, &rest, 16) <= here;
        const char *path = strchr(line, '/');
        found =
            after_start && here < strtoull(rest + 1, NULL, 16) && path &&
            snprintf(folder, PATH_MAX, "%.*s", (int)(strrchr(path, '/') - path), path) < PATH_MAX;
    }
    free(line);
    fclose(maps);
    return found;
}

bool fw_library_find_own(const char *const *places, char path[PATH_MAX]) {
    char folder[PATH_MAX];
    for (bool known = find_own_folder(folder); known && *places; places++) {
        if (snprintf(path, PATH_MAX, "%s/%s", folder, *places) < PATH_MAX &&
            access(path, F_OK) == 0) {
            return true;
        }
    }
    return false;
}
