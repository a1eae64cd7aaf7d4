// a: the axis and the core's radius. b and c: each wave's amplitude, frequency and phase.
// b.w: 0 for a 2D shape, and otherwise 1. c.w: the greatest slope times the distance from the centre.

#include "field/node.glsl"

vec2 ripple_term(vec4 ball, Numbers n) {
    vec3 p = vec3(ball.xy, ball.z * n.b.w);
    float radius = max(length(p), 1e-30);
    float from_pole = dot(p, n.a.xyz) / radius - 1.0;
    float waves = n.b.x * sin(n.b.y * from_pole + n.b.z) + n.c.x * sin(n.c.y * from_pole + n.c.z);
    return vec2(-waves * min(radius / n.a.w, 1.0), ball.w * n.c.w / max(radius - ball.w, n.a.w));
}
