/** Libraries that are opened only when a file needs them, since linking would slow every start. */
#ifndef FW_IO_LIBRARY_H
#define FW_IO_LIBRARY_H

#include <limits.h>
#include <stdbool.h>

typedef struct fw_library_function {
    const char *name;
    void *pointer; /**< Where to put its address. */
} fw_library_function;

/** For a struct of pointers that are named as the library's functions are. */
#define FW_LIBRARY_FUNCTION(holder, name)                                                          \
    { #name, (void *)&(holder)->name }

/** Finds `functions`, which end with a NULL name, in a library or those that it uses. Returns NULL,
 *  or what went wrong. The library stays loaded, so that a batch pays for it once. */
const char *fw_library_open(const char *name, const fw_library_function *functions);

/** Finds the first of `places`, which end with NULL, that exists. They are relative to the folder
 *  of the file that holds this code, be that a program or the shared library. */
bool fw_library_find_own(const char *const *places, char path[PATH_MAX]);

#endif
