/** For a program that opens an input again and again, as its parameters or its files change. */
#ifndef FIELDWORK_CACHE_H
#define FIELDWORK_CACHE_H

#include "fieldwork/base.h"

/** Keeps what was made from files, for as long as they do not change and each opening asks for
 *  them. Give it to fw_input_open(). It must outlive the inputs, and belongs to one thread. */
typedef struct fw_cache fw_cache;

FW_API fw_cache *fw_cache_create(fw_error *error);
FW_API void fw_cache_destroy(fw_cache *cache);

/** Forgets everything. */
FW_API void fw_cache_clear(fw_cache *cache);

/** The files that reading `path` may also read, such as its sidecar. They need not exist. Returns
 *  false after the last. */
FW_API bool fw_companion_path(const char *path, int index, char *companion, size_t size);

#endif
