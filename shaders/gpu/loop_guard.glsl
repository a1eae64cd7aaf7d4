// How to write loops that Mesa's software rasteriser runs correctly. It runs eight invocations in
// step, each under a mask, and has two traps.
//
// 1. Up to Mesa 22.3 at least, a value that a loop works out and later code reads is worked out
//    again for invocations that have already left the loop, from variables that have moved on. Only
//    variables that merge two paths are masked. Three forms are safe:
//
//    - `while` or `for`, with no `break` or `return`. Its body runs once more than it needs to.
//    - `do { ... } while`, if later code reads only sums that the loop carries from turn to turn.
//    - Anything, in this form, whose `if` masks every variable:
//
//          bool going = loop_starts();
//          do if (going) {
//              ...
//              going = ...;
//          } while (going);
//
// 2. All of a shader's loops have 65,535 iterations between them, shared by the eight invocations.
//    After that each loop silently stops at the end of its first iteration. Work that might need
//    more must ask loops_were_cut(), and go on in another pass.

// Never set, so it is zero, but the compiler cannot know that and simplify the loops.
uniform int loop_guard_zero;

// True. In a fragment shader each read of a uniform is a gather, so it is read once, at the start.
bool loop_guard_true = loop_guard_zero == 0;

bool loop_starts() {
    return loop_guard_true;
}

// Set by code that stops a loop of its own accord.
bool loops_given_up = false;

// Whether any loop so far may have ended early.
bool loops_were_cut() {
    int turns = 0;
    while (turns * turns < loop_guard_zero + 2) {
        turns++;
    }
    return turns < 2 || loops_given_up;
}
