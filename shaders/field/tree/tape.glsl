// The interpreter's instructions, which src/field/tape.c writes. One is a texel: its code, the record
// of its call, and its step's size and offset. It makes the call, if it has one, and then does its
// operation. The host writes tape_term(), tape_warp() and tape_leaf_colour().

#include "field/tree/call.glsl"

uniform samplerBuffer tape_numbers;
uniform usamplerBuffer tape;

const int NO_KIND = 255;
const int OP_WARP = 6; // The call moves the point for the next one.
const int OP_MANY = 7;

struct Instruction {
    int kind, op, operands, record;
    float side;
    vec2 numbers;
};

vec4 tree_number(int index) {
    return texelFetch(tape_numbers, index);
}

Instruction tape_instruction(int index) {
    uvec4 texel = texelFetch(tape, index);
    int code = int(texel.x);
    return Instruction(code & 255, code >> 8 & 7, int(texel.x >> 12), int(texel.y),
                       (code & 2048) != 0 ? -1.0 : 1.0, uintBitsToFloat(texel.zw));
}

// Each gives zeros for a kind of the other sort.
vec2 tape_term(int kind, vec4 ball, Numbers n);
Warped tape_warp(int kind, vec4 ball, Numbers n, int copy);

// The colour that a leaf gives itself, or `otherwise` for any other kind.
vec3 tape_leaf_colour(int kind, vec3 p, vec3 otherwise);

Warped tape_run_warp(Instruction instruction, vec4 ball) {
    int record = instruction.record;
    return tape_warp(instruction.kind, call_move(record, ball), call_numbers(record),
                     int(tree_number(record + 3).w));
}
