/** The evaluator for large trees. Its text follows only the kinds of node that the tree has. */
#include "base/error.h"
#include "field/cells.h"

enum {
    /** Stacks come in a few sizes, so that a new frame seldom needs another shader. */
    LEAST_STACK = 32,
    STACK_GROWTH = 8,
    MAX_STACK = 16384,
};

/** Where the whole formula's stack is small it serves for every cell, whatever the numbers. */
static size_t stack_size(const fw_tree *tree, const fw_cells *cells) {
    size_t usual = FW_MIN(cells->whole_stack, (size_t)LEAST_STACK * STACK_GROWTH);
    size_t needed = tree->searched ? cells->whole_stack : FW_MAX(cells->cell_stack, usual);
    size_t size = LEAST_STACK;
    while (size < needed) {
        size *= STACK_GROWTH;
    }
    return size;
}

static void write_interpreter(const fw_tree *tree, size_t stack, fw_text *glsl) {
    bool many = false;
    for (size_t i = 0; i < tree->formula.step_count; i++) {
        many |= tree->formula.steps[i].operands > 2;
    }
    fw_text_printf(glsl,
                   "const int TREE_STACK = %zu;\n"
                   "const bool TREE_HAS_MANY = %s;\nconst bool TREE_HAS_WARPS = %s;\n"
                   "#include \"field/tree/interpreted.glsl\"\n",
                   stack, many ? "true" : "false", fw_tape_has_warps(tree) ? "true" : "false");
}

static bool bind_cells(const fw_tree *tree, const fw_cells *cells, fw_error *error) {
    fw_gpu_field *target = tree->target;
    fw_buffer *nodes = fw_buffer_create(
        target->gpu, &target->arena, cells->node_count * sizeof *cells->nodes, cells->nodes, error);
    fw_buffer *tape =
        fw_buffer_create(target->gpu, &target->arena, cells->tape.count * sizeof(fw_instruction),
                         cells->tape.instructions, error);
    const int *corner = cells->shortcut_corner;
    const int *size = cells->shortcut_size;
    const fw_binding bindings[] = {
        {"cell_nodes", .buffer = nodes, .texel = FW_TEXEL_RGBA32UI},
        {"tape", .buffer = tape, .texel = FW_TEXEL_RGBA32UI},
        {"cell_frame.size", .value = {cells->size / target->unit}},
        {"cell_frame.origin", .value = {cells->origin[0], cells->origin[1], cells->origin[2]}},
        {"cell_root_height", .value = {cells->height}},
        {"first_shortcut", .value = {(double)cells->first_shortcut}},
        {"shortcut_height", .value = {cells->shortcut_height}},
        {"shortcut_corner", .value = {corner[0], corner[1], corner[2]}},
        {"shortcut_size", .value = {size[0], size[1], size[2]}},
        {"whole_count", .value = {(double)cells->whole_count}},
        {"outside_count", .value = {tree->searched ? (double)cells->whole_count : 0}},
        {"outside_bound",
         .value = {tree->searched ? 0 : (target->band + cells->margin) / target->unit}},
        {0},
    };
    return nodes && tape && fw_gpu_field_add(target, bindings, error);
}

bool fw_tree_interpret(fw_tree *tree, bool pruned, fw_error *error) {
    fw_gpu_field *target = tree->target;
    size_t bytes = tree->formula.call_count * tree->record_size * sizeof *tree->numbers;
    const fw_binding numbers[] = {
        {"tape_numbers",
         .buffer = fw_buffer_create(target->gpu, &target->arena, bytes, tree->numbers, error),
         .texel = FW_TEXEL_RGBA32F},
        {0},
    };
    fw_tape_write_calls(tree, &target->glsl);
    fw_cells cells = {0};
    bool going = numbers[0].buffer && fw_gpu_field_add(target, numbers, error) &&
                 fw_cells_build(&cells, tree, pruned, error) && bind_cells(tree, &cells, error);
    size_t stack = stack_size(tree, &cells);
    write_interpreter(tree, stack, &target->glsl);
    fw_cells_clear(&cells);
    return going &&
           (stack <= MAX_STACK ||
            fw_fail(error, FW_ERROR_INPUT,
                    "over %d fields meet in one smooth blend; blend them in groups, or use "
                    "blobs for spheres",
                    MAX_STACK - 2));
}
