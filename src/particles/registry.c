#include "base/error.h"
#include "particles/parts/kinds.h"

#include <string.h>

static const fw_part_kind *const pass_kinds[] = {&fw_self_collide_kind, &fw_liquid_kind,
                                                 &fw_key_kind, NULL};

static const fw_part_kind *const *const lists[] = {
    fw_simulation_kinds, fw_emitter_kinds, fw_force_kinds, pass_kinds,
    fw_event_kinds,      fw_action_kinds,  fw_user_kinds,
};

static const fw_part_kind *kind_at(size_t index) {
    for (size_t list = 0; list < FW_COUNT_OF(lists); list++) {
        for (const fw_part_kind *const *each = lists[list]; *each; each++) {
            if (index-- == 0) {
                return *each;
            }
        }
    }
    return NULL;
}

const fw_node_info *fw_part_at(size_t index) {
    const fw_part_kind *kind = kind_at(index);
    return kind ? &kind->info : NULL;
}

const fw_part_kind *fw_part_kind_find(const char *name, fw_error *error) {
    for (size_t i = 0; kind_at(i); i++) {
        if (strcmp(kind_at(i)->info.name, name) == 0) {
            return kind_at(i);
        }
    }
    fw_spelling spelling = {.wrong = name};
    for (size_t i = 0; kind_at(i); i++) {
        fw_spelling_offer(&spelling, kind_at(i)->info.name);
    }
    fw_error_set(error, FW_ERROR_USAGE, "no part is called \"%.80s\"; %s%s%s", name,
                 spelling.nearest ? "did you mean \"" : "`fieldwork help` lists them",
                 spelling.nearest ? spelling.nearest : "", spelling.nearest ? "\"?" : "");
    return NULL;
}
