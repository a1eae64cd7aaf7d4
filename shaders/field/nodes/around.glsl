// a.xyz: the unit direction from the axis to the child, and b.xyz: that a quarter turn on.
// a.w: radians between instances. b.w: the number of copies, or 0 if each instance has its own.

#include "field/node.glsl"

Warped around_warp(vec4 ball, Numbers n, int copy) {
    const float HALF_TURN = 3.14159265;
    const float ATAN_ERROR = 1e-4;
    vec2 p = vec2(dot(ball.xyz, n.a.xyz), dot(ball.xyz, n.b.xyz));
    float angle = atan(p.y, p.x == 0.0 ? 1e-30 : p.x);
    float period = n.a.w * max(n.b.w, 1.0);
    float periods = (angle - float(copy) * n.a.w) / period;
    float nearest = floor(periods + 0.5);
    float turn = (float(copy) + nearest * n.b.w) * n.a.w;
    vec2 way = vec2(cos(turn), sin(turn));
    vec2 move = vec2(dot(p, way), p.y * way.x - p.x * way.y) - p;

    // Opposite the child the copies also trade instances, unless they divide them evenly.
    float to_jump = min((0.5 - abs(periods - nearest)) * period, HALF_TURN - abs(angle));
    return Warped(vec4(ball.xyz + move.x * n.a.xyz + move.y * n.b.xyz, ball.w),
                  n.b.w > 0.0 && ball.w >= length(p) * sin(min(to_jump - ATAN_ERROR, 0.5 * HALF_TURN)));
}
