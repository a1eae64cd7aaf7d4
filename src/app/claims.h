/** The files that a run reads and those that it writes, of which none may be both. A file is known
 *  by its inode, so no link or spelling hides it. */
#ifndef FW_APP_CLAIMS_H
#define FW_APP_CLAIMS_H

#include "fieldwork/base.h"

typedef struct claims claims;

claims *claims_create(fw_error *error);
void claims_destroy(claims *files);

/** With its sidecar and other companions. A name with #### is all the frames that there are. A
 *  clash is remembered for claims_check(). */
void claim_input(claims *files, const char *path);
void claim_output(claims *files, const char *path);

/** Whether there has been no clash since the last call. */
bool claims_check(claims *files, fw_error *error);

#endif
