// n.a.xy is half the size before it is rounded, and n.a.z the rounding.

#include "field/nodes/geometry.glsl"

float rectangle_distance(vec3 p, Numbers n) {
    return corner_distance(abs(p.xy) - n.a.xy) - n.a.z;
}
