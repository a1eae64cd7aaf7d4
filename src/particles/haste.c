#include "particles/haste.h"

#include "particles/moving_field.h"

/** How far a part may go in a step, in its own thickness. Any further, and what it pushes starts
 *  the step nearer to its back than its front, as they are when the step ends. */
#define STRIDE 0.5

static void weigh_colliders(const fw_part *from, const fw_part *to, fw_haste *most) {
    for (size_t i = 0; i < from->part_count; i++) {
        const fw_part *part = from->parts[i];
        fw_field *later = fw_part_partner(from, to, i)->field;
        double steps = part->kind->solid && part->field && later
                           ? fw_moving_field_thicknesses(part->field, later) / STRIDE
                           : 0;
        *most = steps > most->steps ? (fw_haste){steps, part} : *most;
    }
}

fw_haste fw_haste_between(const fw_part *from, const fw_part *to) {
    fw_haste most = {0};
    weigh_colliders(from, to, &most);
    for (size_t i = 0; i < from->part_count; i++) {
        if (from->parts[i]->kind->role == FW_PART_TYPE) {
            weigh_colliders(from->parts[i], fw_part_partner(from, to, i), &most);
        }
    }
    return most;
}
