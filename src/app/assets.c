#include "app/assets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool find_assets(char folder[PATH_MAX]) {
    // Installed; built in a checkout, which may have moved; and built elsewhere, with a link.
    static const char *const places[] = {FW_INSTALLED_ASSETS, "../assets", "assets", NULL};
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        return false;
    }
    *strrchr(program, '/') = '\0';
    for (const char *const *place = places; *place; place++) {
        char scenes[PATH_MAX];
        if (snprintf(scenes, sizeof scenes, "%s/%s/scenes/..", program, *place) < PATH_MAX &&
            access(scenes, R_OK) == 0 && realpath(scenes, folder)) {
            return true;
        }
    }
    return false;
}
