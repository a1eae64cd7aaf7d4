// n.a is the unit axis and half the height. n.b holds the radii of the base and the top, and the unit
// direction up the side.

#include "field/nodes/geometry.glsl"

float cone_distance(vec3 p, Numbers n) {
    vec2 q = around_axis(p, n.a.xyz);
    vec2 from_rim = q - vec2(n.b.x, -n.a.w);
    float slant = dot(vec2(n.b.y - n.b.x, 2.0 * n.a.w), n.b.zw);
    vec2 from_side = from_rim - clamp(dot(from_rim, n.b.zw), 0.0, slant) * n.b.zw;
    vec2 from_end = vec2(max(q.x - (q.y > 0.0 ? n.b.y : n.b.x), 0.0), abs(q.y) - n.a.w);
    float planes = max(from_end.y, cross2(from_rim, n.b.zw));
    return planes < 0.0 ? planes : sqrt(min(dot(from_side, from_side), dot(from_end, from_end)));
}
