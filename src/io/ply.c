#include "io/ply.h"

#include "base/error.h"
#include "data/table.h"
#include "io/encoding.h"
#include "io/mesh_write.h"
#include "io/ply_labels.h"

#include <math.h>
#include <stdlib.h>

typedef struct ply_reader {
    const fw_ply_header *header;
    fw_cursor cursor;
    fw_span words; /**< What is left of a row of text. */
    fw_span word;  /**< The last that was taken from it. */
    const fw_ply_element *vertices;
    fw_table *table;
    bool out_of_memory;
} ply_reader;

static bool take_value(ply_reader *reader, const fw_scalar *type, double *value) {
    fw_cursor *cursor = &reader->cursor;
    if (!reader->header->binary) {
        reader->word = fw_span_take_word(&reader->words);
        return fw_span_number(reader->word, value);
    }
    if ((size_t)(cursor->end - cursor->at) < type->size) {
        return false;
    }
    *value = fw_scalar_load(type, cursor->at, reader->header->big_endian);
    cursor->at += type->size;
    return true;
}

static bool keep_item(ply_reader *reader, fw_ply_list *list, double value, fw_error *error) {
    if (!list) {
        return true;
    }
    double *items = fw_grow(list->items, &list->capacity, list->count + 1, sizeof *items, error);
    reader->out_of_memory = !items;
    if (items) {
        list->items = items;
        items[list->count++] = value;
    }
    return items != NULL;
}

static bool take_list(ply_reader *reader, const fw_ply_property *property, fw_error *error) {
    double count;
    if (!take_value(reader, property->count_type, &count) || !(count >= 0 && count <= UINT32_MAX) ||
        count != floor(count) || !keep_item(reader, property->list, count, error)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        double value;
        if (!take_value(reader, property->type, &value) ||
            !keep_item(reader, property->list, value, error)) {
            return false;
        }
    }
    return true;
}

static bool reject_value(ply_reader *reader, const fw_ply_element *element, size_t row, size_t line,
                         fw_span name, fw_error *error) {
    const char *path = reader->cursor.path;
    if (reader->header->binary ||
        (!reader->word.length && !fw_cursor_pass_space(&reader->cursor))) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it is cut off after %zu of its %zu rows of %.*s; export it again", path,
                       row, element->rows, FW_SPAN_QUOTED(element->name));
    }
    return fw_fail_at(error, path, line, "%.*s is \"%.*s\"; give a number for each property",
                      FW_SPAN_QUOTED(name), FW_SPAN_QUOTED(reader->word));
}

static bool read_row(ply_reader *reader, const fw_ply_element *element, size_t row,
                     fw_error *error) {
    bool text = !reader->header->binary;
    size_t line = 0;
    if (text) {
        fw_cursor_pass_space(&reader->cursor);
        line = reader->cursor.line;
        reader->words = fw_cursor_take_line(&reader->cursor);
    }
    for (size_t i = 0; i < element->property_count; i++) {
        const fw_ply_property *property = &element->properties[i];
        double unused;
        double *value = property->values ? &property->values[row] : &unused;
        if (property->count_type ? !take_list(reader, property, error)
                                 : !take_value(reader, property->type, value)) {
            return !reader->out_of_memory &&
                   reject_value(reader, element, row, line, property->name, error);
        }
    }
    if (text && fw_span_trim(reader->words).length > 0) {
        return fw_fail_at(error, reader->cursor.path, line,
                          "this row has more values than %.*s has properties; correct the header",
                          FW_SPAN_QUOTED(element->name));
    }
    return !text || element != reader->vertices ||
           fw_table_mark_line(reader->table, row, line, error);
}

static bool read_elements(ply_reader *reader, fw_error *error) {
    for (size_t i = 0; i < reader->header->element_count; i++) {
        const fw_ply_element *element = &reader->header->elements[i];
        for (size_t row = 0; row < element->rows && element->property_count > 0; row++) {
            if (!read_row(reader, element, row, error)) {
                return false;
            }
        }
    }
    return !fw_cursor_pass_space(&reader->cursor) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it goes on past the rows that its header states; correct the header, or "
                   "export it again",
                   reader->cursor.path);
}

bool fw_ply_rows_read(fw_cursor cursor, const fw_ply_header *header, fw_error *error) {
    return read_elements(&(ply_reader){.header = header, .cursor = cursor}, error);
}

static bool find_vertices(ply_reader *reader, fw_error *error) {
    for (size_t i = 0; i < reader->header->element_count; i++) {
        const fw_ply_element *element = &reader->header->elements[i];
        if (element->rows > 0 && fw_ply_names_faces(element->name)) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: it has faces, so it is a mesh and not a table of points; export "
                           "its vertices alone, or read a piped mesh with a script's mesh{}",
                           reader->cursor.path);
        }
        if (!reader->vertices && fw_span_is(element->name, "vertex")) {
            reader->vertices = element;
        }
    }
    return reader->vertices ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it has no element named vertex; export the points as vertices",
                   reader->cursor.path);
}

static bool create_table(ply_reader *reader, const fw_notes *notes, fw_error *error) {
    const fw_ply_element *vertices = reader->vertices;
    reader->table = fw_table_create_for(reader->cursor.path, vertices->rows, error);
    for (size_t i = 0; reader->table && i < vertices->property_count; i++) {
        fw_ply_property *property = &vertices->properties[i];
        if (property->count_type) {
            fw_note(notes, "%s: %.*s is a list, which no column can hold, so it is left out",
                    reader->cursor.path, FW_SPAN_QUOTED(property->name));
            continue;
        }
        fw_text name = {0};
        fw_text_append(&name, property->name.bytes, property->name.length);
        if (fw_text_check(&name, error)) {
            property->values = fw_scalar_append_column(reader->table, name.bytes, property->type,
                                                       reader->header->binary, error);
        }
        fw_text_clear(&name);
        if (!property->values) {
            return false;
        }
    }
    return reader->table != NULL;
}

static fw_table *read_points(const fw_source *source, const fw_notes *notes, fw_error *error) {
    fw_ply_header *header = fw_alloc(1, sizeof *header, error);
    ply_reader reader = {.header = header, .cursor = fw_cursor_start(source)};
    if (!header || !fw_ply_header_read(&reader.cursor, header, error) ||
        !find_vertices(&reader, error) || !create_table(&reader, notes, error) ||
        !read_elements(&reader, error) || !fw_ply_apply_labels(source, reader.table, error)) {
        fw_table_destroy(reader.table);
        reader.table = NULL;
    }
    free(header);
    return reader.table;
}

static fw_table *read_ply(fw_source *source, const fw_notes *notes, fw_error *error) {
    return fw_encoding_is_marked(source) ? fw_encoding_read(source, read_points, notes, error)
                                         : read_points(source, notes, error);
}

const fw_format fw_ply_format = {
    .extensions = ".ply",
    .read_polygons = fw_ply_read_polygons,
    .read_table = read_ply,
    .write_table = fw_ply_write,
    .write_mesh = fw_ply_write_mesh,
};
