// The surface at each hit. Writes the unit normal, and with SHADING the normal to shade by, the
// colour with the material's id, and the point. On a miss the id is -1, and the rest are zero.

#include "render/hit.glsl"
#include "render/progress.glsl"

PIXEL_OUTPUT(0, normal)
#ifdef SHADING
PIXEL_OUTPUT(1, shading_normal)
PIXEL_OUTPUT(2, colour)
PIXEL_OUTPUT(3, position)
#endif

vec3 unit_or(vec3 direction, vec3 fallback) {
    float size = length(direction);
    return size > 1e-15 ? direction / size : fallback;
}

bool shade_pixel() {
    Hit hit = camera_hit();
    FieldSample surface = FieldSample(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    if (hit.found) {
        field_footprint = hit.footprint;
        field_view = hit.direction;
        surface = field_sample(hit.point);
    }
    float id = 0.0;
#if defined(SHADING) && defined(MATERIALS)
    if (hit.found) {
        FieldMaterial material = field_material(hit.point, surface);
        surface.colour = material.colour;
        id = material.id;
    }
#endif
    report(loops_were_cut() ? PIXEL_STALLED : PIXEL_FINISHED);
    normal = vec4(unit_or(surface.gradient, hit.found ? -hit.direction : vec3(0.0)), 0.0);
#ifdef SHADING
    shading_normal = vec4(unit_or(surface.shading_normal, normal.xyz), 0.0);
    colour = vec4(surface.colour, hit.found ? id : -1.0);
    position = hit.found ? vec4(hit.point, 1.0) : vec4(0.0);
#endif
    return true;
}
