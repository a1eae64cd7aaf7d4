/** Text files in the encodings that people's programs save. */
#ifndef FW_IO_ENCODING_H
#define FW_IO_ENCODING_H

#include "io/source.h"

/** Makes the source UTF-8 with no byte-order mark and no NUL within. UTF-16 is known by its mark,
 *  and what is not UTF-8 is taken as Windows-1252. New bytes belong to the arena. */
bool fw_encoding_to_utf8(fw_source *source, fw_arena *arena, fw_error *error);

#endif
