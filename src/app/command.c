#include "app/command.h"

#include <string.h>

const command *const commands[] = {
    &view_command, &render_command, &bake_command, &query_command,
    &info_command, &help_command,   NULL,
};

const command *command_find(fw_spelling *spelling) {
    for (const command *const *each = commands; *each; each++) {
        if (strcmp((*each)->name, spelling->wrong) == 0) {
            return *each;
        }
        fw_spelling_offer(spelling, (*each)->name);
    }
    return NULL;
}
