#include "field/term_ranges.h"

#include "field/cell_frame.h"

#include <math.h>

enum {
    /** In terms. The answers to this many stay in a processor's cache. */
    BATCH_SIZE = 32768,
};

struct fw_term_ranges {
    const fw_tree *tree;
    const fw_cells *cells;
    const uint32_t *starts;
    size_t capacity, question_count, cell_count;
    uint32_t (*questions)[2];
    int (*corners)[3];
    float (*centres)[4];
    fw_ranges *answers;
    fw_buffer *tape, *question_buffer, *centre_buffer, *answer_buffer;
    const char *glsl;
};

fw_term_ranges *fw_term_ranges_create(fw_tree *tree, const fw_cells *cells, const uint32_t *starts,
                                      fw_error *error) {
    fw_arena *arena = &tree->scratch;
    fw_gpu *gpu = tree->target->gpu;
    fw_term_ranges *ranges = fw_arena_alloc(arena, 1, sizeof *ranges, error);
    if (!ranges) {
        return NULL;
    }
    size_t most = FW_MAX(BATCH_SIZE, tree->formula.term_count);
    fw_text glsl = {0};
    fw_text_printf(&glsl, "%s%s#include \"field/tree/term_range.glsl\"\n",
                   fw_text_string(&tree->target->glsl),
                   fw_tape_has_warps(tree) ? "#define RANGE_HAS_WARPS\n" : "");
    *ranges = (fw_term_ranges){
        .tree = tree,
        .cells = cells,
        .starts = starts,
        .capacity = most,
        .questions = fw_arena_alloc(arena, most, sizeof *ranges->questions, error),
        .corners = fw_arena_alloc(arena, most, sizeof *ranges->corners, error),
        .centres = fw_arena_alloc(arena, most, sizeof *ranges->centres, error),
        .answers = fw_arena_alloc(arena, most, sizeof(fw_ranges), error),
        .tape = fw_buffer_create(gpu, arena, cells->tape.count * sizeof(fw_instruction),
                                 cells->tape.instructions, error),
        .question_buffer =
            fw_buffer_create(gpu, arena, most * sizeof *ranges->questions, NULL, error),
        .centre_buffer = fw_buffer_create(gpu, arena, most * sizeof *ranges->centres, NULL, error),
        .answer_buffer = fw_buffer_create(gpu, arena, most * sizeof(fw_ranges), NULL, error),
        .glsl = fw_text_check(&glsl, error) ? fw_arena_copy_text(arena, glsl.bytes, error) : NULL,
    };
    fw_text_clear(&glsl);
    return ranges->questions && ranges->corners && ranges->centres && ranges->answers &&
                   ranges->tape && ranges->question_buffer && ranges->centre_buffer &&
                   ranges->answer_buffer && ranges->glsl
               ? ranges
               : NULL;
}

bool fw_term_ranges_ask(fw_term_ranges *ranges, const int corner[3], const fw_kept *kept,
                        size_t kept_count, size_t term_count) {
    if (ranges->question_count + term_count > ranges->capacity) {
        return false;
    }
    for (size_t i = 0; i < kept_count; i++) {
        if (kept[i].operands == 0) {
            ranges->questions[ranges->question_count][0] = (uint32_t)ranges->cell_count;
            ranges->questions[ranges->question_count++][1] = ranges->starts[kept[i].step];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        ranges->corners[ranges->cell_count][axis] = corner[axis] - ranges->cells->origin[axis];
    }
    ranges->cell_count++;
    return true;
}

const fw_ranges *fw_term_ranges_answer(fw_term_ranges *ranges, int height, fw_error *error) {
    const fw_gpu_field *target = ranges->tree->target;
    double size = ranges->cells->size;
    double half = ldexp(size, height - 1);
    for (size_t i = 0; i < ranges->cell_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            ranges->centres[i][axis] = (float)(ranges->corners[i][axis] * size + half);
        }
    }
    size_t count = ranges->question_count;
    const fw_binding bindings[] = {
        {"count", .value = {(double)count}},
        {"quarter", .value = {0.5 * half}},
        {"margin", .value = {fw_cell_margin(ranges->cells, height - 1)}},
        {"questions", .buffer = ranges->question_buffer, .texel = FW_TEXEL_RG32UI},
        {"centres", .buffer = ranges->centre_buffer, .texel = FW_TEXEL_RGBA32F},
        {"ranges", .buffer = ranges->answer_buffer, .texel = FW_TEXEL_RGBA32F},
        {"tape", .buffer = ranges->tape, .texel = FW_TEXEL_RGBA32UI},
        {0},
    };
    fw_gpu_pass pass = {"field/tree/terms.comp", NULL, ranges->glsl, bindings, target->bindings,
                        .invocations = {count}};
    bool answered =
        fw_buffer_write(ranges->question_buffer, 0, count * sizeof *ranges->questions,
                        ranges->questions, error) &&
        fw_buffer_write(ranges->centre_buffer, 0, ranges->cell_count * sizeof *ranges->centres,
                        ranges->centres, error) &&
        fw_gpu_run(target->gpu, &pass, error) &&
        fw_buffer_read(ranges->answer_buffer, 0, count * sizeof(fw_ranges), ranges->answers, error);
    ranges->question_count = ranges->cell_count = 0;
    return answered ? ranges->answers : NULL;
}
