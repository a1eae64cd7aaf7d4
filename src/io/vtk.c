// VTK's legacy format. The points and the data on them are read, and cells are skipped.
#include "base/error.h"
#include "data/table.h"
#include "io/encoding.h"
#include "io/format.h"
#include "io/scalar.h"
#include "io/vtk_array.h"

#define SPAN(text) ((fw_span){text, sizeof(text) - 1})

typedef struct vtk_file {
    fw_vtk_reader reader;
    size_t tuples; /**< In each array of the POINT_DATA or CELL_DATA being read. */
    bool on_points;
    bool has_faces;
} vtk_file;

/** A section's words may be on any lines. */
static fw_span take_word(fw_vtk_reader *reader) {
    return fw_cursor_take_word(&reader->cursor);
}

static bool take_count(fw_vtk_reader *reader, size_t *count, fw_error *error) {
    return fw_span_count(take_word(reader), count) || fw_vtk_reject(reader, error);
}

static bool read_points(fw_vtk_reader *reader, fw_error *error) {
    static const char *const axes[] = {"x", "y", "z"};
    fw_vtk_array array = {.part_names = axes, .components = 3, .kept = true};
    if (!take_count(reader, &array.tuples, error)) {
        return false;
    }
    array.type = take_word(reader);
    if (reader->table || !fw_scalar_find(array.type)) {
        return fw_vtk_reject(reader, error);
    }
    reader->table = fw_table_create_for(reader->cursor.path, array.tuples, error);
    return reader->table && fw_vtk_read_array(reader, array, error);
}

static bool skip_array(fw_vtk_reader *reader, fw_span type, size_t tuples, size_t components,
                       fw_error *error) {
    return fw_vtk_read_array(
        reader, (fw_vtk_array){.type = type, .tuples = tuples, .components = components}, error);
}

/** From version 5 on, cells are two arrays with sections of their own. */
static bool skip_cells(vtk_file *file, bool faces, fw_error *error) {
    fw_vtk_reader *reader = &file->reader;
    size_t counts[2];
    if (!take_count(reader, &counts[0], error) || !take_count(reader, &counts[1], error)) {
        return false;
    }
    file->has_faces |= faces && counts[1] > 0;
    if (!fw_vtk_comes_next(reader, "OFFSETS")) {
        return skip_array(reader, SPAN("int"), counts[1], 1, error);
    }
    for (size_t i = 0; i < 2; i++) {
        fw_vtk_take_keyword(reader);
        if (!skip_array(reader, take_word(reader), counts[i], 1, error)) {
            return false;
        }
    }
    return true;
}

static bool read_field(vtk_file *file, fw_error *error) {
    fw_vtk_reader *reader = &file->reader;
    size_t count;
    take_word(reader);
    if (!take_count(reader, &count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!fw_cursor_pass_space(&reader->cursor)) {
            return fw_vtk_reject(reader, error);
        }
        fw_vtk_array array = {.name = fw_vtk_take_keyword(reader)};
        if (fw_span_is(array.name, "NULL_ARRAY")) {
            continue;
        }
        if (!take_count(reader, &array.components, error) ||
            !take_count(reader, &array.tuples, error)) {
            return false;
        }
        array.type = take_word(reader);
        array.kept = file->on_points && array.tuples == file->tuples;
        if (!fw_vtk_read_array(reader, array, error)) {
            return false;
        }
    }
    return true;
}

static bool start_data(vtk_file *file, bool on_points, fw_error *error) {
    fw_vtk_reader *reader = &file->reader;
    file->on_points = on_points;
    if (!fw_span_count(take_word(reader), &file->tuples) || !reader->table) {
        return fw_vtk_reject(reader, error);
    }
    return !on_points || file->tuples == fw_table_rows(reader->table) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it has %zu POINTS but POINT_DATA for %zu; export it again",
                   reader->cursor.path, fw_table_rows(reader->table), file->tuples);
}

/** Colours are bytes in a binary file, and fractions in text. */
static fw_span colour_type(const fw_vtk_reader *reader) {
    return reader->binary ? SPAN("uchar") : SPAN("float");
}

/** The count of components may be left out, and in text people leave out the table too. */
static bool describe_scalars(fw_vtk_reader *reader, fw_vtk_array *array, fw_error *error) {
    array->type = take_word(reader);
    fw_vtk_reader ahead = *reader;
    if (fw_span_count(take_word(&ahead), &array->components) &&
        (ahead.cursor.line == reader->cursor.line || fw_vtk_comes_next(&ahead, "LOOKUP_TABLE"))) {
        *reader = ahead;
    } else {
        array->components = 1;
    }
    if (!fw_vtk_comes_next(reader, "LOOKUP_TABLE")) {
        return !reader->binary || fw_vtk_reject(reader, error);
    }
    take_word(reader);
    take_word(reader);
    return true;
}

static size_t components_of(fw_span keyword) {
    static const struct {
        const char *keyword;
        size_t components;
    } attributes[] = {{"VECTORS", 3},    {"NORMALS", 3},      {"TENSORS", 9},   {"TENSORS6", 6},
                      {"GLOBAL_IDS", 1}, {"PEDIGREE_IDS", 1}, {"EDGE_FLAGS", 1}};
    for (size_t i = 0; i < FW_COUNT_OF(attributes); i++) {
        if (fw_span_is(keyword, attributes[i].keyword)) {
            return attributes[i].components;
        }
    }
    return 0;
}

