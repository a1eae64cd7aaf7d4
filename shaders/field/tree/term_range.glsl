// What terms.comp asks of a tape.

#include "field/tree/tape.glsl"

vec2 tape_term_range(int first, vec4 ball) {
    int record = 0;
    bool jumps = false;
    bool going = loop_starts();
    do if (going) {
        Instruction instruction = tape_instruction(first++);
        Warped result = tape_run_call(instruction, ball);
        ball = result.ball;
        jumps = jumps || result.jumps;
        record = instruction.record;
        going = instruction.op == OP_WARP;
    } while (going);
    Value term = call_value(record, true, false, ball.xy);
    bool known = !jumps && !loops_were_cut() && abs(term.value) + term.spread < 1e30;
    return known ? term.value + vec2(-term.spread, term.spread) : vec2(-1e30, 1e30);
}
