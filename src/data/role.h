/** The names that people and programs give to columns. */
#ifndef FW_DATA_ROLE_H
#define FW_DATA_ROLE_H

#include "fieldwork/data.h"

/** The role's plain name, such as "x". */
const char *fw_role_name(fw_role role);

/** Whether a column of this name could play the role, whatever the other columns are. */
bool fw_role_fits(fw_role role, const char *name);

/** Whether the columns of position and radius agree, where their names state a unit. */
bool fw_role_check_units(const fw_table *table, fw_error *error);

/** The columns of three roles in a row. If one is missing, the error lists those there are. */
bool fw_role_find_three(const fw_table *table, fw_role first, size_t columns[3], fw_error *error);

/* The names of a map's axes, for fw_role_find_word(). */
#define FW_EASTINGS " easting eastings east "
#define FW_NORTHINGS " northing northings north "
#define FW_LONGITUDES " longitude lon long lng "
#define FW_LATITUDES " latitude lat "
/** Not `height`, which is as often that of a tree or a mast. */
#define FW_ELEVATIONS " elevation elev ele altitude alt "

/** Whether `name` is that of a position's `axis`, in the scene or on a map. */
bool fw_role_names_axis(fw_role axis, const char *name);

/** The first column whose name, less its case, punctuation and unit, is one of `words`; they have a
 *  space between them and at each end. */
size_t fw_role_find_word(const fw_table *table, const char *words);

#endif
