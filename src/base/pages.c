#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>

void *fw_will_fill(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)block % FW_HUGE_PAGE_BYTES;
    if (block && bytes >= skipped + FW_HUGE_PAGE_BYTES) {
        // It is only advice, so a refusal does no harm.
        (void)madvise((char *)block + skipped,
                      (bytes - skipped) / FW_HUGE_PAGE_BYTES * FW_HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    }
#else
    (void)bytes;
#endif
    return block;
}
