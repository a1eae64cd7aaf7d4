/** The parts of a path. */
#ifndef FW_BASE_PATH_H
#define FW_BASE_PATH_H

#include <string.h>

/** What follows its last slash. */
static inline const char *fw_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/** From the last dot of its name on, or "". */
static inline const char *fw_path_extension(const char *path) {
    const char *dot = strrchr(fw_path_name(path), '.');
    return dot ? dot : "";
}

#endif
