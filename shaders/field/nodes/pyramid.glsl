// Folded into one quarter, the nearest point is on the base, on the sloping edge, or within one of two
// faces. Each vec2 has the face towards x, then that towards z.
//
// n.a holds half the width, the height, half the depth, and one over the edge's length squared. n.b
// holds the upward parts of the faces' normals, and then their outward parts.

#include "field/node.glsl"

float pyramid_distance(vec3 p, Numbers n) {
    // From the corner of the base.
    vec3 q = vec3(abs(p.x) - n.a.x, p.y + 0.5 * n.a.y, abs(p.z) - n.a.z);
    vec3 edge = vec3(-n.a.x, n.a.y, -n.a.z);
    vec3 from_edge = q - clamp(dot(q, edge) * n.a.w, 0.0, 1.0) * edge;
    vec3 from_base = vec3(max(q.xz, 0.0), q.y);
    float outside = sqrt(min(dot(from_edge, from_edge), dot(from_base, from_base)));

    vec2 above = q.xz * n.b.zw + q.y * n.b.xy;
    vec2 up_slope = q.y * n.b.zw - q.xz * n.b.xy;
    vec2 slant = n.a.y * n.b.zw + n.a.xz * n.b.xy;
    vec2 within = min(up_slope, -q.zx * slant - up_slope * n.a.zx);
    outside = within.x >= 0.0 ? min(outside, abs(above.x)) : outside;
    outside = within.y >= 0.0 ? min(outside, abs(above.y)) : outside;
    float planes = max(-q.y, max(above.x, above.y));
    return planes < 0.0 ? planes : outside;
}
