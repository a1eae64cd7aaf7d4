/** The Stanford polygon format: a header that lists elements and their properties, then each
 *  element's rows in turn. */
#ifndef FW_IO_PLY_H
#define FW_IO_PLY_H

#include "io/format.h"
#include "io/scalar.h"

enum {
    FW_PLY_MAX_ELEMENTS = 64
};

/** The rows of a list, end to end: each one's length, then its values. */
typedef struct fw_ply_list {
    double *items; /**< To be released with free(). */
    size_t count, capacity;
} fw_ply_list;

typedef struct fw_ply_property {
    fw_span name;
    const fw_scalar *type;
    const fw_scalar *count_type; /**< NULL unless it is a list. */
    double *values;              /**< Where its rows go. NULL skips them. */
    fw_ply_list *list;           /**< The same for a list. */
} fw_ply_property;

typedef struct fw_ply_element {
    fw_span name;
    size_t rows;
    fw_ply_property *properties;
    size_t property_count;
} fw_ply_element;

typedef struct fw_ply_header {
    bool binary, big_endian;
    fw_ply_element elements[FW_PLY_MAX_ELEMENTS];
    size_t element_count;
    fw_ply_property properties[FW_MAX_TABLE_COLUMNS]; /**< Of all the elements. */
    size_t property_count;
} fw_ply_header;

static inline bool fw_ply_names_faces(fw_span name) {
    return fw_span_is(name, "face") || fw_span_is(name, "tristrips");
}

/** Fills a zeroed header, and leaves the cursor at the first row. Fails if the rest of the file is
 *  too short for the rows that it states. */
bool fw_ply_header_read(fw_cursor *cursor, fw_ply_header *header, fw_error *error);

/** Reads every row from the cursor on, to where the header's properties say. */
bool fw_ply_rows_read(fw_cursor cursor, const fw_ply_header *header, fw_error *error);

/** Writes a table as the vertices of a binary file. */
bool fw_ply_write(const fw_table *table, fw_output *output, fw_error *error);

#endif
