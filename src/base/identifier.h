/** Digits that are a name rather than a number. */
#ifndef FW_BASE_IDENTIFIER_H
#define FW_BASE_IDENTIFIER_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

/** Whether it is a whole number with a zero in front, or with more digits than a double holds. */
static inline bool fw_is_identifier(const char *text, size_t length) {
    size_t sign = length > 0 && text[0] == '-';
    size_t end = sign;
    while (end < length && text[end] >= '0' && text[end] <= '9') {
        end++;
    }
    size_t digits = end - sign;
    return end == length && (digits > DBL_DIG || (digits > 1 && text[sign] == '0'));
}

#endif
