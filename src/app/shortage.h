/** Running out of memory. */
#ifndef FW_APP_SHORTAGE_H
#define FW_APP_SHORTAGE_H

#include "fieldwork/base.h"

static inline bool fail_for_memory(fw_error *error) {
    fw_error_set(error, FW_ERROR_SYSTEM, "out of memory; free some");
    return false;
}

#endif
