// The evaluator for large trees: an octree whose cells each hold the instructions that matter there,
// and a stack machine that runs them.
//
// A node is a texel: (first, count, height, bound). A branch has eight children from `first`. A dense
// grid of copies of nodes, over the subject, follows the nodes and spares most of the descent.

#include "field/sphere_tree/node.glsl"
#include "field/tree/cell.glsl"
#include "field/tree/tape.glsl"

const bool TREE_HAS_CELLS = true;
const bool TREE_HAS_LOOPS = true;

uniform usamplerBuffer cell_nodes;
uniform CellFrame cell_frame;
uniform int cell_root_height;
uniform int first_shortcut, shortcut_height;
uniform ivec3 shortcut_corner, shortcut_size;
uniform int whole_count;     // Its instructions are the first.
uniform int outside_count;   // The same if the field is searched, and otherwise none.
uniform float outside_bound;

Cell tree_whole() {
    return Cell(0, whole_count, 0.0, vec3(-1e30), vec3(1e30));
}

Cell tree_cell(vec3 p) {
    ivec3 wanted = ivec3(clamp(floor(p * (1.0 / cell_frame.size)), -1e9, 1e9)) + cell_frame.origin;
    ivec3 place = clamp(wanted, 0, (1 << cell_root_height) - 1);
    ivec3 grid = (place >> shortcut_height) - shortcut_corner;
    int index = all(lessThan(uvec3(grid), uvec3(shortcut_size)))
                    ? first_shortcut + grid.x + shortcut_size.x * (grid.y + shortcut_size.y * grid.z)
                    : 0;
    uvec4 node = uvec4(0);
    bool going = loop_starts();
    do if (going) {
        node = texelFetch(cell_nodes, index);
        index = int(node.x) + child_holding(place, max(int(node.z), 1));
        going = node.y == SPHERE_TREE_BRANCH;
    } while (going);
    int height = int(node.z);
    ivec3 corner = place >> height << height;
    bool outside = wanted != place || going;
    return Cell(outside ? 0 : int(node.x), outside ? outside_count : int(node.y),
                outside ? outside_bound : uintBitsToFloat(node.w), cell_corner(cell_frame, corner),
                cell_corner(cell_frame, corner + (1 << height)));
}

// The parts lie apart, so that those that a shader never reads cost it nothing.
float stack_values[TREE_STACK];
float stack_spreads[TREE_STACK];
vec3 stack_colours[TREE_STACK];

#ifdef FIELD_MATERIALS
// Mesa's software rasteriser takes seconds to compile a stack of whole coats. So one slice of each
// goes where colours and spreads do, and field_coat() runs the formula once for each slice.
Coat stack_coat(int at) {
    vec4 slice = vec4(stack_colours[at], stack_spreads[at]);
    return Coat(mat4(slice, slice, slice, slice), slice.xy, slice.z);
}
#endif

void stack_put(int at, Value value, bool coloured) {
    stack_values[at] = value.value;
#ifdef FIELD_MATERIALS
    if (tree_coating) {
        vec4 slice = coat_slice(value.coat, tree_slice);
        stack_colours[at] = slice.xyz;
        stack_spreads[at] = slice.w;
        return;
    }
#endif
    if (TREE_STRETCHES) {
        stack_spreads[at] = value.spread;
    }
    if (coloured) {
        stack_colours[at] = value.colour;
    }
}

Value stack_get(int at, bool coloured) {
    at = clamp(at, 0, TREE_STACK - 1);
    return Value(stack_values[at], TREE_STRETCHES ? stack_spreads[at] : 0.0,
                 coloured ? stack_colours[at] : vec3(0.0) AND_COAT(tree_coating ? stack_coat(at) : NO_COAT));
}

// Calls visit(many, operand) for the stack from `first` to `end`. Four to a turn spares loops.
#define STACK_VISIT(visit)                                                                         \
    if (at < end) {                                                                                \
        visit(many, stack_get(at++, coloured));                                                    \
    }
