// n.a.xyz is half the size.

#include "field/node.glsl"

float box_distance(vec3 p, Numbers n) {
    vec3 past = abs(p) - n.a.xyz;
    return length(max(past, 0.0)) + min(max(past.x, max(past.y, past.z)), 0.0);
}
