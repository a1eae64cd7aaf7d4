#include "fieldwork/folder.h"

#include "base/error.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fw_folder_make(const char *folder, size_t *made, fw_error *error) {
    size_t first_new = 0;
    int cause = ENOENT;
    for (const char *end = folder; *end;) {
        end += 1 + strcspn(end + 1, "/");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s", (int)(end - folder), folder);
        if (mkdir(path, 0777) == 0) {
            first_new = first_new ? first_new : strlen(path);
        } else if (errno != ENOENT) {
            // Below one that could not be made, the others fail only for want of it.
            cause = errno;
        }
    }
    if (made) {
        *made = first_new;
    }
    struct stat found;
    return (stat(folder, &found) == 0 && S_ISDIR(found.st_mode)) ||
           fw_fail(error, FW_ERROR_SYSTEM, "%s: cannot make this folder (%s); name another", folder,
                   strerror(cause));
}

void fw_folder_unmake(const char *folder, size_t made) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (char *end = path + strlen(path); made > 0 && end && end >= path + made;
         end = strrchr(path, '/')) {
        *end = '\0';
        rmdir(path);
    }
}
