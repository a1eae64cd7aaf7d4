/** fw_query() on an array of rows, for tests that are about geometry and not about tables. */
#ifndef FW_TESTS_QUERY_ROWS_H
#define FW_TESTS_QUERY_ROWS_H

#include "fieldwork/query.h"

typedef struct query_row {
    double given[3], direction[3];
    /* The answers. Those that a query does not give are NAN. */
    double ended[3], distance, normal[3], hit, fits;
} query_row;

/** A table with the columns x,y,z,dx,dy,dz. */
fw_table *query_rows_table(const query_row *rows, size_t count);

/** Fills in the answers, and checks that each normal has unit length. */
void query_rows(const fw_field *field, fw_query_params params, query_row *rows, size_t count);

/** The same from the field's shaders, which fw_query() does not use for a lone heightmap. It heeds
 *  only the op and the stats. */
void query_rows_by_shaders(const fw_field *field, fw_query_params params, query_row *rows,
                           size_t count);

/** Gives each row a random point in the box, and a random direction of random length. */
void query_rows_scatter(query_row *rows, size_t count, fw_box box, uint64_t seed);

double distance_between(const double a[3], const double b[3]);

#endif
