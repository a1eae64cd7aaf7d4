/** Where the bundled examples are. */
#ifndef FW_APP_ASSETS_H
#define FW_APP_ASSETS_H

#include <limits.h>
#include <stdbool.h>

/** Finds their folder from the program's own. False if it was copied away without them. */
bool find_assets(char folder[PATH_MAX]);

#endif
