// The nearest point takes the same amount off each coordinate, stopping at zero, until they sum to
// the radius, n.a.x. One, two or three of them remain.

#include "field/node.glsl"

float octahedron_distance(vec3 p, Numbers n) {
    vec3 q = abs(p);
    float excess = q.x + q.y + q.z - n.a.x;
    float to_corner = max(q.x, max(q.y, q.z)) - n.a.x;
    float to_edge = (excess - min(q.x, min(q.y, q.z))) / 2.0;
    float amount = max(excess / 3.0, max(to_corner, to_edge));
    return excess < 0.0 ? excess * inversesqrt(3.0) : length(min(q, amount));
}
