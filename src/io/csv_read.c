// Three passes, so that each column is allocated once: the first counts rows and checks their
// shape, the second reads numbers, and the third collects the columns that turned out to be text.
// For plain rows, csv_plain.c stands in for the first two.
#include "io/csv.h"

#include "base/error.h"
#include "base/identifier.h"
#include "base/pages.h"
#include "data/table.h"
#include "io/csv_layout.h"
#include "io/csv_plain.h"

#include <string.h>

typedef struct csv_column {
    double *numbers;
    fw_text cells;
    bool measured; /**< It has a role, so its values matter and their spelling does not. */
    bool text;     /**< Its numbers would not give its cells back. */
    bool words;    /**< A cell is neither a number nor empty. */
} csv_column;

/** The first cell of some kind. Its line is 0 until there is one. */
typedef struct sighting {
    fw_span text;
    size_t line;
} sighting;

typedef struct csv_reader {
    fw_csv_layout layout;
    fw_cursor body;
    size_t rows, width;
    size_t named;        /**< Every row has at least so many cells. */
    size_t most;         /**< No row has a value beyond so many. */
    size_t first_number; /**< The first column that holds numbers. */
    size_t commented_rows, total_line;
    sighting point, comma; /**< In the numbers of measured columns. */
    bool comma_is_decimal; /**< One of those commas cannot be one between thousands. */
    fw_table *table;
    fw_csv_row header, row;
    csv_column columns[FW_MAX_TABLE_COLUMNS];
    fw_csv_plain_column plain_columns[FW_MAX_TABLE_COLUMNS];
} csv_reader;

/** `#ff0000,1,2,3` is a row, and `#1,2,3` is a row put out of use. */
static bool is_comment(const csv_reader *reader) {
    const fw_csv_row *row = &reader->row;
    if (!row->marker) {
        return false;
    }
    char next = row->cells[0].text.bytes[row->marker];
    return reader->first_number == 0 || row->count < FW_MAX(reader->named, 2) ||
           row->filled > reader->most || next == ' ';
}

static bool next_row(csv_reader *reader, fw_cursor *cursor) {
    while (fw_csv_row_read(cursor, reader->layout.separator, &reader->row)) {
        if (!is_comment(reader)) {
            return true;
        }
        reader->commented_rows += reader->row.count == reader->named && reader->named > 1 &&
                                  reader->layout.separator != ' ';
    }
    return false;
}

/** The first column with a number in any of the first rows, leaving out those marked as comments.
 */
static size_t find_first_number(csv_reader *reader) {
    fw_cursor cursor = reader->body;
    fw_csv_row *row = &reader->row;
    size_t first = FW_MAX_TABLE_COLUMNS;
    for (size_t seen = 0;
         seen < FW_CSV_SAMPLED_ROWS && fw_csv_row_read(&cursor, reader->layout.separator, row);
         seen += !row->marker) {
        for (size_t column = 0; !row->marker && column < FW_MIN(row->count, first); column++) {
            double number;
            first = fw_csv_cell_number(row->cells[column], &number) ? column : first;
        }
    }
    return first;
}

static bool read_header(csv_reader *reader, fw_error *error) {
    fw_csv_row *header = &reader->header;
    fw_cursor cursor = reader->layout.start;
    if (!fw_csv_row_read(&cursor, reader->layout.separator, header)) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: it has no rows; save or export it again",
                       cursor.path);
    }
    if (reader->layout.has_header) {
        fw_csv_layout_tidy_header(header, reader->layout.separator);
    }
    reader->body = reader->layout.has_header ? cursor : reader->layout.start;
    reader->named = FW_MAX(header->filled, 1);
    reader->most = FW_MIN(header->count, FW_MAX_TABLE_COLUMNS);
    reader->first_number = find_first_number(reader);
    if (!fw_table_check_size(0, header->filled, error)) {
        fw_error_prefix(error, "%s:%zu: ", cursor.path, header->line);
        return false;
    }
    return true;
}

static bool reject_shape(const csv_reader *reader, size_t line, size_t count, bool last,
                         fw_error *error) {
    const char *remedy = "put quotes round a cell that holds the separator, or remove the extra";
    if (count < reader->width) {
        remedy = last ? "the file may be cut off, so export it again or remove this row"
                      : "give every row a cell for each column";
    }
    return fw_fail_at(error, reader->body.path, line,
                      "this row has %zu cell%s, and line %zu has %zu; %s", count,
                      count == 1 ? "" : "s", reader->header.line, reader->width, remedy);
}

