// n.a.x is the radius.

#include "field/node.glsl"

float sphere_distance(vec3 p, Numbers n) {
    return length(p) - n.a.x;
}
