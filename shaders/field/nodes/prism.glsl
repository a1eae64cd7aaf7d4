// n.a holds the distance to a face, half its width, half the height, and the angle between faces.

#include "field/nodes/geometry.glsl"

float prism_distance(vec3 p, Numbers n) {
    // On the axis the angle is undefined, and any face will do.
    float angle = n.a.w * round(atan(abs(p.x) + 1e-30, p.z) / n.a.w);
    vec2 normal = vec2(sin(angle), cos(angle));
    vec2 q = vec2(abs(p.x), p.z);
    vec2 past = vec2(dot(q, normal), abs(cross2(q, normal))) - n.a.xy;
    float outline = past.x < 0.0 ? past.x : length(max(past, 0.0));
    return corner_distance(vec2(outline, abs(p.y) - n.a.z));
}
