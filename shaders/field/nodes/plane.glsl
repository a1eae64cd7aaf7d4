// n.a.xyz is the unit normal.

#include "field/node.glsl"

float plane_distance(vec3 p, Numbers n) {
    return dot(p, n.a.xyz);
}
