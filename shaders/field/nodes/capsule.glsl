// n.a is the unit axis and half the length, and n.b.x the radius.

#include "field/node.glsl"

float capsule_distance(vec3 p, Numbers n) {
    return length(p - clamp(dot(p, n.a.xyz), -n.a.w, n.a.w) * n.a.xyz) - n.b.x;
}
