/** Text on its way to a file. */
#ifndef FW_IO_TEXT_OUTPUT_H
#define FW_IO_TEXT_OUTPUT_H

#include "base/text.h"

#include <stdio.h>

/** Appends a string in quotes. Bytes that are not UTF-8 become U+FFFD. JSON and USD differ only in
 *  how they spell a control character, which follows `escape` as two hexadecimal digits. */
void fw_text_append_quoted(fw_text *out, const char *string, const char *escape);

#define FW_JSON_ESCAPE "\\u00"

/** Writes and empties the text once there is enough of it, or at the end. */
void fw_text_flush(fw_text *out, FILE *file, bool last);

#endif
