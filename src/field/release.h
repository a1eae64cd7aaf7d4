/** Fields, for an arena or a cache to release. */
#ifndef FW_FIELD_RELEASE_H
#define FW_FIELD_RELEASE_H

#include "fieldwork/field.h"

static inline void fw_field_release(void *field) {
    fw_field_destroy(field);
}

#endif
