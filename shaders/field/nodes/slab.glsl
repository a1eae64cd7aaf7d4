// The depth of an extrusion. n.a.x is half of it.

#include "field/node.glsl"

float slab_distance(vec3 p, Numbers n) {
    return abs(p.z) - n.a.x;
}
