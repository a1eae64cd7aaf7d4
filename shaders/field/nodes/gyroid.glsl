// The zeros of sin x cos y + sin y cos z + sin z cos x, whose slope is at most sqrt(3).
//
// n.a holds one over the period, one over the greatest slope, and half the thickness.

#include "field/node.glsl"

float gyroid_distance(vec3 p, Numbers n) {
    vec3 turns = p * n.a.x;
    vec3 angle = (turns - round(turns)) * radians(360.0);
    return abs(dot(sin(angle), cos(angle.yzx))) * n.a.y - n.a.z;
}
