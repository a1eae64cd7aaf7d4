/** The rows and cells of delimited text: RFC 4180, with any separator and with padding. */
#ifndef FW_IO_CSV_ROW_H
#define FW_IO_CSV_ROW_H

#include "base/text.h"
#include "fieldwork/data.h"
#include "io/cursor.h"

typedef struct fw_csv_cell {
    fw_span text; /**< Without its padding and outer quotes. */
    bool quoted;  /**< Quotes within are still doubled. */
} fw_csv_cell;

typedef struct fw_csv_row {
    size_t line;
    size_t count;  /**< Of cells. Those past the limit on columns are counted but not kept. */
    size_t filled; /**< The count, without the empty cells at the end. */
    size_t marker; /**< The length of the `#` or `//` that starts the line, or 0. */
    bool unclosed; /**< A quote never closes, and was taken as an ordinary character. */
    fw_csv_cell cells[FW_MAX_TABLE_COLUMNS];
} fw_csv_row;

/** Reads the next row that is not empty, or returns false at the end. A `separator` of ' ' is any
 *  run of spaces and tabs. The text must hold no NUL. */
bool fw_csv_row_read(fw_cursor *cursor, char separator, fw_csv_row *row);

/** Reads a number with a decimal point or a decimal comma, and a hyphen or a true minus sign. */
bool fw_csv_cell_number(fw_csv_cell cell, double *number);

/** Appends what the cell stands for, and a NUL. */
void fw_csv_cell_append(fw_csv_cell cell, fw_text *text);

/** Whether a spreadsheet would run the text, were it not for any apostrophes in front. The writer
 *  adds one to such text and the reader takes one off, so that every text reads back. */
bool fw_csv_is_formula(fw_span text);

#endif
