/** Readers take a whole file in memory, and a file that is past a limit is often gigabytes. So the
 *  reader of a large one first sees its start alone. */
#ifndef FW_IO_HEADER_CHECK_H
#define FW_IO_HEADER_CHECK_H

#include "io/format.h"

/** Fails if the reader of `format` for `use` says that the start is "past the limit". Any other
 *  complaint may only mean that the rest is missing. */
bool fw_header_check(const char *path, const fw_format *format, fw_format_use use, fw_error *error);

#endif
