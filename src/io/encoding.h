/** Text files in the encodings that people's programs save. */
#ifndef FW_IO_ENCODING_H
#define FW_IO_ENCODING_H

#include "fieldwork/data.h"
#include "io/source.h"

typedef fw_table *fw_text_reader(const fw_source *text, const fw_notes *notes, fw_error *error);

/** Gives `read` the source as UTF-8, with no byte-order mark and no NUL within. UTF-16 is known by
 *  its mark, and what is not UTF-8 is taken as Windows-1252. */
fw_table *fw_encoding_read(const fw_source *source, fw_text_reader *read, const fw_notes *notes,
                           fw_error *error);

/** Makes the source itself such text, with any new bytes in the arena. */
bool fw_encoding_to_utf8(fw_source *source, fw_arena *arena, fw_error *error);

/** Whether it starts with a byte-order mark, which shows that an editor saved it as text. */
bool fw_encoding_is_marked(const fw_source *source);

/** The length of UTF-8's mark, if the source starts with it. Otherwise zero. */
size_t fw_encoding_mark_length(const fw_source *source);

#endif
