/** What the names on a command line stand for. */
#ifndef FW_APP_PATHS_H
#define FW_APP_PATHS_H

#include <stdbool.h>

/** Whether `path` is "-". */
bool is_standard_stream(const char *path);

/** Whether `path` is "-", a pipe or a device, which is written in place and may block. */
bool is_stream(const char *path);

/** Whether two paths lead to one file, through any links, even if it does not exist yet. */
bool are_same_file(const char *first, const char *second);

#endif
