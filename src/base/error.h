/** Raising errors and notes inside the library. */
#ifndef FW_BASE_ERROR_H
#define FW_BASE_ERROR_H

#include "fieldwork/base.h"

/** Fills the error and is false, for `return fw_fail(error, FW_ERROR_INPUT, "...")`. */
#define fw_fail(...) (fw_error_set(__VA_ARGS__), false)

/** Tells the user one line. `notes` may be NULL. */
void fw_note(const fw_notes *notes, const char *format, ...) FW_PRINTF(2);

#endif
