/** Delimited text, for the formats that are built on it. */
#ifndef FW_IO_CSV_H
#define FW_IO_CSV_H

#include "io/format.h"

/** What follows x, y and z in a file that has no header. */
typedef enum fw_csv_habit {
    FW_CSV_SPHERES, /**< A fourth number is a radius. */
    FW_CSV_SCAN,    /**< It is a scanner's intensity. */
} fw_csv_habit;

/** The source must be UTF-8 already. */
fw_table *fw_csv_read(const fw_source *source, fw_csv_habit habit, const fw_notes *notes,
                      fw_error *error);

bool fw_csv_write(const fw_table *table, char separator, fw_output *output, fw_error *error);

/** Names the columns of a table that had no header, where their number leaves one likely meaning.
 *  Its numbers start at the column `first`. */
bool fw_csv_guess_names(fw_table *table, size_t first, fw_csv_habit habit, const fw_notes *notes,
                        fw_error *error);

#endif