static bool read_attribute(vtk_file *file, fw_span keyword, fw_error *error) {
    static const char *const colour_parts[] = {"red", "green", "blue", "alpha"};
    fw_vtk_reader *reader = &file->reader;
    fw_vtk_array array = {.name = take_word(reader),
                          .tuples = file->tuples,
                          .components = components_of(keyword),
                          .kept = file->on_points};
    bool described = true;
    if (fw_span_is(keyword, "SCALARS")) {
        described = describe_scalars(reader, &array, error);
    } else if (fw_span_is(keyword, "COLOR_SCALARS")) {
        described = take_count(reader, &array.components, error);
        array.type = colour_type(reader);
        array.part_names = array.components == 3 || array.components == 4 ? colour_parts : NULL;
    } else if (fw_span_is(keyword, "TEXTURE_COORDINATES")) {
        described = take_count(reader, &array.components, error);
        array.type = take_word(reader);
    } else if (array.components > 0) {
        array.type = take_word(reader);
    }
    return described && fw_vtk_read_array(reader, array, error);
}

static bool read_section(vtk_file *file, fw_error *error) {
    fw_vtk_reader *reader = &file->reader;
    fw_span keyword = fw_vtk_take_keyword(reader);
    bool faces = fw_span_is(keyword, "POLYGONS") || fw_span_is(keyword, "TRIANGLE_STRIPS");
    size_t count;
    if (fw_span_is(keyword, "DATASET")) {
        fw_span kind = take_word(reader);
        return fw_span_is(kind, "POLYDATA") || fw_span_is(kind, "UNSTRUCTURED_GRID") ||
               fw_span_is(kind, "STRUCTURED_GRID") || fw_vtk_reject(reader, error);
    }
    if (fw_span_is(keyword, "POINTS")) {
        return read_points(reader, error);
    }
    if (faces || fw_span_is(keyword, "CELLS") || fw_span_is(keyword, "VERTICES") ||
        fw_span_is(keyword, "LINES")) {
        return skip_cells(file, faces, error);
    }
    if (fw_span_is(keyword, "CELL_TYPES")) {
        return take_count(reader, &count, error) &&
               skip_array(reader, SPAN("int"), count, 1, error);
    }
    if (fw_span_is(keyword, "LOOKUP_TABLE")) {
        take_word(reader);
        return take_count(reader, &count, error) &&
               skip_array(reader, colour_type(reader), count, 4, error);
    }
    if (fw_span_is(keyword, "POINT_DATA") || fw_span_is(keyword, "CELL_DATA")) {
        return start_data(file, fw_span_is(keyword, "POINT_DATA"), error);
    }
    if (fw_span_is(keyword, "FIELD")) {
        return read_field(file, error);
    }
    int grid_numbers = fw_span_is(keyword, "DIMENSIONS") ? 3
                       : fw_span_is(keyword, "EXTENT")   ? 6
                                                         : 0;
    for (int i = 0; i < grid_numbers; i++) {
        take_word(reader);
    }
    return grid_numbers > 0 || read_attribute(file, keyword, error);
}

static bool read_header(fw_vtk_reader *reader, fw_error *error) {
    take_word(reader);
    if (!fw_span_is(take_word(reader), "vtk")) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it does not start with \"# vtk\"; export it in VTK's legacy format",
                       reader->cursor.path);
    }
    fw_cursor_take_line(&reader->cursor);
    fw_cursor_take_line(&reader->cursor);
    fw_span encoding = fw_vtk_take_keyword(reader);
    reader->binary = fw_span_is(encoding, "BINARY");
    return reader->binary || fw_span_is(encoding, "ASCII") ||
           fw_fail_at(error, reader->cursor.path, reader->line_number,
                      "ASCII or BINARY should be here, below the title; export the file again");
}

static fw_table *read_sections(const fw_source *source, const fw_notes *notes, fw_error *error) {
    vtk_file file = {.reader = {.cursor = fw_cursor_start(source), .notes = notes}};
    bool read = read_header(&file.reader, error);
    while (read && fw_cursor_pass_space(&file.reader.cursor)) {
        read = read_section(&file, error);
    }
    fw_table *table = file.reader.table;
    if (!read) {
        fw_table_destroy(table);
        return NULL;
    }
    if (!table) {
        fw_error_set(error, FW_ERROR_INPUT, "%s: it has no POINTS; export it again", source->path);
    } else if (file.has_faces) {
        fw_note(notes, "%s: its points are read, and its faces are not", source->path);
    }
    return table;
}

static fw_table *read_vtk(fw_source *source, const fw_notes *notes, fw_error *error) {
    return fw_encoding_is_marked(source) ? fw_encoding_read(source, read_sections, notes, error)
                                         : read_sections(source, notes, error);
}

const fw_format fw_vtk_format = {.extensions = ".vtk", .read_table = read_vtk};
