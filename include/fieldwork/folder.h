/** Folders for outputs to go in. */
#ifndef FIELDWORK_FOLDER_H
#define FIELDWORK_FOLDER_H

#include "fieldwork/base.h"

/** Makes the folder and any above it, unless they are there. `made` may be NULL. Also on failure,
 *  it gets the length of the path of the first that is new, or zero if none is. */
FW_API bool fw_folder_make(const char *folder, size_t *made, fw_error *error);

/** Removes those that fw_folder_make() made, as far as they are empty. */
FW_API void fw_folder_unmake(const char *folder, size_t made);

#endif
