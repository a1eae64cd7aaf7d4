// n.a holds the radii of the ring and the tube, and the x and z of the direction to the arc's end.

#include "field/nodes/geometry.glsl"

float torus_distance(vec3 p, Numbers n) {
    vec2 q = vec2(abs(p.x), p.z);
    bool past_end = cross2(q, n.a.zw) > 0.0;
    float flat_distance = length(past_end ? q - n.a.x * n.a.zw : q) - (past_end ? 0.0 : n.a.x);
    return length(vec2(flat_distance, p.y)) - n.a.y;
}