/** Columns at the end with neither a name nor a value are only trailing separators. */
static bool measure(csv_reader *reader, fw_error *error) {
    const fw_csv_row *row = &reader->row;
    size_t shortest = SIZE_MAX;
    size_t shortest_line = 0;
    reader->width = reader->named;
    for (fw_cursor cursor = reader->body; next_row(reader, &cursor); reader->rows++) {
        if (row->unclosed) {
            return fw_fail_at(error, cursor.path, row->line,
                              "a quote opens and never closes; close it, or export the file again");
        }
        if (row->filled > reader->most) {
            return reject_shape(reader, row->line, row->filled, false, error);
        }
        reader->width = FW_MAX(reader->width, row->filled);
        if (row->count < shortest) {
            shortest = row->count;
            shortest_line = row->line;
        }
        if (shortest < reader->width) {
            return reject_shape(reader, shortest_line, shortest, !fw_cursor_pass_space(&cursor),
                                error);
        }
    }
    return true;
}

static bool add_columns(csv_reader *reader, fw_error *error) {
    for (size_t i = 0; i < reader->width; i++) {
        csv_column *column = &reader->columns[i];
        fw_text name = {0};
        if (reader->layout.has_header) {
            fw_csv_cell_append(reader->header.cells[i], &name);
        } else {
            fw_text_printf(&name, "column%zu", i);
            column->measured = i >= reader->first_number && i < reader->first_number + 7;
        }
        if (fw_text_check(&name, error)) {
            column->numbers =
                fw_table_append_numbers(reader->table, name.bytes, FW_COLUMN_FLOAT64, error);
        }
        fw_text_clear(&name);
        if (!column->numbers) {
            return false;
        }
    }
    for (fw_role role = FW_ROLE_X; role <= FW_ROLE_DZ; role++) {
        size_t i;
        if (role != FW_ROLE_COLOUR && fw_table_find_role(reader->table, role, &i, NULL) &&
            i != FW_NO_COLUMN) {
            reader->columns[i].measured = true;
        }
    }
    return true;
}

static bool is_shortest_spelling(fw_span text, double number) {
    char shortest[FW_NUMBER_TEXT_SIZE];
    return fw_number_format(number, shortest) == text.length &&
           memcmp(shortest, text.bytes, text.length) == 0;
}

static void sight_decimal_mark(csv_reader *reader, fw_span text, bool comma) {
    if (comma) {
        const char *digits = text.bytes + strspn(text.bytes, "+-");
        size_t before = strcspn(digits, ",");
        bool thousands = before >= 1 && before <= 3 && digits[0] != '0' &&
                         digits + before + 4 == text.bytes + text.length;
        reader->comma_is_decimal |= !thousands;
    }
    sighting *first = comma ? &reader->comma : &reader->point;
    if (!first->line && memchr(text.bytes, comma ? ',' : '.', text.length)) {
        *first = (sighting){text, reader->row.line};
    }
}

static void read_number(csv_reader *reader, csv_column *column, fw_csv_cell cell, size_t row) {
    fw_span text = cell.text;
    double *number = &column->numbers[row];
    bool plain = fw_number_parse(text.bytes, text.length, number);
    if (!plain && !fw_csv_cell_number(cell, number)) {
        column->text = true;
        column->words |= text.length > 0;
    } else if (column->measured) {
        if (!plain || !reader->point.line) {
            sight_decimal_mark(reader, text, memchr(text.bytes, ',', text.length));
        }
        column->text |= fw_is_identifier(text.bytes, text.length);
    } else if (!column->text) {
        column->text = !is_shortest_spelling(text, *number);
    }
}

/** Every row is kept, but one that sums up the others would make a stray point. */
static bool is_total(const fw_csv_row *row) {
    fw_span label = row->cells[0].text;
    label.length -= label.length > 0 && label.bytes[label.length - 1] == ':';
    return fw_span_is(label, "total") || fw_span_is(label, "totals") || fw_span_is(label, "sum") ||
           fw_span_is(label, "mean") || fw_span_is(label, "average");
}

static bool read_numbers(csv_reader *reader, fw_error *error) {
    fw_cursor cursor = reader->body;
    for (size_t row = 0; next_row(reader, &cursor); row++) {
        if (!fw_table_mark_line(reader->table, row, reader->row.line, error)) {
            return false;
        }
        if (row + 1 == reader->rows && is_total(&reader->row)) {
            reader->total_line = reader->row.line;
        }
        for (size_t i = 0; i < reader->width; i++) {
            csv_column *column = &reader->columns[i];
            if (column->measured || !column->words) {
                read_number(reader, column, reader->row.cells[i], row);
            }
        }
    }
    return true;
}

static bool check_decimal_marks(const csv_reader *reader, fw_error *error) {
    const sighting *comma = &reader->comma;
    const sighting *point = &reader->point;
    if (comma->line && point->line) {
        return fw_fail_at(error, reader->body.path, comma->line,
                          "%.*s has a comma, and %.*s on line %zu has a point; use one decimal "
                          "mark, and none between thousands",
                          FW_SPAN_QUOTED(comma->text), FW_SPAN_QUOTED(point->text), point->line);
    }
    return !comma->line || reader->comma_is_decimal || reader->layout.separator == ';' ||
           fw_fail_at(error, reader->body.path, comma->line,
                      "the comma in %.*s could mark decimals or thousands; use a decimal point, "
                      "and no mark between thousands",
                      FW_SPAN_QUOTED(comma->text));
}

