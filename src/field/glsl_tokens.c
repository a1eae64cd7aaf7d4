#include "field/glsl_tokens.h"

#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/** The length of the space, comment or joining backslash at `text`, or zero. */
static size_t gap_length(const char *text) {
    if (strncmp(text, "//", 2) == 0) {
        return strcspn(text, "\n");
    }
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : 0;
    }
    if (*text == '\\') {
        size_t length = 1 + (text[1] == '\r');
        return text[length] == '\n' ? length + 1 : 0;
    }
    return *text && strchr(" \t\r\n\v\f", *text);
}

static fw_token read_token(fw_token token) {
    for (size_t gap; (gap = gap_length(token.start)) > 0;) {
        token.starts_line |= *token.start == '\n';
        for (; gap > 0; gap--) {
            token.line += *token.start++ == '\n';
        }
    }
    const char *text = token.start;
    token.in_directive = token.starts_line ? *text == '#' : token.in_directive;
    token.length = *text != 0;
    if (!*text) {
        token.kind = FW_TOKEN_END;
    } else if (strchr(LETTERS, *text)) {
        token.kind = FW_TOKEN_WORD;
        token.length = (int)strspn(text, LETTERS DIGITS);
    } else if (strchr(DIGITS, *text)) {
        token.kind = FW_TOKEN_NUMBER;
        token.length = (int)strspn(text, LETTERS DIGITS ".");
    } else if (strncmp(text, "/*", 2) == 0) {
        token.kind = FW_TOKEN_STRAY;
        token.length = 2;
    } else {
        token.kind = strchr(".+-/*%<>[](){}^|&~=!:;,?#", *text) ? FW_TOKEN_MARK : FW_TOKEN_STRAY;
        // The rest of a character of UTF-8.
        while (token.kind == FW_TOKEN_STRAY && (text[token.length] & 0xC0) == 0x80) {
            token.length++;
        }
    }
    return token;
}

fw_token fw_token_first(const char *text) {
    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    return read_token((fw_token){.start = text, .line = 1, .starts_line = true});
}

fw_token fw_token_after(fw_token token) {
    token.start += token.length;
    token.starts_line = false;
    return read_token(token);
}

bool fw_token_is(fw_token token, const char *text) {
    return token.start && strlen(text) == (size_t)token.length &&
           memcmp(token.start, text, (size_t)token.length) == 0;
}

bool fw_token_is_any(fw_token token, const char *marks) {
    return token.kind == FW_TOKEN_MARK && strchr(marks, token.start[0]);
}
