/** What the names on a command line stand for. */
#ifndef FW_APP_PATHS_H
#define FW_APP_PATHS_H

#include "fieldwork/base.h"

/** Whether `path` is "-". */
bool is_standard_stream(const char *path);

/** Whether `path` is "-", a pipe or a device, which is written in place and may block. */
bool is_stream(const char *path);

bool is_folder(const char *path);

/** Whether two paths lead to one file, through any links, even if it does not exist yet. */
bool are_same_file(const char *first, const char *second);

/** A copy of `pattern` in which {name} is the last part of `input` less its extension, and {folder}
 *  is the folder that holds it. The caller frees it. */
char *path_for_input(const char *pattern, const char *input, fw_error *error);

/** `path` with its links resolved, as far as it exists. The caller frees it. NULL with no memory.
 */
char *real_path(const char *path);

#endif
