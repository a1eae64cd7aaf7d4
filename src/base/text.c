#include "base/text.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/plain_locale.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** Lengthens the text, and returns where the new bytes go. */
static char *extend(fw_text *text, size_t length) {
    char *bytes = text->failed
                      ? NULL
                      : fw_grow(text->bytes, &text->capacity, text->length + length + 1, 1, NULL);
    if (!bytes) {
        text->failed = true;
        return NULL;
    }
    text->bytes = bytes;
    text->length += length;
    bytes[text->length] = '\0';
    return bytes + text->length - length;
}

void fw_text_append(fw_text *text, const char *bytes, size_t length) {
    char *end = extend(text, length);
    if (end && length) {
        memcpy(end, bytes, length);
    }
}

void fw_text_printf(fw_text *text, const char *format, ...) {
    locale_t locale = fw_locale_enter();
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    char *end = length > 0 ? extend(text, (size_t)length) : NULL;
    if (end) {
        va_start(args, format);
        vsnprintf(end, (size_t)length + 1, format, args);
        va_end(args);
    }
    fw_locale_leave(locale);
}

const char *fw_text_string(const fw_text *text) {
    return text->bytes ? text->bytes : "";
}

bool fw_text_check(const fw_text *text, fw_error *error) {
    return !text->failed ||
           fw_fail(error, FW_ERROR_SYSTEM, "out of memory; free some, or use a smaller input");
}

void fw_text_clear(fw_text *text) {
    free(text->bytes);
    *text = (fw_text){0};
}
