#include "io/json_scan.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool fw_json_fail(fw_json *json, const char *message) {
    if (!json->failed) {
        fw_error_set(json->error, FW_ERROR_INPUT, "%s:%zu: %s", json->path, json->line,
                     json->at < json->end ? message : "it is cut off; export it again");
    }
    json->failed = true;
    return false;
}

char fw_json_peek(fw_json *json) {
    for (; *json->at == ' ' || *json->at == '\n' || *json->at == '\r' || *json->at == '\t';
         json->at++) {
        json->line += *json->at == '\n';
    }
    return *json->at;
}

/** Reads `\uXXXX`. Returns 0 if that is not what is there. */
static unsigned long read_unit(const char *at) {
    char digits[5] = {0};
    if (at[0] == '\\' && at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4) {
        memcpy(digits, at + 2, 4);
    }
    return strtoul(digits, NULL, 16);
}

static bool read_escape(fw_json *json) {
    static const char letters[] = "\"\\/bfnrt";
    const char *letter = json->at[1] ? strchr(letters, json->at[1]) : NULL;
    if (letter) {
        fw_text_append(&json->string, &"\"\\/\b\f\n\r\t"[letter - letters], 1);
        json->at += 2;
        return true;
    }
    unsigned long code = read_unit(json->at);
    if (code == 0) {
        return fw_json_fail(json, "a string has a wrong escape; write a backslash as \\\\");
    }
    json->at += 6;
    if (code >> 10 == 0x36 && read_unit(json->at) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (read_unit(json->at) & 0x3ff));
        json->at += 6;
    } else if (code >> 11 == 0x1b) {
        code = 0xfffd;
    }
    size_t tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    char bytes[4] = {(char)(code >> 6 * tail | (tail ? 0xff80UL >> tail & 0xff : 0))};
    for (size_t i = 1; i <= tail; i++) {
        bytes[i] = (char)(0x80 | (code >> 6 * (tail - i) & 0x3f));
    }
    fw_text_append(&json->string, bytes, tail + 1);
    return true;
}

static bool read_string(fw_json *json) {
    if (fw_json_peek(json) != '"') {
        return fw_json_fail(json, "a name in double quotes should be here; correct the JSON");
    }
    json->at++;
    json->string.length = 0;
    do {
        size_t plain = strcspn(json->at, "\"\\\n");
        fw_text_append(&json->string, json->at, plain);
        json->at += plain;
    } while (*json->at == '\\' && read_escape(json));
    if (*json->at != '"') {
        return fw_json_fail(json, "a string does not end on its line; close its quotes");
    }
    json->at++;
    fw_text_append(&json->string, "", 1);
    json->failed = json->failed || !fw_text_check(&json->string, json->error);
    return !json->failed;
}

bool fw_json_next(fw_json *json, char close, size_t index) {
    char next = fw_json_peek(json);
    if (json->failed || (index > 0 && next != ',' && next != close)) {
        return fw_json_fail(json, "a comma or a closing bracket should be here; correct the JSON");
    }
    json->at += index == 0 || next == ',';
    if (fw_json_peek(json) == close) {
        json->at++;
        return false;
    }
    if (close == '}' && !(read_string(json) && fw_json_peek(json) == ':')) {
        return fw_json_fail(json, "a colon should follow the name; correct the JSON");
    }
    json->at += close == '}';
    return true;
}

bool fw_json_scalar(fw_json *json, fw_column_type *type, double *number) {
    static const struct {
        const char *word;
        fw_column_type type;
        double number;
    } words[] = {{"true", FW_COLUMN_BOOLEAN, 1},
                 {"false", FW_COLUMN_BOOLEAN, 0},
                 {"null", FW_COLUMN_FLOAT64, NAN}};
    *type = FW_COLUMN_TEXT;
    *number = NAN;
    char first = fw_json_peek(json);
    if (first == '"') {
        return read_string(json);
    }
    for (size_t i = 0; first >= 'a' && i < FW_COUNT_OF(words); i++) {
        if (strncmp(json->at, words[i].word, strlen(words[i].word)) == 0) {
            json->at += strlen(words[i].word);
            *type = words[i].type;
            *number = words[i].number;
            return true;
        }
    }
    const char *after = fw_number_scan(json->at, json->end, number);
    if (!after) {
        return fw_json_fail(json, "a value should be here; correct the JSON");
    }
    size_t length = (size_t)(after - json->at);
    bool whole = strspn(json->at, "-0123456789") >= length;
    if (whole && fabs(*number) >= 0x1p53) {
        json->string.length = 0;
        fw_text_append(&json->string, json->at, length);
        fw_text_append(&json->string, "", 1);
    } else {
        *type = whole ? FW_COLUMN_INTEGER : FW_COLUMN_FLOAT64;
    }
    json->at = after;
    return true;
}

bool fw_json_skip(fw_json *json, int depth) {
    char open = fw_json_peek(json);
    if (open != '[' && open != '{') {
        fw_column_type type;
        double number;
        return fw_json_scalar(json, &type, &number);
    }
    if (depth > FW_MAX_JSON_DEPTH) {
        return fw_json_fail(json, "it is nested over 64 deep; flatten it");
    }
    for (size_t i = 0; fw_json_next(json, open == '[' ? ']' : '}', i); i++) {
        fw_json_skip(json, depth + 1);
    }
    return !json->failed;
}
