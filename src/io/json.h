/** Tables as JSON. */
#ifndef FW_IO_JSON_H
#define FW_IO_JSON_H

#include "io/format.h"

/** `text` is UTF-8. */
fw_table *fw_json_read_table(const fw_source *text, const fw_notes *notes, fw_error *error);

#endif
