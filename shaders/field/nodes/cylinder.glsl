// n.a.xyz is the unit axis. n.b holds the radius and half the height before rounding, and the rounding.

#include "field/nodes/geometry.glsl"

float cylinder_distance(vec3 p, Numbers n) {
    return corner_distance(abs(around_axis(p, n.a.xyz)) - n.b.xy) - n.b.z;
}
