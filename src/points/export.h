/** Exporting a group as one of a set of files, or some rows at a time. */
#ifndef FW_POINTS_EXPORT_H
#define FW_POINTS_EXPORT_H

#include "fieldwork/points.h"
#include "io/output.h"

/** As fw_group_export(). `set` may be NULL. */
bool fw_group_export_in(fw_output_set *set, const fw_group *group, const char *path,
                        const fw_export_params *params, fw_error *error);

/** Whether the format is a header and then a line for each row, as CSV is. */
bool fw_export_is_lines(const char *path);

/** Appends the lines that fw_group_export() would write in such a format. */
bool fw_group_export_lines(const fw_group *group, const fw_export_params *params, bool with_header,
                           fw_output *output, fw_error *error);

#endif
