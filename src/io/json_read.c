/** A table from JSON: a list of rows, an object that holds one, or an object of columns. */
#include "io/json.h"

#include "data/table.h"
#include "io/json_scan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_SIZE = 256,
    /** Rows may leave columns out, but not so many that a small file fills the memory. */
    CELLS_PER_BYTE = 8,
};

typedef struct column {
    char name[NAME_SIZE];
    fw_column_type type; /**< The widest so far. */
    size_t count, capacity;
    double *numbers;
    fw_text strings; /**< In place of the numbers, from the first string on. */
} column;

typedef struct reader {
    fw_json json;
    column *columns;
    size_t width, capacity, rows;
    size_t expected; /**< The column after the last one used, since rows keep one order. */
    size_t cells_left;
    char name[NAME_SIZE];
} reader;

static bool stop(reader *r) {
    if (!r->json.failed) {
        fw_error_prefix(r->json.error, "%s: ", r->json.path);
    }
    r->json.failed = true;
    return false;
}

static const char *plain_name(const char *name) {
    static const char *const turn[] = {"qx", "qy", "qz", "qw"};
    bool part = strlen(name) == strlen("position.x") && name[9] >= 'w' && name[9] <= 'z';
    return part && strncmp(name, "position.", 9) == 0   ? name + 9
           : part && strncmp(name, "rotation.", 9) == 0 ? turn[(name[9] - 'x' + 4) % 4]
                                                        : name;
}

static column *find_column(reader *r) {
    const char *name = plain_name(r->name);
    for (size_t tried = 0; tried < r->width; tried++) {
        size_t at = r->expected < r->width ? r->expected : 0;
        r->expected = at + 1;
        if (strcmp(r->columns[at].name, name) == 0) {
            return &r->columns[at];
        }
    }
    column *columns =
        fw_table_check_size(0, r->width + 1, r->json.error)
            ? fw_grow(r->columns, &r->capacity, r->width + 1, sizeof *columns, r->json.error)
            : NULL;
    if (!columns) {
        stop(r);
        return NULL;
    }
    r->columns = columns;
    columns[r->width] = (column){.type = FW_COLUMN_BOOLEAN};
    memcpy(columns[r->width].name, name, strlen(name) + 1);
    return &columns[r->width++];
}

static void spell(column *to, fw_column_type type, double number) {
    char digits[FW_NUMBER_TEXT_SIZE] = "";
    fw_text_append(&to->strings, digits,
                   (isnan(number) ? 0 : fw_cell_format(type, number, digits)) + 1);
}

static bool append(reader *r, column *to, fw_column_type type, double number) {
    if (r->cells_left-- == 0) {
        return fw_json_fail(&r->json, "its rows have few names in common; give each the same ones");
    }
    if (to->count == FW_MAX_TABLE_ROWS && !fw_table_check_size(to->count + 1, 0, r->json.error)) {
        return stop(r);
    }
    for (size_t row = 0; type == FW_COLUMN_TEXT && to->type != type && row < to->count; row++) {
        spell(to, to->type, to->numbers[row]);
    }
    bool wider = type == FW_COLUMN_TEXT || to->type == FW_COLUMN_BOOLEAN ||
                 (to->type == FW_COLUMN_INTEGER && type == FW_COLUMN_FLOAT64);
    to->type = wider ? type : to->type;
    if (type == FW_COLUMN_TEXT) {
        fw_text_append(&to->strings, r->json.string.bytes, r->json.string.length);
    } else if (to->type == FW_COLUMN_TEXT) {
        spell(to, type, number);
    } else {
        double *numbers =
            fw_grow(to->numbers, &to->capacity, to->count + 1, sizeof *numbers, r->json.error);
        if (!numbers) {
            return stop(r);
        }
        to->numbers = numbers;
        numbers[to->count] = number;
    }
    to->count++;
    return true;
}

static bool fill_gap(reader *r, column *to, size_t rows) {
    while (to->count < rows && append(r, to, FW_COLUMN_FLOAT64, NAN)) {
    }
    return !r->json.failed;
}

static bool read_cell(reader *r, size_t row) {
    fw_column_type type;
    double number;
    if (!fw_json_scalar(&r->json, &type, &number)) {
        return false;
    }
    if (!*r->name) {
        return fw_json_fail(&r->json, "a value has no name; give rows as {\"x\": 1, ...}");
    }
    column *to = find_column(r);
    if (to && to->count > row) {
        return fw_json_fail(&r->json, "a row has one name twice; give it once");
    }
    return to && fill_gap(r, to, row) && append(r, to, type, number);
}

/** A list in a row is a vector, and an object's names follow its own after a dot. */
static bool read_value(reader *r, size_t row, int depth) {
    static const char *const parts[] = {"x", "y", "z", "w"};
    char open = fw_json_peek(&r->json);
    if (open != '[' && open != '{') {
        return read_cell(r, row);
    }
    size_t length = strlen(r->name);
    for (size_t i = 0; fw_json_next(&r->json, open == '[' ? ']' : '}', i); i++) {
        if (open == '[' && i >= FW_COUNT_OF(parts)) {
            return fw_json_fail(&r->json, "a row holds a list of over four values; name them");
        }
        const char *key = open == '{'         ? r->json.string.bytes
                          : !length && i == 3 ? "radius"
                                              : parts[i];
        size_t size = strlen(key) + 1;
        if (length + size >= NAME_SIZE || depth > FW_MAX_JSON_DEPTH) {
            return fw_json_fail(&r->json, "a name is too long, or nested too deep; shorten it");
        }
        r->name[length] = '.';
        memcpy(r->name + length + (length > 0), key, size);
        read_value(r, row, depth + 1);
    }
    r->name[length] = '\0';
    return !r->json.failed;
}

