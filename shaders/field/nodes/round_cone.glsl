// The least distance to the balls along the axis. The best one lies where the line to it meets the
// side squarely.
//
// n.a is the unit axis and half the height. n.b holds the middle ball's radius, how the radius grows
// along the axis, the tangent of the side's lean, and a shift of the best ball.

#include "field/nodes/geometry.glsl"

float round_cone_distance(vec3 p, Numbers n) {
    vec2 q = around_axis(p, n.a.xyz);
    float best = clamp(q.y + q.x * n.b.z + n.b.w, -n.a.w, n.a.w);
    return length(vec2(q.x, q.y - best)) - (n.b.x + n.b.y * best);
}
