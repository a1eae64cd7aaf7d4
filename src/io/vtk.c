// VTK's legacy format: sections that each start with a line of text, and go on with an array that
// is text or big-endian binary. The points and the data on them are read, and cells are skipped.
#include "base/error.h"
#include "data/table.h"
#include "io/encoding.h"
#include "io/format.h"
#include "io/scalar.h"

#include <stdio.h>

enum {
    MAX_WORDS = 4,
    MAX_COMPONENTS = 256,
    MAX_NAME_BYTES = 256,
};

typedef struct vtk_reader {
    fw_cursor cursor;
    bool binary;
    fw_span line, words[MAX_WORDS]; /**< What starts the section. */
    size_t line_number;
    fw_table *table;
    size_t tuples; /**< In each array of the POINT_DATA or CELL_DATA being read. */
    bool on_points;
    bool has_faces;
} vtk_reader;

typedef struct vtk_array {
    fw_span name;
    const char *const *part_names; /**< Instead of `name`, for up to four components. */
    const fw_scalar *type;
    size_t tuples, components;
    bool kept;
} vtk_array;

static void take_section_line(vtk_reader *reader) {
    fw_cursor_pass_space(&reader->cursor);
    reader->line_number = reader->cursor.line;
    reader->line = fw_cursor_take_line(&reader->cursor);
    fw_span rest = reader->line;
    for (size_t i = 0; i < MAX_WORDS; i++) {
        reader->words[i] = fw_span_take_word(&rest);
    }
}

static bool comes_next(const vtk_reader *reader, const char *keyword) {
    fw_cursor ahead = reader->cursor;
    return fw_span_is(fw_cursor_take_word(&ahead), keyword);
}

static bool reject_cut(const vtk_reader *reader, fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT, "%s: it is cut off in \"%.*s\"; export it again",
                   reader->cursor.path, FW_SPAN_QUOTED(reader->line));
}

static bool reject_section(const vtk_reader *reader, fw_error *error) {
    if (reader->cursor.at == reader->cursor.end) {
        return reject_cut(reader, error);
    }
    fw_error_set(error, FW_ERROR_INPUT,
                 "\"%.*s\" cannot be read; export POLYDATA or an UNSTRUCTURED_GRID, with only "
                 "arrays of numbers",
                 FW_SPAN_QUOTED(reader->line));
    if (reader->binary) {
        fw_error_prefix(error, "%s: ", reader->cursor.path);
    } else {
        fw_error_prefix(error, "%s:%zu: ", reader->cursor.path, reader->line_number);
    }
    return false;
}

static bool check_array(const vtk_reader *reader, const vtk_array *array, fw_error *error) {
    if (!array->type || array->components < 1 || array->components > MAX_COMPONENTS) {
        return reject_section(reader, error);
    }
    size_t left = (size_t)(reader->cursor.end - reader->cursor.at);
    size_t most = reader->binary ? left / array->type->size : (left + 1) / 2;
    return array->tuples <= most / array->components || reject_cut(reader, error);
}

static double *add_column(vtk_reader *reader, const vtk_array *array, size_t part,
                          fw_error *error) {
    char name[MAX_NAME_BYTES + FW_NUMBER_TEXT_SIZE];
    int length = (int)FW_MIN(array->name.length, MAX_NAME_BYTES);
    if (array->part_names) {
        snprintf(name, sizeof name, "%s", array->part_names[part]);
    } else if (array->components == 1) {
        snprintf(name, sizeof name, "%.*s", length, array->name.bytes);
    } else if (array->components == 3) {
        snprintf(name, sizeof name, "%.*s_%c", length, array->name.bytes, "xyz"[part]);
    } else {
        snprintf(name, sizeof name, "%.*s_%zu", length, array->name.bytes, part);
    }
    return fw_scalar_append_column(reader->table, name, array->type, reader->binary, error);
}

