// What terms.comp asks of a tape.

#include "field/tree/tape.glsl"

// The term is read once, for all the balls that it is measured in.
int range_first, range_warps, range_kind;
mat4 range_move;
Numbers range_numbers;

void tape_choose_term(int first) {
    Instruction instruction = tape_instruction(first);
    range_first = first;
    range_warps = 0;
#ifdef RANGE_HAS_WARPS
    while (instruction.op == OP_WARP) {
        instruction = tape_instruction(first + ++range_warps);
    }
#endif
    int record = instruction.record;
    range_kind = instruction.kind;
    range_move = mat4(tree_number(record), tree_number(record + 1), tree_number(record + 2),
                      tree_number(record + 3));
    range_numbers = call_numbers(record);
}

vec2 tape_term_range(vec4 ball) {
    bool jumps = false;
#ifdef RANGE_HAS_WARPS
    int done = 0;
    bool going = range_warps > 0;
    do if (going) {
        Warped result = tape_run_warp(tape_instruction(range_first + done), ball);
        ball = result.ball;
        jumps = jumps || result.jumps;
        going = ++done < range_warps;
    } while (going);
#endif
    ball = vec4(ball.xyz * mat3(range_move) + range_move[3].xyz, ball.w * range_move[0].w);
    vec2 term = tape_term(range_kind, ball, range_numbers);
    float value = term.x * range_move[1].w + range_move[2].w;
    float spread = term.y * abs(range_move[1].w);
    return !jumps && abs(value) + spread < 1e30 ? value + vec2(-spread, spread) : vec2(-1e30, 1e30);
}
