#include "io/csv_layout.h"

#include "data/role.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_NAME_BYTES = 64
};

/** How sure it is that a separator is the right one, from least to most. */
typedef enum evidence {
    NO_HEADER,
    SOME_HEADER,
    OPENS_WITH_NUMBERS, /**< Cut at its decimal commas, such a row would pass for a header. */
    POSITION_HEADER,
    POSITION_HEADER_AND_ROW,
} evidence;

typedef struct sampled_row {
    fw_cursor start;
    size_t count, filled, numbers;
    size_t names; /**< Its count as a header. */
    bool names_position;
} sampled_row;

typedef struct sample {
    sampled_row rows[FW_CSV_SAMPLED_ROWS]; /**< Comments are left out. */
    size_t count;
    sampled_row comment; /**< The last one that names a position, above the first numbers. */
    size_t rows_above_comment;
} sample;

typedef struct candidate {
    fw_csv_layout layout;
    evidence evidence;
    size_t numbers;
} candidate;

void fw_csv_layout_tidy_header(fw_csv_row *row, char separator) {
    fw_span *first = &row->cells[0].text;
    bool bare_marker = row->marker > 0 && first->length == row->marker;
    if (row->marker > 0 && !bare_marker) {
        *first = fw_span_trim((fw_span){first->bytes + row->marker, first->length - row->marker});
    }
    if (separator != ' ' || row->count > FW_MAX_TABLE_COLUMNS) {
        return;
    }
    size_t kept = 0;
    for (size_t i = bare_marker; i < row->count; i++) {
        fw_csv_cell cell = row->cells[i];
        fw_csv_cell *name = kept > 0 ? &row->cells[kept - 1] : NULL;
        if (name && !name->quoted && !cell.quoted && strchr("([", cell.text.bytes[0])) {
            name->text.length = (size_t)(cell.text.bytes - name->text.bytes) + cell.text.length;
        } else {
            row->cells[kept++] = cell;
        }
    }
    row->count = kept;
    row->filled = kept;
}

/** Two axes are enough, so that a missing third is reported as that. */
static bool names_position(const fw_csv_row *row) {
    unsigned axes = 0;
    for (size_t i = 0; i < FW_MIN(row->filled, FW_MAX_TABLE_COLUMNS); i++) {
        char name[MAX_NAME_BYTES];
        snprintf(name, sizeof name, "%.*s", FW_SPAN_QUOTED(row->cells[i].text));
        for (fw_role role = FW_ROLE_X; role <= FW_ROLE_Z; role++) {
            axes |= fw_role_names_axis(role, name) ? 1U << role : 0;
        }
    }
    return (axes & (axes - 1)) != 0;
}

static sampled_row describe(fw_cursor start, fw_csv_row *row, char separator) {
    sampled_row described = {.start = start, .count = row->count, .filled = row->filled};
    for (size_t i = 0; i < FW_MIN(row->filled, FW_MAX_TABLE_COLUMNS); i++) {
        double number;
        described.numbers += fw_csv_cell_number(row->cells[i], &number);
    }
    fw_csv_layout_tidy_header(row, separator);
    described.names = row->count;
    described.names_position = described.numbers + 2 <= described.filled && names_position(row);
    return described;
}

static void take_sample(fw_cursor cursor, char separator, fw_csv_row *row, sample *taken) {
    *taken = (sample){0};
    bool met_numbers = false;
    for (fw_cursor start = cursor;
         taken->count < FW_CSV_SAMPLED_ROWS && fw_csv_row_read(&cursor, separator, row);
         start = cursor) {
        if (!row->marker) {
            taken->rows[taken->count] = describe(start, row, separator);
            met_numbers |= taken->rows[taken->count++].numbers >= 2;
        } else if (!met_numbers) {
            sampled_row comment = describe(start, row, separator);
            if (comment.names_position) {
                taken->comment = comment;
                taken->rows_above_comment = taken->count;
            }
        }
    }
}

static bool heads(const sampled_row *header, const sampled_row *row) {
    return row->filled <= header->names && row->count >= FW_MIN(header->filled, header->names) &&
           row->numbers >= 2;
}

