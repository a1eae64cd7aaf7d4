#include "base/error.h"

#include "base/plain_locale.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    LINE_SIZE = sizeof(((fw_error *)0)->message),
    ASCII_DELETE = 127,
};

__attribute__((format(printf, 2, 0))) static void format_line(char line[LINE_SIZE],
                                                              const char *format, va_list args) {
    locale_t locale = fw_locale_enter();
    vsnprintf(line, LINE_SIZE, format, args);
    fw_locale_leave(locale);
    for (char *c = line; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == ASCII_DELETE) {
            *c = ' ';
        }
    }
}

void fw_error_set(fw_error *error, fw_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    // Built aside, since an argument may be the old message.
    fw_error result = {.status = status};
    va_list args;
    va_start(args, format);
    format_line(result.message, format, args);
    va_end(args);
    *error = result;
}

void fw_error_prefix(fw_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    char prefix[LINE_SIZE];
    va_list args;
    va_start(args, format);
    format_line(prefix, format, args);
    va_end(args);
    fw_error_set(error, error->status, "%s%s", prefix, error->message);
}

void fw_note(const fw_notes *notes, const char *format, ...) {
    if (!notes || !notes->say) {
        return;
    }
    char line[LINE_SIZE];
    va_list args;
    va_start(args, format);
    format_line(line, format, args);
    va_end(args);
    notes->say(notes->user, line);
}
