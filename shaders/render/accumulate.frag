// Shadow accumulation: samples of the field along the refracted ray, behind each hit.
// Writes (sum, samples taken), and can go on from what an earlier pass wrote.

#include "render/hit.glsl"
#include "render/progress.glsl"
#include "render/quick.glsl"

uniform sampler2D normals;
flat uniform int resume;
uniform sampler2D earlier;
PIXEL_OUTPUT(0, result)

bool shade_pixel() {
    Hit hit = camera_hit();
    vec3 normal = texelFetch(normals, this_pixel(), 0).xyz;
    vec3 stride = shadow_step * mix(hit.direction, -normal, refraction);
    // The first sample is the hit itself, where the value is zero.
    vec4 fresh = hit.found ? vec4(shadow, 1.0, 0.0, 0.0) : vec4(0.0, QUICK_SAMPLES, 0.0, 0.0);
    vec4 before = resume != 0 ? texelFetch(earlier, this_pixel(), 0) : fresh;
    result = before;

    field_floor = 0.0;
    bool going = result.y < QUICK_SAMPLES;
    do if (going) {
        float value = field_value(hit.point + result.y * stride);
        bool whole = !loops_were_cut();
        result.xy += whole ? vec2(clamp(shadow - value, 0.0, shadow), 1.0) : vec2(0.0);
        going = whole && result.y < QUICK_SAMPLES;
    } while (going);
    report(result.y == QUICK_SAMPLES ? PIXEL_FINISHED
           : result.y > before.y ? PIXEL_ADVANCED
                                 : PIXEL_STALLED);
    return true;
}
