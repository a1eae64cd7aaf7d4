/** Walking through text by lines and words. A line ends in LF, CRLF or CR. */
#ifndef FW_IO_CURSOR_H
#define FW_IO_CURSOR_H

#include "io/source.h"

#include <string.h>

/** Text that lies in a source, with no NUL of its own. */
typedef struct fw_span {
    const char *bytes;
    size_t length;
} fw_span;

/** The arguments for `%.*s`, cut to what suits a message. */
#define FW_SPAN_QUOTED(span) (int)FW_MIN((span).length, 60), (span).bytes

/** Whether the span is `word`, in any letter case. */
bool fw_span_is(fw_span span, const char *word);

/** Without the spaces and tabs at its ends. */
fw_span fw_span_trim(fw_span span);

/** Removes the first word from `rest`, and returns it. It is empty if there is none. */
fw_span fw_span_take_word(fw_span *rest);

/** Removes all up to the first `mark` from `rest`, and that too, and returns what was before it. */
static inline fw_span fw_span_take_until(fw_span *rest, char mark) {
    const char *found = (const char *)memchr(rest->bytes, mark, rest->length);
    fw_span part = {rest->bytes, found ? (size_t)(found - rest->bytes) : rest->length};
    size_t taken = part.length + (found != NULL);
    rest->bytes += taken;
    rest->length -= taken;
    return part;
}

/** Reads a whole number of zero or more. */
bool fw_span_count(fw_span span, size_t *count);

bool fw_span_number(fw_span span, double *number);

typedef struct fw_cursor {
    const char *path;
    const char *at, *end;
    size_t line; /**< That of `at`, from 1. */
} fw_cursor;

fw_cursor fw_cursor_start(const fw_source *source);

/** Steps over a line's ending, if the cursor is at one. */
bool fw_cursor_pass_ending(fw_cursor *cursor);

/** The rest of the line, without its ending. The cursor moves to the next. */
fw_span fw_cursor_take_line(fw_cursor *cursor);

/** Steps over spaces and empty lines. False if that reaches the end. */
bool fw_cursor_pass_space(fw_cursor *cursor);

/** The next word on this line or a later one. It is empty at the end. */
fw_span fw_cursor_take_word(fw_cursor *cursor);

/** Fails with `path:line: ` and the message. */
#define fw_fail_at(error, path, line, ...)                                                         \
    (fw_error_set(error, FW_ERROR_INPUT, __VA_ARGS__),                                             \
     fw_error_prefix(error, "%s:%zu: ", path, line), false)

#endif
