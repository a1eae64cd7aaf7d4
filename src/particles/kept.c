/** What steps have uploaded, which lasts while each step asks for it. */
#include "particles/step.h"

#include "field/release.h"

#include <stdlib.h>

static fw_kept *keep(fw_step *step, void *owner, uint64_t tag, bool *made, fw_error *error) {
    fw_kept *kept = step->state->kept;
    while (kept && (kept->owner != owner || kept->tag != tag)) {
        kept = kept->next;
    }
    *made = !kept && (kept = fw_alloc(1, sizeof *kept, error));
    if (*made) {
        *kept = (fw_kept){.next = step->state->kept, .owner = owner, .tag = tag};
        step->state->kept = kept;
    }
    if (kept) {
        kept->used = true;
    }
    return kept;
}

fw_kept *fw_step_keep(fw_step *step, uint64_t tag, fw_error *error) {
    bool made;
    return keep(step, NULL, tag, &made, error);
}

static void release_part(void *part) {
    fw_part_destroy(part);
}

fw_kept *fw_step_keep_for_part(fw_step *step, fw_part *part, uint64_t tag, fw_error *error) {
    bool made;
    fw_kept *kept = keep(step, part, tag, &made, error);
    return !made || fw_arena_own(&kept->arena, fw_part_retain(part), release_part, error) ? kept
                                                                                          : NULL;
}

fw_kept *fw_step_keep_for_field(fw_step *step, fw_field *field, uint64_t tag, fw_error *error) {
    bool made;
    fw_kept *kept = keep(step, field, tag, &made, error);
    return !made || fw_arena_own(&kept->arena, fw_field_retain(field), fw_field_release, error)
               ? kept
               : NULL;
}

void fw_particles_forget(fw_particles *state, bool all) {
    for (fw_kept **link = &state->kept; *link;) {
        fw_kept *kept = *link;
        if (kept->used && !all) {
            kept->used = false;
            link = &kept->next;
        } else {
            *link = kept->next;
            fw_arena_clear(&kept->arena);
            free(kept);
        }
    }
}
