/** Exporting a group that is too large to hold, some rows at a time. */
#ifndef FW_POINTS_EXPORT_H
#define FW_POINTS_EXPORT_H

#include "fieldwork/points.h"
#include "io/output.h"

/** Whether the format is a header and then a line for each row, as CSV is. */
bool fw_export_is_lines(const char *path);

/** Appends the lines that fw_group_export() would write in such a format. */
bool fw_group_export_lines(const fw_group *group, const fw_export_params *params, bool with_header,
                           fw_output *output, fw_error *error);

#endif