static bool take_value(vtk_reader *reader, const fw_scalar *type, double *value, fw_error *error) {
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

/** An array may be followed by a block about it, which ends at an empty line. */
static void skip_metadata(vtk_reader *reader) {
    if (comes_next(reader, "METADATA")) {
        fw_cursor_pass_space(&reader->cursor);
        while (fw_span_trim(fw_cursor_take_line(&reader->cursor)).length > 0) {
        }
    }
}

static bool read_array(vtk_reader *reader, vtk_array array, fw_error *error) {
    if (!check_array(reader, &array, error)) {
        return false;
    }
    double *columns[MAX_COMPONENTS] = {0};
    for (size_t part = 0; array.kept && part < array.components; part++) {
        columns[part] = add_column(reader, &array, part, error);
        if (!columns[part]) {
            return false;
        }
    }
    for (size_t row = 0; row < array.tuples; row++) {
        for (size_t part = 0; part < array.components; part++) {
            double unused;
            if (!take_value(reader, array.type, array.kept ? &columns[part][row] : &unused,
                            error)) {
                return false;
            }
        }
    }
    skip_metadata(reader);
    return true;
}

static bool read_points(vtk_reader *reader, fw_error *error) {
    static const char *const axes[] = {"x", "y", "z"};
    vtk_array array = {.part_names = axes,
                       .type = fw_scalar_find(reader->words[2]),
                       .components = 3,
                       .kept = true};
    if (reader->table || !fw_span_count(reader->words[1], &array.tuples)) {
        return reject_section(reader, error);
    }
    reader->table = fw_table_create_for(reader->cursor.path, array.tuples, error);
    return reader->table && read_array(reader, array, error);
}

static bool skip_numbers(vtk_reader *reader, fw_span count, const fw_scalar *type,
                         size_t components, fw_error *error) {
    vtk_array array = {.type = type, .components = components};
    return fw_span_count(count, &array.tuples) ? read_array(reader, array, error)
                                               : reject_section(reader, error);
}

/** From version 5 on, cells are two arrays with lines of their own. */
static bool skip_cells(vtk_reader *reader, fw_error *error) {
    fw_span counts[] = {reader->words[1], reader->words[2]};
    if (!comes_next(reader, "OFFSETS")) {
        return skip_numbers(reader, counts[1], fw_scalar_named("int"), 1, error);
    }
    for (size_t i = 0; i < 2; i++) {
        take_section_line(reader);
        if (!skip_numbers(reader, counts[i], fw_scalar_find(reader->words[1]), 1, error)) {
            return false;
        }
    }
    return true;
}

static bool read_field(vtk_reader *reader, fw_error *error) {
    size_t count;
    if (!fw_span_count(reader->words[2], &count)) {
        return reject_section(reader, error);
    }
    for (size_t i = 0; i < count; i++) {
        if (!fw_cursor_pass_space(&reader->cursor)) {
            return reject_cut(reader, error);
        }
        take_section_line(reader);
        vtk_array array = {.name = reader->words[0], .type = fw_scalar_find(reader->words[3])};
        if (!fw_span_count(reader->words[1], &array.components) ||
            !fw_span_count(reader->words[2], &array.tuples)) {
            return reject_section(reader, error);
        }
        array.kept = reader->on_points && array.tuples == reader->tuples;
        if (!read_array(reader, array, error)) {
            return false;
        }
    }
    return true;
}

static bool start_data(vtk_reader *reader, fw_error *error) {
    reader->on_points = fw_span_is(reader->words[0], "POINT_DATA");
    if (!reader->table || !fw_span_count(reader->words[1], &reader->tuples)) {
        return reject_section(reader, error);
    }
    return !reader->on_points || reader->tuples == fw_table_rows(reader->table) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it has %zu POINTS but POINT_DATA for %zu; export it again",
                   reader->cursor.path, fw_table_rows(reader->table), reader->tuples);
}

/** Colours are bytes in a binary file, and fractions in text. */
static const fw_scalar *colour_type(const vtk_reader *reader) {
    return fw_scalar_named(reader->binary ? "uchar" : "float");
}

