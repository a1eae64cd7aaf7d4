// n.a holds the radii of the bends and the tube, and half the length of the straight sides.

#include "field/node.glsl"

float link_distance(vec3 p, Numbers n) {
    float from_spine = length(vec2(p.x, max(abs(p.y) - n.a.z, 0.0)));
    return length(vec2(from_spine - n.a.x, p.z)) - n.a.y;
}
