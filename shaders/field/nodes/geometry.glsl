// Plane geometry that several shapes use.

#include "field/node.glsl"

float cross2(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// The signed distance to the quadrant where both coordinates are negative.
float corner_distance(vec2 past) {
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
}

// The distance from a unit axis through the origin, and the distance along it.
vec2 around_axis(vec3 p, vec3 axis) {
    float along = dot(p, axis);
    return vec2(length(p - along * axis), along);
}
