// loops_were_cut(): whether any loop so far may have ended early.
//
// Mesa's software rasteriser gives all of a shader's loops 65,535 iterations between them, shared
// by the eight invocations that it runs in step. After that each loop silently stops at the end of
// its first iteration. Work that might need more must notice, and go on in another pass.

// Never set, so it is zero, but the compiler cannot know that and remove the loop.
uniform int loop_guard_zero;

bool loops_were_cut() {
    int turns = 0;
    while (turns * turns < loop_guard_zero + 2) {
        turns++;
    }
    return turns < 2;
}
