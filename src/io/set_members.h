/** The public writers, for a file that is one of a set. `set` may be NULL. */
#ifndef FW_IO_SET_MEMBERS_H
#define FW_IO_SET_MEMBERS_H

#include "fieldwork/map_file.h"
#include "io/output.h"

bool fw_image_write_in(fw_output_set *set, const fw_image *image, const char *path,
                       const fw_image_write_params *params, fw_error *error);
bool fw_heightmap_write_in(fw_output_set *set, const fw_heightmap *heightmap, const char *path,
                           const fw_heightmap_write_params *params, fw_error *error);
bool fw_mesh_write_in(fw_output_set *set, const fw_mesh *mesh, const char *path,
                      const fw_notes *notes, fw_error *error);
bool fw_table_write_in(fw_output_set *set, const fw_table *table, const char *path,
                       fw_error *error);

#endif
