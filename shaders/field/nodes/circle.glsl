// n.a.x is the radius.

#include "field/node.glsl"

float circle_distance(vec3 p, Numbers n) {
    return length(p.xy) - n.a.x;
}
