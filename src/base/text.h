/** Text that grows. */
#ifndef FW_BASE_TEXT_H
#define FW_BASE_TEXT_H

#include "fieldwork/base.h"

/** Zero is empty. After a failed allocation appends do nothing, so one check at the end serves. */
typedef struct fw_text {
    char *bytes;
    size_t length, capacity;
    bool failed;
} fw_text;

void fw_text_append(fw_text *text, const char *bytes, size_t length);
void fw_text_printf(fw_text *text, const char *format, ...) FW_PRINTF(2);

/** The text so far, ending in a NUL. Never NULL. */
const char *fw_text_string(const fw_text *text);

/** Whether every append succeeded. */
bool fw_text_check(const fw_text *text, fw_error *error);

/** Releases the bytes, and leaves the text empty. */
void fw_text_clear(fw_text *text);

#endif