static void collect_cell(const csv_reader *reader, csv_column *column, fw_csv_cell cell) {
    size_t start = column->cells.length;
    fw_csv_cell_append(cell, &column->cells);
    bool decimal_commas =
        reader->comma.line || (reader->layout.separator == ';' && !reader->point.line);
    double number;
    if (decimal_commas && !column->cells.failed && (column->measured || !column->words) &&
        fw_csv_cell_number(cell, &number)) {
        char *comma = strchr(column->cells.bytes + start, ',');
        if (comma) {
            *comma = '.';
        }
    }
}

static bool read_texts(csv_reader *reader, fw_error *error) {
    bool any = false;
    for (size_t i = 0; i < reader->width; i++) {
        any |= reader->columns[i].text;
    }
    for (fw_cursor cursor = reader->body; any && next_row(reader, &cursor);) {
        for (size_t i = 0; i < reader->width; i++) {
            if (reader->columns[i].text) {
                collect_cell(reader, &reader->columns[i], reader->row.cells[i]);
            }
        }
    }
    bool placed = true;
    for (size_t i = 0; i < reader->width; i++) {
        csv_column *column = &reader->columns[i];
        placed = placed &&
                 (!column->text || fw_table_replace_texts(reader->table, i, &column->cells, error));
        fw_text_clear(&column->cells);
    }
    return placed;
}

static bool loses_identifier(fw_span text, double number) {
    (void)number;
    return fw_is_identifier(text.bytes, text.length);
}

static bool loses_spelling(fw_span text, double number) {
    return !is_shortest_spelling(text, number);
}

/** If this fails for any reason, it leaves no trace, and the full reader finds the cause. */
static bool read_plain_rows(csv_reader *reader) {
    fw_csv_plain plain;
    if (!fw_csv_plain_measure(&plain, reader->body, reader->layout.separator, reader->named)) {
        return false;
    }
    reader->width = plain.width;
    reader->table = fw_table_create_for(reader->body.path, plain.rows, NULL);
    bool read = reader->table && add_columns(reader, NULL) &&
                fw_table_mark_line(reader->table, 0, reader->body.line, NULL);
    for (size_t i = 0; i < plain.width; i++) {
        reader->plain_columns[i].numbers =
            fw_will_fill(reader->columns[i].numbers, plain.rows * sizeof(double));
        reader->plain_columns[i].loses =
            reader->columns[i].measured ? loses_identifier : loses_spelling;
    }
    if (!read || !fw_csv_plain_read(&plain, reader->plain_columns)) {
        fw_table_destroy(reader->table);
        reader->table = NULL;
        memset(reader->columns, 0, plain.width * sizeof *reader->columns);
        return false;
    }
    for (size_t i = 0; i < plain.width; i++) {
        reader->columns[i].text = reader->plain_columns[i].lost;
    }
    return true;
}

static bool read_any_rows(csv_reader *reader, size_t *commented_rows, fw_error *error) {
    if (!measure(reader, error)) {
        return false;
    }
    *commented_rows = reader->commented_rows;
    reader->table = fw_table_create_for(reader->body.path, reader->rows, error);
    return reader->table && add_columns(reader, error) && read_numbers(reader, error) &&
           check_decimal_marks(reader, error);
}

static bool read_table(csv_reader *reader, const fw_notes *notes, fw_error *error) {
    const char *path = reader->layout.start.path;
    size_t commented_rows = 0;
    if (!read_header(reader, error) ||
        !(read_plain_rows(reader) || read_any_rows(reader, &commented_rows, error)) ||
        !read_texts(reader, error)) {
        return false;
    }
    if (reader->layout.title_lines > 0) {
        fw_note(notes, "%s:%zu: the table starts here, and what is above is taken as its title",
                path, reader->header.line);
    }
    if (reader->total_line > 0) {
        fw_note(notes,
                "%s:%zu: this row looks like a total, but is read as the others are; remove it if "
                "it is one",
                path, reader->total_line);
    }
    if (commented_rows > 0) {
        fw_note(notes, "%s: rows that start with # or // are left out as comments: %zu of them",
                path, commented_rows);
    }
    return true;
}

fw_table *fw_csv_read(const fw_source *source, fw_csv_habit habit, const fw_notes *notes,
                      fw_error *error) {
    fw_arena arena = {0};
    csv_reader *reader = fw_arena_alloc(&arena, 1, sizeof *reader, error);
    if (!reader) {
        return NULL;
    }
    reader->layout = fw_csv_layout_find(fw_cursor_start(source), &reader->row);
    bool read = read_table(reader, notes, error) &&
                (reader->layout.has_header ||
                 fw_csv_guess_names(reader->table, FW_MIN(reader->first_number, reader->width),
                                    habit, notes, error));
    fw_table *table = reader->table;
    fw_arena_clear(&arena);
    if (!read) {
        fw_table_destroy(table);
        return NULL;
    }
    return table;
}
