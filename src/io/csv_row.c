#include "io/csv_row.h"

#include <endian.h>
#include <string.h>

#define MINUS_SIGN "\xe2\x88\x92"

enum {
    MAX_COMMA_NUMBER_BYTES = 64
};

static const char *pass_padding(const char *at, char separator) {
    while (*at == ' ' || (*at == '\t' && separator != '\t')) {
        at++;
    }
    return at;
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

static bool ends_cell(char c, char separator) {
    return c == separator ||
           ((unsigned char)c <= '\r' && (ends_line(c) || (c == '\t' && separator == ' ')));
}

/** The quote that closes the one at `open`, or NULL. */
static const char *find_closing_quote(const char *open) {
    const char *quote = strchr(open + 1, '"');
    while (quote && quote[1] == '"') {
        quote = strchr(quote + 2, '"');
    }
    return quote;
}

static size_t count_endings(fw_span text) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.bytes[i] == '\n' || (text.bytes[i] == '\r' && text.bytes[i + 1] != '\n');
    }
    return count;
}

/** False if the cell only starts with a quotation, as `"Big" oak` does. */
static bool read_quoted(fw_cursor *cursor, char separator, fw_csv_row *row, fw_csv_cell *cell) {
    const char *close = find_closing_quote(cursor->at);
    if (!close) {
        row->unclosed = true;
        return false;
    }
    fw_span text = {cursor->at + 1, (size_t)(close - cursor->at - 1)};
    size_t endings = count_endings(text);
    const char *after = separator == ' ' ? close + 1 : pass_padding(close + 1, separator);
    if (!ends_cell(*after, separator) || (endings > 0 && row->marker)) {
        row->unclosed |= endings > 0;
        return false;
    }
    *cell = (fw_csv_cell){text, true};
    cursor->at = after;
    cursor->line += endings;
    return true;
}

/** Steps over eight bytes at a time while none could end the cell. The test for a byte below n in
 *  a word w is (w - n * ONES) & ~w & (ONES << 7), whose lowest bit marks the first such byte. */
static const char *pass_ordinary(const char *at, const char *end, char separator) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        word = le64toh(word);
        uint64_t apart = word ^ ones * (unsigned char)separator;
        uint64_t found = ((word - ones * ('\r' + 1)) & ~word) | ((apart - ones) & ~apart);
        found &= ones << 7;
        if (found) {
            return at + __builtin_ctzll(found) / 8;
        }
    }
    return at;
}

static fw_csv_cell read_plain(fw_cursor *cursor, char separator) {
    const char *start = cursor->at;
    const char *end = pass_ordinary(start, cursor->end, separator);
    while (!ends_cell(*end, separator)) {
        end++;
    }
    cursor->at = end;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    return (fw_csv_cell){{start, (size_t)(end - start)}, false};
}

/** What a spreadsheet writes for a failed formula starts with # too. */
static size_t marker_length(const char *line) {
    static const char *const failures[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                           "#NUM!", "#NAME?",  "#NULL!"};
    // A table copied out of Markdown keeps the fences of its code block.
    if (line[0] == '`' && line[1] == '`' && line[2] == '`') {
        return 3;
    }
    if (line[0] != '#') {
        return line[0] == '/' && line[1] == '/' ? 2 : 0;
    }
    for (size_t i = 0; i < FW_COUNT_OF(failures); i++) {
        if (strncmp(line, failures[i], strlen(failures[i])) == 0) {
            return 0;
        }
    }
    return 1;
}

static void read_line(fw_cursor *cursor, char separator, fw_csv_row *row) {
    // A copy, which the compiler can keep in registers while cells are stored.
    fw_cursor here = *cursor;
    here.at = pass_padding(here.at, separator);
    row->line = here.line;
    row->marker = marker_length(here.at);
    row->unclosed = false;
    size_t count = 0;
    size_t filled = 0;
    for (bool more = true; more;) {
        fw_csv_cell cell;
        if (*here.at != '"' || !read_quoted(&here, separator, row, &cell)) {
            cell = read_plain(&here, separator);
        }
        if (count < FW_MAX_TABLE_COLUMNS) {
            row->cells[count] = cell;
        }
        count++;
        filled = cell.text.length > 0 ? count : filled;
        more = !ends_line(*here.at);
        if (more) {
            here.at = pass_padding(here.at + 1, separator);
            more = separator != ' ' || !ends_line(*here.at);
        }
    }
    row->count = count;
    row->filled = filled;
    *cursor = here;
    fw_cursor_pass_ending(cursor);
}

bool fw_csv_row_read(fw_cursor *cursor, char separator, fw_csv_row *row) {
    while (cursor->at < cursor->end) {
        read_line(cursor, separator, row);
        // A table of one column writes an empty cell as "".
        if (row->filled > 0 || (row->count == 1 && row->cells[0].quoted)) {
            return true;
        }
    }
    return false;
}

bool fw_csv_cell_number(fw_csv_cell cell, double *number) {
    if (fw_number_parse(cell.text.bytes, cell.text.length, number)) {
        return true;
    }
    fw_span text = fw_span_trim(cell.text);
    size_t extra =
        strncmp(text.bytes, MINUS_SIGN, strlen(MINUS_SIGN)) == 0 ? strlen(MINUS_SIGN) - 1 : 0;
    text = (fw_span){text.bytes + extra, text.length - extra};
    char copy[MAX_COMMA_NUMBER_BYTES];
    if (text.length == 0 || text.length > sizeof copy) {
        return false;
    }
    memcpy(copy, text.bytes, text.length);
    if (extra) {
        copy[0] = '-';
    }
    char *comma = memchr(copy, ',', text.length - 1);
    if (comma) {
        *comma = '.';
    }
    return fw_number_parse(copy, text.length, number);
}

bool fw_csv_is_formula(fw_span text) {
    while (text.length > 0 && strchr("' \t\r\n", text.bytes[0])) {
        text.bytes++;
        text.length--;
    }
    double number;
    return text.length > 1 && strchr("=+-@", text.bytes[0]) &&
           !fw_number_parse(text.bytes, text.length, &number);
}

void fw_csv_cell_append(fw_csv_cell cell, fw_text *text) {
    const char *at = cell.text.bytes;
    const char *end = at + cell.text.length;
    at += *at == '\'' && fw_csv_is_formula(cell.text);
    for (const char *quote; cell.quoted && (quote = memchr(at, '"', (size_t)(end - at)));) {
        fw_text_append(text, at, (size_t)(quote - at) + 1);
        at = quote + 2;
    }
    fw_text_append(text, at, (size_t)(end - at));
    fw_text_append(text, "", 1);
}
