/** Formulas as the interpreter's instructions. shaders/field/tree/tape.glsl reads them. */
#ifndef FW_FIELD_TAPE_H
#define FW_FIELD_TAPE_H

#include "field/prune.h"
#include "field/tree.h"

typedef struct fw_instruction {
    uint32_t code, record;
    float size, offset;
} fw_instruction;

/** Formulas, one after another. Zero is empty, and free() releases the instructions. */
typedef struct fw_tape {
    fw_instruction *instructions;
    size_t count, capacity;
} fw_tape;

/** Appends a formula, and returns how deep a stack it needs; or 0 on failure. If `starts` is not
 *  NULL it receives, for each step that is a term, where the term's instructions start. */
size_t fw_tape_append(fw_tape *tape, const fw_tree *tree, const fw_kept *kept, size_t count,
                      uint32_t *starts, fw_error *error);

/** Writes the functions that tape.glsl leaves to the host. */
void fw_tape_write_calls(const fw_tree *tree, fw_text *glsl);

bool fw_tape_has_warps(const fw_tree *tree);

#endif
