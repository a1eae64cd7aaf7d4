/** A table along other axes. */
#ifndef FW_POINTS_TARGET_H
#define FW_POINTS_TARGET_H

#include "fieldwork/points.h"

/** As fw_table_to_target(), for any space. */
fw_table *fw_table_to_space(const fw_table *table, const fw_target_space *space, fw_error *error);

/** Turns the directions and the rotations of a table that is not yet in use, but not its positions,
 *  anticlockwise about z. */
bool fw_table_turn_about_z(fw_table *table, double radians, fw_error *error);

#endif