#define STACK_FOR_EACH(visit)                                                                      \
    {                                                                                              \
        int at = first;                                                                            \
        do {                                                                                       \
            STACK_VISIT(visit) STACK_VISIT(visit) STACK_VISIT(visit) STACK_VISIT(visit)            \
        } while (at < end);                                                                        \
    }

Value stack_blend(Instruction instruction, int first, int end, bool coloured) {
    Many many = many_start(instruction.side, instruction.numbers);
    STACK_FOR_EACH(many_meet)
    bool going = loop_starts();
    do if (going) {
        STACK_FOR_EACH(many_weigh)
        going = many_lower(many);
    } while (going);
#ifdef FIELD_MATERIALS
    bool mixes = coloured || TREE_STRETCHES || tree_coating;
#else
    bool mixes = coloured || TREE_STRETCHES;
#endif
    if (mixes) {
        STACK_FOR_EACH(many_mix)
    }
    return many.result;
}

// The top of the stack stays out of the arrays.
struct Machine {
    int next, depth;
    Value top;
    vec4 ball; // For the next call.
};

void machine_run(inout Machine machine, Instruction instruction, vec4 ball, bool coloured) {
    int record = instruction.record;
    vec4 moved = call_move(record, machine.ball);
    Numbers n = call_numbers(record);
    vec4 result = tape_warp(instruction.kind, moved, n, int(tree_number(record + 3).w)).ball;
    Value term = call_value(record, true, false, tape_term(instruction.kind, moved, n));
    if (coloured && call_paint(record).w == 0.0) {
        term.colour = tape_leaf_colour(instruction.kind, moved.xyz, term.colour);
    }
    int op = instruction.op;
#ifdef FIELD_MATERIALS
    if (tree_coating) {
        term.coat = coat_sift(tape_leaf_coat(instruction.kind, moved.xyz, term.coat), term.colour);
    }
    if (TREE_HAS_WARPS && op == OP_WARP) {
        call_note_warp(record, result);
    }
#endif
    bool calls = instruction.kind != NO_KIND;
    bool pushes = calls && (op == OP_TERM || op == OP_MANY);
    bool pops = !calls && op < OP_ABS;
    if (pushes) {
        stack_put(machine.depth, machine.top, coloured);
    }
    machine.depth += int(pushes) - int(pops);
    Value a = pops ? stack_get(machine.depth, coloured) : machine.top;
    Value b = calls ? term : machine.top;
    if (op < OP_WARP || pushes) {
        machine.top = pushes ? term : value_combine(op, false, instruction.side, instruction.numbers, a, b);
    }
    machine.ball = TREE_HAS_WARPS && op == OP_WARP ? result : ball;
    field_primitives += int(calls && op != OP_WARP);
}

Value tree_formula(Cell cell, vec4 ball, bool coloured) {
    Machine machine = Machine(cell.first, 0, Value(0.0, 0.0, vec3(0.0) AND_COAT(NO_COAT)), ball);
    int end = cell.first + cell.count;
    bool going = cell.count > 0;
    do if (going) {
        // Blends of many wait for the inner loop to end, so that no other instruction pays for them.
        Instruction instruction = Instruction(0, 0, 0, 0, 0.0, vec2(0.0));
        bool plain = loop_starts();
        do if (plain) {
            instruction = tape_instruction(machine.next++);
            machine_run(machine, instruction, ball, coloured);
            plain = instruction.op != OP_MANY && machine.next < end;
        } while (plain);
        if (TREE_HAS_MANY && instruction.op == OP_MANY) {
            stack_put(machine.depth, machine.top, coloured);
            machine.depth -= instruction.operands - 1;
            machine.top = stack_blend(instruction, machine.depth,
                                      machine.depth + instruction.operands, coloured);
        }
        going = TREE_HAS_MANY && machine.next < end;
    } while (going);
    return machine.top;
}
