/** The rows that programs write: a number in every cell, and nothing between the rows. These are
 *  read in one pass, on threads. Anything else is left to csv_read.c, which can say what is wrong.
 */
#ifndef FW_IO_CSV_PLAIN_H
#define FW_IO_CSV_PLAIN_H

#include "io/cursor.h"

enum {
    FW_CSV_MOST_SLICES = 64
};

typedef struct fw_csv_plain {
    char separator;
    size_t width, rows;
    size_t slices;
    const char *starts[FW_CSV_MOST_SLICES + 1];
    size_t first_rows[FW_CSV_MOST_SLICES + 1];
} fw_csv_plain;

typedef struct fw_csv_plain_column {
    double *numbers;
    /** Whether the number, which was read from the text, does not stand for it. */
    bool (*loses)(fw_span text, double number);
    _Atomic bool lost; /**< That is so of some cell. */
} fw_csv_plain_column;

/** Counts the rows, taking them to be plain. False if they cannot be. */
bool fw_csv_plain_measure(fw_csv_plain *plain, fw_cursor body, char separator, size_t width);

/** False if a row is not plain after all. */
bool fw_csv_plain_read(const fw_csv_plain *plain, fw_csv_plain_column *columns);

#endif
