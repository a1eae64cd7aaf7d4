#include "script/call_site.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static int line_at(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
    }
    return line;
}

/** The end of the long bracket that opens at `at`, or NULL if none does. */
static const char *skip_long_bracket(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[') {
        return NULL;
    }
    for (at += level + 2; *at; at++) {
        if (*at == ']' && strspn(at + 1, "=") == level && at[1 + level] == ']') {
            return at + level + 2;
        }
    }
    return at;
}

static const char *skip_blanks(const char *at) {
    for (at += strspn(at, " \t\n"); at[0] == '-' && at[1] == '-'; at += strspn(at, " \t\n")) {
        const char *end = skip_long_bracket(at + 2);
        at = end ? end : at + strcspn(at, "\n");
    }
    return at;
}

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

/** A token is a word, a string, or any other one character. */
static const char *skip_token(const char *at) {
    const char *end = skip_long_bracket(at);
    if (end) {
        return end;
    }
    end = at + 1;
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at) {
            end += end[0] == '\\' && end[1] ? 2 : 1;
        }
        return end + (*end != '\0');
    }
    while (is_in_word(*at) && is_in_word(*end)) {
        end++;
    }
    return end;
}

static bool is_word(const char *at, const char *end, const char *word) {
    return word && strlen(word) == (size_t)(end - at) && strncmp(at, word, strlen(word)) == 0;
}

/** Searches the expression that starts on the line at `at`. */
static const char *find_key(const char *at, const char *function, const char *key) {
    const char *named = NULL;
    int depth = 0;
    int call_depth = -1; /**< In braces, of the latest call of the function. */
    int braces = 0;
    for (at = skip_blanks(at); *at;) {
        const char *end = skip_token(at);
        const char *next = skip_blanks(end);
        if (is_word(at, end, key) && *next == '=' && call_depth >= 0 && braces == call_depth + 1) {
            return at;
        }
        if (is_word(at, end, function) && *next && strchr("{(\"'[", *next)) {
            named = named ? named : at;
            call_depth = braces;
        }
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        braces += (*at == '{') - (*at == '}');
        call_depth = *at == '}' && braces <= call_depth ? -1 : call_depth;
        if (depth <= 0 && *next != ':' && *next != '{' && memchr(end, '\n', (size_t)(next - end))) {
            break;
        }
        at = next;
    }
    return named;
}

fw_place fw_script_place_of_key(lua_State *lua, const char *function, const char *key) {
    fw_place place = fw_script_place(lua);
    const fw_script_file *file = fw_script_of(lua)->files;
    while (file && strcmp(file->path, place.path) != 0) {
        file = file->older;
    }
    if (file && place.line > 0) {
        const char *at = file->text;
        for (int line = 1; line < place.line && *at; at++) {
            line += *at == '\n';
        }
        const char *found = find_key(at, function, key);
        place.line = found ? line_at(file->text, found) : place.line;
    }
    return place;
}

fw_place fw_script_place_of_text(lua_State *lua, const char *text) {
    for (const fw_script_file *file = fw_script_of(lua)->files; file; file = file->older) {
        const char *found = *text ? strstr(file->text, text) : NULL;
        if (found) {
            return (fw_place){file->path, line_at(file->text, found)};
        }
    }
    return (fw_place){0};
}

fw_place fw_script_place_of_code(lua_State *lua, const char *function, const char *code) {
    fw_place place = fw_script_place_of_text(lua, code);
    if (place.line == 0) {
        place = fw_script_place_of_key(lua, function, "code");
        place = (fw_place){lua_pushfstring(lua, "%s:%d: code", place.path, place.line), 1};
    }
    return place;
}

void fw_script_raise_in_call(lua_State *lua, const char *function, const char *key,
                             const fw_error *error) {
    fw_error said = *error;
    size_t length = strlen(function);
    if (strncmp(said.message, function, length) != 0 || said.message[length] != ':') {
        fw_error_prefix(&said, "%s: ", function);
    }
    // A message about a value starts with the name of its parameter.
    char first_word[64] = "";
    sscanf(said.message + length + 1, " %63[a-z_0-9]", first_word);
    fw_script_raise_at(lua, fw_script_place_of_key(lua, function, key ? key : first_word),
                       said.message);
}
