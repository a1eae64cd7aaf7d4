// What the wrapper of a user's function calls. src/field/nodes/glsl.c writes that.
// a: the middle of the bounds, and the Lipschitz bound. b: half their size, and what stands for NaN.

#include "field/node.glsl"
#include "field/noise.glsl"

const int USER_MAX_TURNS = 10000; // Of all its loops, at one point.

int user_turns = 0;
int user_late_line = 0; // Of the loop that took them past the limit.

bool user_turn(int line) {
    user_late_line = ++user_turns > USER_MAX_TURNS && user_late_line == 0 ? line : user_late_line;
    loops_given_up = user_late_line != 0;
    return !loops_given_up;
}

// Clips the value to the bounds. Where it is no number the point is outside, and once a loop has been
// given up it is on the surface, so that a march ends.
vec2 user_term(float value, vec4 ball, Numbers n) {
    vec3 beyond = abs(ball.xyz - n.a.xyz) - n.b.xyz;
    float to_box = length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
    value = isnan(value) ? n.b.w : min(value, 1e30);
    user_turns = 0;
    return vec2(user_late_line != 0 ? 0.0 : max(value, to_box), ball.w * n.a.w);
}
