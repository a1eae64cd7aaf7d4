/** Finding the separator, the header and the first row of delimited text. */
#ifndef FW_IO_CSV_LAYOUT_H
#define FW_IO_CSV_LAYOUT_H

#include "io/csv_row.h"

enum {
    FW_CSV_SAMPLED_ROWS = 200
};

typedef struct fw_csv_layout {
    char separator;
    bool has_header;
    fw_cursor start;    /**< The next row here is the header, or else the first of the data. */
    size_t title_lines; /**< How many lines above that are neither empty nor comments. */
} fw_csv_layout;

/** Judges by the first rows. `row` is scratch. */
fw_csv_layout fw_csv_layout_find(fw_cursor text, fw_csv_row *row);

/** Makes a row's cells the names of columns: takes off a comment's marker, and where spaces
 *  separate, joins each unit to its name. */
void fw_csv_layout_tidy_header(fw_csv_row *row, char separator);

#endif
