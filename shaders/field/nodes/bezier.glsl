// The curve is t (2 lead + t bend). The slope of the squared distance to it is a cubic in t, convex
// after the parabola's vertex and concave before, so each side has one minimum at most. Newton's steps
// reach both from bounds on the cubic's roots. Unlike Cardano's formula, that holds as the curve
// straightens.
//
// n.a holds `lead` and the unit of length, and n.b `bend` and the radius. n.c holds the vertex's t, one
// over the cubic's first coefficient, and 1 if the curve is too straight for those two.

#include "field/node.glsl"

vec2 bezier_cubic(vec4 k, vec2 t) {
    return ((k.x * t + k.y) * t + k.z) * t + k.w;
}

vec2 bezier_cubic_slope(vec4 k, vec2 t) {
    return (3.0 * k.x * t + 2.0 * k.y) * t + k.z;
}

float bezier_distance(vec3 p, Numbers n) {
    const vec2 SIDES = vec2(-1.0, 1.0);
    vec3 q = p / n.a.w;
    vec3 lead = n.a.xyz;
    vec3 bend = n.b.xyz;
    vec4 k = vec4(dot(bend, bend), 3.0 * dot(bend, lead), 2.0 * dot(lead, lead) - dot(q, bend),
                  -dot(q, lead));
    vec2 vertex = n.c.xx;
    vec2 reach = sqrt(max(-bezier_cubic_slope(k, vertex) * n.c.y, 0.0)) +
                 pow(max(-SIDES * bezier_cubic(k, vertex) * n.c.y, 1e-30), vec2(1.0 / 3.0));
    vec2 t = clamp(vertex + SIDES * (1.001 * reach + n.c.z), 0.0, 1.0);
    float middle = clamp(n.c.x, 0.0, 1.0);
    for (int turn = 0; turn < 5; turn++) {
        vec2 next = t - bezier_cubic(k, t) / max(bezier_cubic_slope(k, t), 1e-12);
        t = clamp(next, vec2(t.x, middle), vec2(middle, t.y));
    }
    vec3 before = q - t.x * (2.0 * lead + t.x * bend);
    vec3 after = q - t.y * (2.0 * lead + t.y * bend);
    return sqrt(min(dot(before, before), dot(after, after))) * n.a.w - n.b.w;
}
