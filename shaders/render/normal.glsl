// The field at a camera ray's hit.

#include "render/hit.glsl"

vec3 unit_or(vec3 direction, vec3 fallback) {
    float size = length(direction);
    return size > 1e-15 ? direction / size : fallback;
}

// Zero on a miss.
vec3 hit_normal(Hit hit, FieldSample surface) {
    return unit_or(surface.gradient, hit.found ? -hit.direction : vec3(0.0));
}

FieldSample hit_sample(Hit hit) {
    FieldSample surface = FieldSample(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    if (hit.found) {
        field_footprint = hit.footprint;
        field_view = hit.direction;
        surface = field_sample(hit.point);
    }
    return surface;
}
