/** The sections of a legacy VTK file: some words, and then an array of text or big-endian binary.
 */
#ifndef FW_IO_VTK_ARRAY_H
#define FW_IO_VTK_ARRAY_H

#include "fieldwork/data.h"
#include "io/cursor.h"

typedef struct fw_vtk_reader {
    fw_cursor cursor;
    bool binary;
    fw_span line; /**< How the section starts, for messages. */
    size_t line_number;
    fw_table *table;
    const fw_notes *notes;
} fw_vtk_reader;

typedef struct fw_vtk_array {
    fw_span name;
    const char *const *part_names; /**< Instead of `name`, for up to four components. */
    fw_span type;
    size_t tuples, components;
    bool kept; /**< It becomes columns of the table, which has a row for each tuple. */
} fw_vtk_array;

/** Starts a section, and returns its first word. */
fw_span fw_vtk_take_keyword(fw_vtk_reader *reader);

bool fw_vtk_comes_next(const fw_vtk_reader *reader, const char *keyword);

/** Fails, because the section is cut off or cannot be read. */
bool fw_vtk_reject(const fw_vtk_reader *reader, fw_error *error);

/** Reads from just after the section's last word. */
bool fw_vtk_read_array(fw_vtk_reader *reader, fw_vtk_array array, fw_error *error);

#endif
