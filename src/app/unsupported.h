/** What users of such a tool may ask for, and this version does not do. Each gets a line that says
 *  so and what to do instead, where it would otherwise be taken for a slip of the keys. */
#ifndef FW_APP_UNSUPPORTED_H
#define FW_APP_UNSUPPORTED_H

#include "fieldwork/base.h"

/** Fails if `word` is such a command. */
bool check_supported_command(const char *word, fw_error *error);

/** Fails if `word`, up to any "=", is such an option of `command`. */
bool check_supported_option(const char *command, const char *word, fw_error *error);

/** Fails if the extension of `path` is that of such an input. */
bool check_supported_input(const char *path, fw_error *error);

#endif
