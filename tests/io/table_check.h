/** What the tests of tables and their formats share. */
#ifndef FW_TESTS_TABLE_CHECK_H
#define FW_TESTS_TABLE_CHECK_H

#include "fieldwork/io.h"
#include "support/testing.h"

/** Reads a file that must be readable. `heard` may be NULL. */
fw_table *test_table_read(const char *path, test_notes *heard);

/** A column that has to be there, and to hold finite numbers. */
const double *column_of(const fw_table *table, const char *name);

/** The table as the CSV writer gives it. The text lasts until exit. */
const char *test_table_csv(const fw_table *table);

/** The table of a file, as CSV. */
const char *test_file_csv(const char *path, test_notes *heard);

/** The table of a file with this name and text, as CSV. */
const char *test_text_csv(const char *name, const char *text);

/** Asserts that reading the file as spheres fails as bad input, with `part` in the message. */
void test_spheres_fail(const char *path, const char *part);

/** Cuts a file at every length. Each cut must be refused, or give the whole file's rows in as many
 *  columns as it has. Returns how many were not refused. */
size_t test_every_cut(const char *name, const void *bytes, size_t size);

#endif
