/** What tells one job from another: the options that shape its result, and the files it reads. */
#ifndef FW_APP_FINGERPRINT_H
#define FW_APP_FINGERPRINT_H

#include "app/job.h"

/** A line for each option and setting, in an order that the command line does not change, and then
 *  `more`. A file that one names is added to `input`. The caller frees the text, which is NULL with
 *  no memory. */
char *describe_options(const job *work, const char *more, fw_digest *input);

/** Of what the input has read so far. Zero if it is not open. */
fw_digest digest_input(const job *work);

/** The `source` for fw_ledger_begin(): all that decides which files `input` leads to. A batch
 *  checks a receipt without opening its input, so it cannot see what other folders would give. */
void describe_source(const job *work, const char *input, char source[PATH_MAX]);

#endif