/** Returns how many items the list or object has. */
static size_t read_items(reader *r) {
    char close = fw_json_peek(&r->json) == '[' ? ']' : '}';
    size_t row = 0;
    while (fw_json_next(&r->json, close, row)) {
        read_value(r, row++, 0);
    }
    return row;
}

/** What opens the first item of the array or object that is next, or 0. */
static char first_inside(const fw_json *json) {
    const char *inside = json->at + 1;
    inside += strspn(inside, " \t\r\n");
    // pandas writes a column as an object whose names are the rows' numbers.
    bool numbered = *json->at == '{' && inside[0] == '"' && inside[1] >= '0' && inside[1] <= '9';
    return (char)(*json->at == '[' || numbered ? *inside : 0);
}

static void read_columns(reader *r) {
    bool first = true;
    for (size_t i = 0; fw_json_next(&r->json, '}', i); i++) {
        snprintf(r->name, sizeof r->name, "%s", r->json.string.bytes);
        if (!fw_json_peek(&r->json) || !first_inside(&r->json)) {
            fw_json_skip(&r->json, 0);
            continue;
        }
        if (strcmp(r->name, "points") == 0 || strcmp(r->name, "positions") == 0) {
            snprintf(r->name, sizeof r->name, "position");
        }
        size_t rows = read_items(r);
        if (!first && rows != r->rows) {
            char message[NAME_SIZE + 128];
            snprintf(message, sizeof message,
                     "%s has %zu values, and the column before it %zu; give each as many", r->name,
                     rows, r->rows);
            fw_json_fail(&r->json, message);
        }
        r->rows = rows;
        first = false;
    }
    if (first && !r->json.failed) {
        r->json.at--;
        fw_json_fail(&r->json, "it holds no list; give rows, as [{\"x\": 1, \"y\": 2, \"z\": 3}]");
    }
}

static void read_object(reader *r) {
    fw_json *json = &r->json;
    fw_json start = *json;
    fw_json rows = {0};
    for (size_t i = 0; fw_json_next(json, '}', i); i++) {
        if (fw_json_peek(json) == '[' && first_inside(json) == '{') {
            if (rows.at) {
                fw_json_fail(json, "this is a second list of rows; keep one in each file");
            }
            rows = *json;
        }
        fw_json_skip(json, 0);
    }
    bool one_a_line = fw_json_peek(json) == '{';
    if (json->failed || (*json->at && !one_a_line)) {
        return;
    }
    bool holds_rows = rows.at && !one_a_line;
    json->at = holds_rows ? rows.at : start.at;
    json->line = holds_rows ? rows.line : start.line;
    if (holds_rows) {
        r->rows = read_items(r);
        json->at = json->end;
    } else if (!one_a_line) {
        read_columns(r);
    }
    while (one_a_line && fw_json_peek(json) == '{' && read_value(r, r->rows++, 0)) {
    }
}

static bool add_column(reader *r, column *from, fw_table *table) {
    if (!fill_gap(r, from, r->rows)) {
        return false;
    }
    fw_cells *cells = from->type == FW_COLUMN_TEXT
                          ? fw_cells_of_text(&from->strings, r->rows, r->json.error)
                          : fw_cells_create(from->type, r->rows, r->json.error);
    if (cells && !cells->texts && r->rows > 0) {
        memcpy(cells->numbers, from->numbers, r->rows * sizeof(double));
    }
    free(from->numbers);
    from->numbers = NULL;
    bool added =
        cells && fw_table_insert(table, FW_NO_COLUMN, from->name, cells, NULL, r->json.error);
    fw_cells_destroy(cells);
    return added || stop(r);
}

fw_table *fw_json_read_table(const fw_source *text, const fw_notes *notes, fw_error *error) {
    (void)notes;
    reader r = {.json = {text->path, text->bytes, text->bytes + text->size, 1, .error = error},
                .cells_left = CELLS_PER_BYTE * text->size + 1000000};
    char open = fw_json_peek(&r.json);
    if (open == '[') {
        r.rows = read_items(&r);
    } else if (open == '{') {
        read_object(&r);
    }
    if (fw_json_peek(&r.json) || !open) {
        fw_json_fail(&r.json, "this is no part of a table; give rows, as [{\"x\": 1, \"y\": 2}]");
    }
    fw_table *table = r.json.failed ? NULL : fw_table_create_for(text->path, r.rows, error);
    for (size_t i = 0; i < r.width; i++) {
        if (table && !add_column(&r, &r.columns[i], table)) {
            fw_table_destroy(table);
            table = NULL;
        }
        free(r.columns[i].numbers);
        fw_text_clear(&r.columns[i].strings);
    }
    free(r.columns);
    fw_text_clear(&r.json.string);
    return table;
}
