/** What NRRD's writer and its reader share. */
#ifndef FW_IO_NRRD_H
#define FW_IO_NRRD_H

#include "io/volume_codec.h"

#define FW_NRRD_MAGIC "NRRD000"

bool fw_nrrd_read(fw_source *source, fw_stored_volume *file, fw_error *error);

#endif
