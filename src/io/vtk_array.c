#include "io/vtk_array.h"

#include "base/error.h"
#include "data/table.h"
#include "io/scalar.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_COMPONENTS = 256,
    MAX_NAME_BYTES = 256,
    MAX_QUOTED_BYTES = 60,
};

fw_span fw_vtk_take_keyword(fw_vtk_reader *reader) {
    fw_cursor *cursor = &reader->cursor;
    fw_cursor_pass_space(cursor);
    reader->line_number = cursor->line;
    reader->line = (fw_span){cursor->at, 0};
    while (reader->line.length < MAX_QUOTED_BYTES &&
           !strchr("\r\n", cursor->at[reader->line.length])) {
        reader->line.length++;
    }
    return fw_cursor_take_word(cursor);
}

bool fw_vtk_comes_next(const fw_vtk_reader *reader, const char *keyword) {
    fw_cursor ahead = reader->cursor;
    return fw_span_is(fw_cursor_take_word(&ahead), keyword);
}

static bool reject_cut(const fw_vtk_reader *reader, fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT, "%s: it is cut off in \"%.*s\"; export it again",
                   reader->cursor.path, FW_SPAN_QUOTED(reader->line));
}

bool fw_vtk_reject(const fw_vtk_reader *reader, fw_error *error) {
    if (reader->cursor.at == reader->cursor.end) {
        return reject_cut(reader, error);
    }
    fw_error_set(error, FW_ERROR_INPUT,
                 "\"%.*s\" cannot be read; export POLYDATA or an UNSTRUCTURED_GRID",
                 FW_SPAN_QUOTED(reader->line));
    if (reader->binary) {
        fw_error_prefix(error, "%s: ", reader->cursor.path);
    } else {
        fw_error_prefix(error, "%s:%zu: ", reader->cursor.path, reader->line_number);
    }
    return false;
}

/** VTK writes a space, or any byte that is not plain, as %20 is. */
static size_t decode_name(fw_span name, char decoded[MAX_NAME_BYTES + 1]) {
    size_t length = 0;
    for (size_t i = 0; i < name.length && length < MAX_NAME_BYTES; i++) {
        const char *at = name.bytes + i;
        bool coded = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        int byte = coded ? (int)strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : (unsigned char)*at;
        decoded[length++] = (char)(byte < ' ' ? ' ' : byte);
        i += coded ? 2 : 0;
    }
    decoded[length] = '\0';
    return length;
}

static double *add_column(fw_vtk_reader *reader, const fw_vtk_array *array, const fw_scalar *type,
                          size_t part, fw_error *error) {
    char name[MAX_NAME_BYTES + FW_NUMBER_TEXT_SIZE];
    char *ending = name + decode_name(array->name, name);
    if (array->part_names) {
        snprintf(name, sizeof name, "%s", array->part_names[part]);
    } else if (array->components == 3) {
        snprintf(ending, FW_NUMBER_TEXT_SIZE, "_%c", "xyz"[part]);
    } else if (array->components > 1) {
        snprintf(ending, FW_NUMBER_TEXT_SIZE, "_%zu", part);
    }
    return fw_scalar_append_column(reader->table, name, type, reader->binary, error);
}

static bool take_value(fw_vtk_reader *reader, const fw_scalar *type, double *value,
                       fw_error *error) {
    fw_cursor *cursor = &reader->cursor;
    if (reader->binary) {
        *value = fw_scalar_load(type, cursor->at, true);
        cursor->at += type->size;
        return true;
    }
    fw_span word = fw_cursor_take_word(cursor);
    if (word.length == 0) {
        return reject_cut(reader, error);
    }
    return fw_span_number(word, value) ||
           fw_fail_at(error, cursor->path, cursor->line,
                      "\"%.*s\" is not a number; give as many as line %zu states",
                      FW_SPAN_QUOTED(word), reader->line_number);
}

static size_t bytes_left(const fw_vtk_reader *reader) {
    return (size_t)(reader->cursor.end - reader->cursor.at);
}

