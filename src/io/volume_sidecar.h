/** A volume's layout, to and from its sidecar. */
#ifndef FW_IO_VOLUME_SIDECAR_H
#define FW_IO_VOLUME_SIDECAR_H

#include "io/sidecar.h"
#include "io/volume_codec.h"

#define FW_VOLUME_MODE "volume"

/** The members that follow the sidecar's heading. The caller releases them. */
json_t *fw_volume_describe(const fw_volume_layout *layout);

/** Fills `file->layout` from the sidecar of the source, or else from the copy of it in the source's
 *  header. With neither, `file->described` stays false. */
bool fw_volume_read_description(const fw_source *source, fw_stored_volume *file, fw_error *error);

#endif