static bool read_attribute(vtk_reader *reader, fw_error *error) {
    static const char *const colour_parts[] = {"red", "green", "blue", "alpha"};
    const fw_span *words = reader->words;
    vtk_array array = {.name = words[1],
                       .type = fw_scalar_find(words[2]),
                       .tuples = reader->tuples,
                       .kept = reader->on_points};
    if (fw_span_is(words[0], "SCALARS")) {
        array.components = fw_span_count(words[3], &array.components) ? array.components : 1;
        if (array.type && comes_next(reader, "LOOKUP_TABLE")) {
            fw_cursor_pass_space(&reader->cursor);
            fw_cursor_take_line(&reader->cursor);
        } else if (reader->binary) {
            return reject_section(reader, error);
        }
    } else if (fw_span_is(words[0], "COLOR_SCALARS")) {
        array.type = colour_type(reader);
        fw_span_count(words[2], &array.components);
        array.part_names = array.components == 3 || array.components == 4 ? colour_parts : NULL;
    } else if (fw_span_is(words[0], "TEXTURE_COORDINATES")) {
        array.type = fw_scalar_find(words[3]);
        fw_span_count(words[2], &array.components);
    } else if (fw_span_is(words[0], "VECTORS") || fw_span_is(words[0], "NORMALS")) {
        array.components = 3;
    } else if (fw_span_is(words[0], "TENSORS") || fw_span_is(words[0], "TENSORS6")) {
        array.components = fw_span_is(words[0], "TENSORS") ? 9 : 6;
    } else if (fw_span_is(words[0], "GLOBAL_IDS") || fw_span_is(words[0], "PEDIGREE_IDS")) {
        array.components = 1;
    }
    return read_array(reader, array, error);
}

static bool read_section(vtk_reader *reader, fw_error *error) {
    take_section_line(reader);
    fw_span keyword = reader->words[0];
    bool faces = fw_span_is(keyword, "POLYGONS") || fw_span_is(keyword, "TRIANGLE_STRIPS");
    if (fw_span_is(keyword, "DATASET")) {
        return fw_span_is(reader->words[1], "POLYDATA") ||
               fw_span_is(reader->words[1], "UNSTRUCTURED_GRID") ||
               fw_span_is(reader->words[1], "STRUCTURED_GRID") || reject_section(reader, error);
    }
    if (fw_span_is(keyword, "POINTS")) {
        return read_points(reader, error);
    }
    if (faces || fw_span_is(keyword, "CELLS") || fw_span_is(keyword, "VERTICES") ||
        fw_span_is(keyword, "LINES")) {
        reader->has_faces |= faces && !fw_span_is(reader->words[1], "0");
        return skip_cells(reader, error);
    }
    if (fw_span_is(keyword, "CELL_TYPES")) {
        return skip_numbers(reader, reader->words[1], fw_scalar_named("int"), 1, error);
    }
    if (fw_span_is(keyword, "LOOKUP_TABLE")) {
        return skip_numbers(reader, reader->words[2], colour_type(reader), 4, error);
    }
    if (fw_span_is(keyword, "POINT_DATA") || fw_span_is(keyword, "CELL_DATA")) {
        return start_data(reader, error);
    }
    if (fw_span_is(keyword, "FIELD")) {
        return read_field(reader, error);
    }
    return fw_span_is(keyword, "DIMENSIONS") || read_attribute(reader, error);
}

static bool read_header(vtk_reader *reader, fw_error *error) {
    take_section_line(reader);
    if (!fw_span_is(reader->words[1], "vtk")) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it does not start with \"# vtk\"; export it in VTK's legacy format",
                       reader->cursor.path);
    }
    fw_cursor_take_line(&reader->cursor);
    take_section_line(reader);
    reader->binary = fw_span_is(reader->words[0], "BINARY");
    return reader->binary || fw_span_is(reader->words[0], "ASCII") ||
           fw_fail_at(error, reader->cursor.path, reader->line_number,
                      "ASCII or BINARY should be here, below the title; export the file again");
}

static fw_table *read_sections(const fw_source *source, const fw_notes *notes, fw_error *error) {
    vtk_reader reader = {.cursor = fw_cursor_start(source)};
    bool read = read_header(&reader, error);
    while (read && fw_cursor_pass_space(&reader.cursor)) {
        read = read_section(&reader, error);
    }
    if (!read) {
        fw_table_destroy(reader.table);
        return NULL;
    }
    if (!reader.table) {
        fw_error_set(error, FW_ERROR_INPUT, "%s: it has no POINTS; export it again", source->path);
    } else if (reader.has_faces) {
        fw_note(notes, "%s: its points are read, and its faces are not", source->path);
    }
    return reader.table;
}

static fw_table *read_vtk(fw_source *source, const fw_notes *notes, fw_error *error) {
    return fw_encoding_is_marked(source) ? fw_encoding_read(source, read_sections, notes, error)
                                         : read_sections(source, notes, error);
}

const fw_format fw_vtk_format = {.extensions = ".vtk", .read_table = read_vtk};
