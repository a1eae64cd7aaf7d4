// Where a ray meets a box.

#include "field/field.glsl"

vec3 ray_inverse(Ray ray) {
    return 1.0 / mix(ray.direction, vec3(1e-20), lessThan(abs(ray.direction), vec3(1e-20)));
}

float ray_entry(Ray ray, vec3 inverse, vec3 low, vec3 high) {
    vec3 entries = (mix(low, high, lessThan(inverse, vec3(0.0))) - ray.origin) * inverse;
    return max(entries.x, max(entries.y, entries.z));
}

float ray_exit(Ray ray, vec3 inverse, vec3 low, vec3 high) {
    vec3 exits = (mix(high, low, lessThan(inverse, vec3(0.0))) - ray.origin) * inverse;
    return min(exits.x, min(exits.y, exits.z));
}

// How far rounding may move the point that the ray has come to, with room to spare.
float ray_rounding(Ray ray) {
    vec3 size = abs(ray.origin);
    return 1e-6 * (max(size.x, max(size.y, size.z)) + ray.t);
}
