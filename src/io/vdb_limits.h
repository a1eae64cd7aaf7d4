/** An OpenVDB file lists its grids, and each states its box before its voxels. */
#ifndef FW_IO_VDB_LIMITS_H
#define FW_IO_VDB_LIMITS_H

#include "io/source.h"

/** Fails if the grid that would be read states a box that is past the limit. What cannot be made
 *  out passes, for OpenVDB to judge. */
bool fw_vdb_check_limits(const fw_source *source, fw_error *error);

#endif
