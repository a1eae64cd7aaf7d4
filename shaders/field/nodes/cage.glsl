// a.xyz and b.xyz: a box's corners. a.w: the slope, and b.w: what is taken off.

#include "field/node.glsl"

float cage_distance(vec3 p, Numbers n) {
    vec3 beyond = max(n.a.xyz - p, p - n.b.xyz);
    float distance = length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
    return min(distance, distance * n.a.w) - n.b.w;
}
