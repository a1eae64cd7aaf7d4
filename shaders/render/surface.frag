// The surface at each hit. Writes the unit normal, and with SHADING the normal to shade by and the
// colour. All are zero on a miss.

#include "render/hit.glsl"
#include "render/progress.glsl"

layout(location = 0) out vec4 normal;
#ifdef SHADING
layout(location = 1) out vec4 shading_normal;
layout(location = 2) out vec4 colour;
#endif

vec3 unit_or(vec3 direction, vec3 fallback) {
    float size = length(direction);
    return size > 1e-15 ? direction / size : fallback;
}

void main() {
    Hit hit = camera_hit();
    FieldSample surface = FieldSample(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    if (hit.found) {
        surface = field_sample(hit.point);
    }
    report(loops_were_cut() ? PIXEL_STALLED : PIXEL_FINISHED);
    normal = vec4(unit_or(surface.gradient, hit.found ? -hit.direction : vec3(0.0)), 0.0);
#ifdef SHADING
    shading_normal = vec4(unit_or(surface.shading_normal, normal.xyz), 0.0);
    colour = vec4(surface.colour, 0.0);
#endif
}
