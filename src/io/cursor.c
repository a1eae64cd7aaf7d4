#include "io/cursor.h"

#include <string.h>
#include <strings.h>

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool is_ending(char c) {
    return c == '\n' || c == '\r';
}

bool fw_span_is(fw_span span, const char *word) {
    return span.length == strlen(word) && strncasecmp(span.bytes, word, span.length) == 0;
}

fw_span fw_span_trim(fw_span span) {
    while (span.length > 0 && is_blank(span.bytes[0])) {
        span.bytes++;
        span.length--;
    }
    while (span.length > 0 && is_blank(span.bytes[span.length - 1])) {
        span.length--;
    }
    return span;
}

fw_span fw_span_take_word(fw_span *rest) {
    *rest = fw_span_trim(*rest);
    fw_span word = {rest->bytes, 0};
    while (word.length < rest->length && !is_blank(word.bytes[word.length])) {
        word.length++;
    }
    rest->bytes += word.length;
    rest->length -= word.length;
    return word;
}

bool fw_span_count(fw_span span, size_t *count) {
    *count = 0;
    for (size_t i = 0; i < span.length; i++) {
        size_t digit = (size_t)(span.bytes[i] - '0');
        if (digit > 9 || *count > (SIZE_MAX - digit) / 10) {
            return false;
        }
        *count = *count * 10 + digit;
    }
    return span.length > 0;
}

bool fw_span_number(fw_span span, double *number) {
    return fw_number_parse(span.bytes, span.length, number);
}

fw_cursor fw_cursor_start(const fw_source *source) {
    return (fw_cursor){source->path, source->bytes, source->bytes + source->size, 1};
}

bool fw_cursor_pass_ending(fw_cursor *cursor) {
    if (!is_ending(*cursor->at)) {
        return false;
    }
    cursor->at += cursor->at[0] == '\r' && cursor->at[1] == '\n' ? 2 : 1;
    cursor->line++;
    return true;
}

fw_span fw_cursor_take_line(fw_cursor *cursor) {
    const char *end = cursor->at + strcspn(cursor->at, "\r\n");
    while (end < cursor->end && *end == '\0') {
        end += 1 + strcspn(end + 1, "\r\n");
    }
    fw_span line = {cursor->at, (size_t)(end - cursor->at)};
    cursor->at = end;
    fw_cursor_pass_ending(cursor);
    return line;
}

bool fw_cursor_pass_space(fw_cursor *cursor) {
    do {
        while (is_blank(*cursor->at)) {
            cursor->at++;
        }
    } while (fw_cursor_pass_ending(cursor));
    return cursor->at < cursor->end;
}

fw_span fw_cursor_take_word(fw_cursor *cursor) {
    fw_cursor_pass_space(cursor);
    const char *start = cursor->at;
    const char *end = start;
    while (end < cursor->end && !is_blank(*end) && !is_ending(*end)) {
        end++;
    }
    cursor->at = end;
    return (fw_span){start, (size_t)(end - start)};
}
