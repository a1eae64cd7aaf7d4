/** Large blocks of memory. */
#ifndef FW_BASE_PAGES_H
#define FW_BASE_PAGES_H

#include <stddef.h>

#define FW_HUGE_PAGE_BYTES ((size_t)2 << 20)

/** Says that all of a new block is about to be written, so that the system may give it huge pages.
 *  A fault for each small one costs more than filling it. Returns `block`, which may be NULL. */
void *fw_will_fill(void *block, size_t bytes);

#endif
