/** Numbers in text, beyond what the public header has. */
#ifndef FW_BASE_NUMBER_H
#define FW_BASE_NUMBER_H

#include "fieldwork/base.h"

/** Reads the number that starts at `begin`. Returns where it ends, or NULL if there is none. One
 *  too large for a double is infinite, and one too small is zero. */
const char *fw_number_scan(const char *begin, const char *end, double *number);

/** As fw_number_format(), with only the digits that tell one float from another. */
size_t fw_number_format_float(float number, char text[FW_NUMBER_TEXT_SIZE]);

#endif
