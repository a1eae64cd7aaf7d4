// The surface at each hit. Writes the unit normal, the normal to shade by, the colour with the
// material's id, and the point. On a miss the id is -1, and the rest are zero.

#include "render/normal.glsl"
#include "render/progress.glsl"

PIXEL_OUTPUT(0, normal)
PIXEL_OUTPUT(1, shading_normal)
PIXEL_OUTPUT(2, colour)
PIXEL_OUTPUT(3, position)

bool shade_pixel() {
    Hit hit = camera_hit();
    FieldSample surface = hit_sample(hit);
    float id = 0.0;
#ifdef MATERIALS
    if (hit.found) {
        FieldMaterial material = field_material(hit.point, surface);
        surface.colour = material.colour;
        id = material.id;
    }
#endif
    report(loops_were_cut() ? PIXEL_STALLED : PIXEL_FINISHED);
    normal = vec4(hit_normal(hit, surface), 0.0);
    shading_normal = vec4(unit_or(surface.shading_normal, normal.xyz), 0.0);
    colour = vec4(surface.colour, hit.found ? id : -1.0);
    position = hit.found ? vec4(hit.point, 1.0) : vec4(0.0);
    return true;
}
