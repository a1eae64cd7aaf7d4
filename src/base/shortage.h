/** Some steps have no way to fail, such as telling a file's kind, and with no memory they give a
 *  wrong answer. A call that takes such steps notes this thread's count of failed allocations as it
 *  starts, and fails if that has grown. */
#ifndef FW_BASE_SHORTAGE_H
#define FW_BASE_SHORTAGE_H

#include "fieldwork/base.h"

size_t fw_shortages(void);

/** For an allocation that does not go through base/memory.h. */
void fw_count_shortage(void);

/** Returns `done`, unless memory ran short since `before`. Then it fails, and blames that. */
bool fw_unless_short(size_t before, bool done, const char *path, fw_error *error);

#endif
