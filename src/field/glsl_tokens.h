/** Splits GLSL into tokens, and skips its comments. */
#ifndef FW_FIELD_GLSL_TOKENS_H
#define FW_FIELD_GLSL_TOKENS_H

#include <stdbool.h>

typedef enum fw_token_kind {
    FW_TOKEN_END,
    FW_TOKEN_WORD,
    FW_TOKEN_NUMBER,
    FW_TOKEN_MARK,  /**< One character of punctuation. */
    FW_TOKEN_STRAY, /**< A character that GLSL lacks, or the start of a comment with no end. */
} fw_token_kind;

typedef struct fw_token {
    fw_token_kind kind;
    const char *start;
    int length;
    int line;         /**< From 1. */
    bool starts_line; /**< As the preprocessor sees lines, which a backslash or a comment joins. */
    bool in_directive;
} fw_token;

fw_token fw_token_first(const char *text);
fw_token fw_token_after(fw_token token);

bool fw_token_is(fw_token token, const char *text);
/** Whether it is one of these marks. */
bool fw_token_is_any(fw_token token, const char *marks);

#endif