static bool read_numbers(fw_vtk_reader *reader, const fw_vtk_array *array, fw_error *error) {
    bool bits = fw_span_is(array->type, "bit");
    const fw_scalar *type = bits ? fw_scalar_named("int") : fw_scalar_find(array->type);
    if (!type) {
        return fw_vtk_reject(reader, error);
    }
    if (reader->binary) {
        fw_cursor_take_line(&reader->cursor);
    }
    bool packed = bits && reader->binary;
    size_t left = bytes_left(reader);
    size_t most = packed ? left * CHAR_BIT : reader->binary ? left / type->size : left / 2;
    if (array->tuples > most / array->components) {
        return reject_cut(reader, error);
    }
    double *columns[MAX_COMPONENTS] = {0};
    for (size_t part = 0; array->kept && part < array->components; part++) {
        columns[part] = add_column(reader, array, type, part, error);
        if (!columns[part]) {
            return false;
        }
    }
    size_t count = 0;
    for (size_t row = 0; row < array->tuples; row++) {
        for (size_t part = 0; part < array->components; part++, count++) {
            double unused;
            double *value = array->kept ? &columns[part][row] : &unused;
            if (packed) {
                *value = ((unsigned char)reader->cursor.at[count / CHAR_BIT] << count % CHAR_BIT &
                          0x80) != 0;
            } else if (!take_value(reader, type, value, error)) {
                return false;
            }
        }
    }
    reader->cursor.at += packed ? (count + CHAR_BIT - 1) / CHAR_BIT : 0;
    return true;
}

/** Its length comes first, in 8, 4, 2 or 1 bytes, as the top two bits of that say. */
static bool skip_binary_string(fw_vtk_reader *reader) {
    const unsigned char *at = (const unsigned char *)reader->cursor.at;
    size_t width = (size_t)8 >> (at[0] >> 6);
    if (width > bytes_left(reader)) {
        return false;
    }
    size_t length = at[0] & 0x3f;
    for (size_t i = 1; i < width; i++) {
        length = length << CHAR_BIT | at[i];
    }
    if (length > bytes_left(reader) - width) {
        return false;
    }
    reader->cursor.at += width + length;
    return true;
}

/** Unless they are `counted`, each has a line. */
static bool skip_strings(fw_vtk_reader *reader, const fw_vtk_array *array, bool counted,
                         fw_error *error) {
    fw_cursor_take_line(&reader->cursor);
    for (size_t row = 0; row < array->tuples; row++) {
        for (size_t part = 0; part < array->components; part++) {
            if (bytes_left(reader) == 0 || (counted && !skip_binary_string(reader))) {
                return reject_cut(reader, error);
            }
            if (!counted) {
                fw_cursor_take_line(&reader->cursor);
            }
        }
    }
    if (array->kept) {
        fw_note(reader->notes, "%s: %.*s is an array of text, which is left out",
                reader->cursor.path, FW_SPAN_QUOTED(array->name));
    }
    return true;
}

/** An array may be followed by a block about it. That ends at an empty line, unless the line is a
 *  component's name. */
static void skip_metadata(fw_vtk_reader *reader, size_t components) {
    if (!fw_vtk_comes_next(reader, "METADATA")) {
        return;
    }
    fw_cursor_pass_space(&reader->cursor);
    for (fw_span line; (line = fw_span_trim(fw_cursor_take_line(&reader->cursor))).length > 0;) {
        for (size_t i = 0; fw_span_is(line, "COMPONENT_NAMES") && i < components; i++) {
            fw_cursor_take_line(&reader->cursor);
        }
    }
}

bool fw_vtk_read_array(fw_vtk_reader *reader, fw_vtk_array array, fw_error *error) {
    if (array.components < 1 || array.components > MAX_COMPONENTS) {
        return fw_vtk_reject(reader, error);
    }
    bool strings = fw_span_is(array.type, "string") || fw_span_is(array.type, "utf8_string");
    bool read = strings || fw_span_is(array.type, "variant")
                    ? skip_strings(reader, &array, strings && reader->binary, error)
                    : read_numbers(reader, &array, error);
    if (read) {
        skip_metadata(reader, array.components);
    }
    return read;
}
