#include "app/command.h"

#include <assert.h>
#include <string.h>

const command *const commands[] = {
    &view_command,    &render_command, &bake_command, &query_command,
    &terrain_command, &place_command,  &sim_command,  &export_command,
    &merge_command,   &info_command,   &help_command, NULL,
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

void option_list_add(option_list *list, const option *const *options) {
    for (; *options; options++) {
        size_t at = 0;
        while (list->items[at] && list->items[at] != *options) {
            at++;
        }
        assert(at < MAX_OPTIONS);
        list->items[at] = *options;
    }
}

option_list command_options(const command *which) {
    option_list list = {0};
    option_list_add(&list, which->options);
    if (which->add_options) {
        which->add_options(&list);
    }
    return list;
}
