#include "fieldwork/preset.h"

#include "base/error.h"
#include "base/text.h"
#include "io/encoding.h"
#include "io/output.h"
#include "io/source.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define EXAMPLE "{\"parameters\": {\"blend\": 12}}"

static json_t *load(const char *path, fw_error *error) {
    const fw_source_limit limit = {FW_MAX_PRESET_BYTES, "check that it is a preset"};
    fw_arena arena = {0};
    fw_source source;
    json_t *root = NULL;
    if (fw_source_read_within(&source, path, limit, &arena, error)) {
        size_t mark = fw_encoding_mark_length(&source);
        json_error_t fault;
        root = json_loadb(source.bytes + mark, source.size - mark,
                          JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
        if (!root) {
            fw_error_set(error, FW_ERROR_INPUT, "%s:%d: %s; a preset is UTF-8 JSON, as in " EXAMPLE,
                         path, FW_MAX(fault.line, 1), fault.text);
        }
    }
    fw_arena_clear(&arena);
    return root;
}

static bool append_number(fw_text *text, const char *before, const json_t *value) {
    char digits[FW_NUMBER_TEXT_SIZE];
    fw_number_format(json_number_value(value), digits);
    fw_text_printf(text, "%s%s", before, digits);
    return json_is_number(value);
}

static bool append_value(fw_text *text, const json_t *value) {
    if (json_is_string(value) || json_is_boolean(value)) {
        fw_text_printf(text, "%s",
                       json_is_string(value) ? json_string_value(value)
                       : json_is_true(value) ? "true"
                                             : "false");
        return true;
    }
    if (!json_is_array(value)) {
        return append_number(text, "", value);
    }
    bool numbers = json_array_size(value) > 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        numbers &= append_number(text, i ? "," : "", json_array_get(value, i));
    }
    return numbers;
}

/** Each setting, with a NUL after it. */
static bool list_settings(const char *path, json_t *parameters, fw_text *text, fw_error *error) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(parameters, name, value) {
        fw_text_printf(text, "%s=", name);
        if (!*name || strchr(name, '=')) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: \"%.80s\" is no parameter's name; correct it", path, name);
        }
        if (!append_value(text, value)) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: %.80s has no value that a parameter takes; give a number, true, "
                           "false, a string or a list of numbers",
                           path, name);
        }
        fw_text_append(text, "", 1);
    }
    return fw_text_check(text, error);
}

char **fw_preset_read(const char *path, fw_error *error) {
    json_t *root = load(path, error);
    json_t *parameters = json_object_get(root, "parameters");
    parameters = json_is_object(parameters) ? parameters : root;
    if (root && !json_is_object(root)) {
        fw_error_set(error, FW_ERROR_INPUT, "%s: it is a list; a preset is as in " EXAMPLE, path);
    }
    fw_text text = {0};
    size_t count = json_object_size(parameters);
    char **settings = json_is_object(root) && list_settings(path, parameters, &text, error)
                          ? fw_alloc((count + 1) * sizeof(char *) + text.length, 1, error)
                          : NULL;
    char *setting =
        settings ? memcpy(settings + count + 1, fw_text_string(&text), text.length) : NULL;
    for (size_t i = 0; setting && i < count; i++, setting += strlen(setting) + 1) {
        settings[i] = setting;
    }
    fw_text_clear(&text);
    json_decref(root);
    return settings;
}

/** Whether reading it as a JSON number would give this very text again. */
static bool is_plain_number(const char *text, size_t length) {
    double number = 0;
    char digits[FW_NUMBER_TEXT_SIZE];
    return fw_number_parse(text, length, &number) && isfinite(number) &&
           fw_number_format(number, digits) == length && memcmp(digits, text, length) == 0;
}

static bool put_string(FILE *file, const char *text, size_t length) {
    json_t *string = json_stringn(text, length);
    bool written = string && json_dumpf(string, file, JSON_ENCODE_ANY) == 0;
    json_decref(string);
    return written;
}

/** Numbers keep their shortest digits, which Jansson would not give them. */
static bool put_value(FILE *file, const char *text) {
    bool numbers = true;
    for (const char *part = text; numbers && part; part = strchr(part, ',')) {
        part += *part == ',' && part != text;
        numbers = is_plain_number(part, strcspn(part, ","));
    }
    if (numbers || strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        bool several = strchr(text, ',');
        fprintf(file, "%s%s%s", several ? "[" : "", text, several ? "]" : "");
        return true;
    }
    return put_string(file, text, strlen(text));
}

static bool put_setting(const fw_output *output, const char *setting, size_t name_length,
                        fw_error *error) {
    // Jansson fails alike for bad UTF-8 and for want of memory.
    errno = 0;
    if (name_length > 0 && setting[name_length] && put_string(output->file, setting, name_length) &&
        fputs(": ", output->file) >= 0 && put_value(output->file, setting + name_length + 1)) {
        return true;
    }
    return errno == ENOMEM ? fw_fail(error, FW_ERROR_SYSTEM,
                                     "%s: out of memory to write it; free some", output->path)
                           : fw_fail(error, FW_ERROR_USAGE,
                                     "%s: \"%.80s\" is no NAME=VALUE in UTF-8; correct it",
                                     output->path, setting);
}

static bool is_overridden(const char *const *setting, size_t name_length) {
    for (const char *const *later = setting + 1; *later; later++) {
        if (strncmp(*later, *setting, name_length + 1) == 0) {
            return true;
        }
    }
    return false;
}

bool fw_preset_write(const char *const *settings, const char *path, fw_error *error) {
    fw_output output;
    if (!fw_output_open(&output, path, error)) {
        return false;
    }
    fputs("{\n  \"parameters\": {", output.file);
    bool written = true;
    for (const char *gap = ""; written && settings && *settings; settings++) {
        size_t length = strcspn(*settings, "=");
        if (!is_overridden(settings, length)) {
            fprintf(output.file, "%s\n    ", gap);
            gap = ",";
            written = put_setting(&output, *settings, length, error);
        }
    }
    fputs("\n  }\n}\n", output.file);
    return fw_output_close(&output, written, error);
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

bool fw_file_is_preset(const char *path) {
    json_t *root = ends_with(path, ".json") ? load(path, NULL) : NULL;
    bool has_parameters = json_is_object(json_object_get(root, "parameters"));
    json_decref(root);
    return has_parameters || ends_with(path, ".preset.json");
}
