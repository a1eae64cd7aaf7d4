/** The text of plans and receipts: lines of a key and a value, then a digest of them all. It is not
 *  JSON, since a path need not be UTF-8. */
#ifndef FW_IO_LEDGER_RECORD_H
#define FW_IO_LEDGER_RECORD_H

#include "base/text.h"
#include "fieldwork/ledger.h"

void fw_record_put(fw_text *text, const char *key, const char *value);
void fw_record_put_digest(fw_text *text, const char *key, fw_digest digest);
void fw_record_put_numbers(fw_text *text, const char *key, const double *numbers, size_t count);

/** Adds the last line. */
void fw_record_seal(fw_text *text);

/** Writes sealed text. */
bool fw_record_write(const fw_text *text, const char *path, fw_error *error);

typedef struct fw_record_line {
    const char *key, *value;
} fw_record_line;

/** Zero is empty. */
typedef struct fw_record {
    char *bytes;
    fw_record_line *lines;
    size_t count;
} fw_record;

/** Each replaces the record, and leaves it empty if the text is damaged. */
bool fw_record_parse(fw_record *record, const char *text, size_t length);
bool fw_record_read(fw_record *record, const char *path);
void fw_record_clear(fw_record *record);

/** The first value with that key, or "". */
const char *fw_record_text(const fw_record *record, const char *key);
fw_digest fw_record_digest(const fw_record *record, const char *key);

/** Whether it has exactly `count` finite numbers there. */
bool fw_record_numbers(const fw_record *record, const char *key, double *numbers, size_t count);

/** The same for whole numbers from `least` to `most`. */
bool fw_record_integers(const fw_record *record, const char *key, int least, int most, int *numbers,
                        size_t count);

#endif