/** A title may name x and y too, so a header counts for more if a row of its shape follows. */
static bool find_position_header(const sample *taken, candidate *found) {
    for (size_t i = 0; i < taken->count && found->evidence < POSITION_HEADER_AND_ROW; i++) {
        const sampled_row *row = &taken->rows[i];
        if (row->names_position) {
            bool fits = i + 1 < taken->count && heads(row, row + 1);
            found->evidence = fits ? POSITION_HEADER_AND_ROW : POSITION_HEADER;
            found->layout.start = row->start;
            found->layout.title_lines = i;
        } else if (found->evidence == POSITION_HEADER && row->numbers >= 3) {
            break;
        }
    }
    size_t below = taken->rows_above_comment;
    if (found->evidence == NO_HEADER && taken->comment.names_position && below < taken->count &&
        heads(&taken->comment, &taken->rows[below])) {
        found->evidence = POSITION_HEADER_AND_ROW;
        found->layout.start = taken->comment.start;
        found->layout.title_lines = below;
    }
    found->layout.has_header = found->evidence != NO_HEADER;
    return found->layout.has_header;
}

static size_t usual_count(const sample *taken) {
    size_t usual = 0;
    size_t most = 0;
    for (size_t i = 0; i < taken->count; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < taken->count; j++) {
            alike += taken->rows[j].count == taken->rows[i].count;
        }
        if (alike >= most) {
            most = alike;
            usual = taken->rows[i].count;
        }
    }
    return usual;
}

/** The table starts at the first row of the usual shape. A row of numbers is never a title. */
static void find_by_shape(const sample *taken, candidate *found) {
    size_t usual = usual_count(taken);
    size_t first = 0;
    for (; first + 1 < taken->count; first++) {
        const sampled_row *row = &taken->rows[first];
        bool shaped = row->count == usual && row->filled >= FW_MIN(usual, 2);
        if (shaped || (row->numbers >= 2 && row->numbers == row->filled)) {
            break;
        }
    }
    const sampled_row *row = &taken->rows[first];
    found->layout.start = row->start;
    found->layout.title_lines = first;
    found->layout.has_header = row->numbers == 0;
    for (size_t i = first; i < taken->count; i++) {
        found->numbers += taken->rows[i].numbers;
    }
    // The wrong separator makes words of numbers, so rows of words below a title prove nothing.
    if (found->layout.has_header && usual >= 2 && (first == 0 || found->numbers > 0)) {
        found->evidence = SOME_HEADER;
    } else if (first == 0 && row->numbers >= 3 && row->numbers == row->filled) {
        found->evidence = OPENS_WITH_NUMBERS;
    }
}

static candidate try_separator(fw_cursor text, char separator, fw_csv_row *row) {
    sample taken;
    take_sample(text, separator, row, &taken);
    candidate found = {.layout = {.separator = separator, .start = text}};
    if (taken.count > 0 && !find_position_header(&taken, &found)) {
        find_by_shape(&taken, &found);
    }
    return found;
}

/** Reads the `sep=;` line that Excel takes a separator from. Returns 0 if there is none. */
static char take_stated_separator(fw_cursor *text) {
    const char *line = text->at + (*text->at == '"');
    if (strncasecmp(line, "sep=", 4) != 0 || !line[4] || !strchr(",;\t| :", line[4])) {
        return 0;
    }
    fw_cursor_take_line(text);
    return line[4];
}

fw_csv_layout fw_csv_layout_find(fw_cursor text, fw_csv_row *row) {
    char stated = take_stated_separator(&text);
    if (stated) {
        return try_separator(text, stated, row).layout;
    }
    candidate best = try_separator(text, ',', row);
    for (const char *other = "\t;| "; *other && best.evidence < POSITION_HEADER_AND_ROW; other++) {
        candidate found = try_separator(text, *other, row);
        if (found.evidence > best.evidence ||
            (found.evidence == best.evidence && found.numbers > best.numbers)) {
            best = found;
        }
    }
    return best.layout;
}
