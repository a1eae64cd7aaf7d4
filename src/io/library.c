#include "io/library.h"

#include <dlfcn.h>
#include <string.h>

const char *fw_library_open(const char *name, const fw_library_function *functions) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    void *found = library;
    for (; found && functions->name; functions++) {
        found = dlsym(library, functions->name);
        memcpy(functions->pointer, (const void *)&found, sizeof found);
    }
    return found ? NULL : dlerror();
}
