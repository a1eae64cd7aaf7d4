// Marches a ray from the eye for each pixel.
// Writes (t, steps, primitives evaluated, status), and can go on from what an earlier pass wrote.
// With NORMALS it also writes the unit normal, while what the ray met is still in the cache.

#include "field/field.glsl"
#include "render/normal.glsl"
#include "render/progress.glsl"

flat uniform int max_steps;
flat uniform float tolerance;
PIXEL_OUTPUT(0, result)
#ifdef NORMALS
PIXEL_OUTPUT(1, normal)
#endif

// It is a uniform, so that going on takes no second compile.
flat uniform int resume;
layout(rgba32f) readonly uniform image2D earlier;

bool shade_pixel() {
    CameraRay from = camera_ray();
    Ray ray = Ray(from.origin, from.direction, 0.0, tolerance, max_steps, RAY_MARCHING, from.spread);
    vec4 before = resume != 0 ? imageLoad(earlier, this_pixel()) : vec4(0.0, 0.0, 0.0, ray.status);
    // A negative count marks a hit whose normal ran out of loops.
    bool unfinished = before.w == float(RAY_MARCHING) || before.z < 0.0;
    before.z = before.z < 0.0 ? -1.0 - before.z : before.z;
    ray.t = before.x;
    ray.steps_left -= int(before.y);
    ray.status = int(before.w);

    int outcome = PIXEL_FINISHED;
    if (ray.status == RAY_MARCHING) {
        field_march(ray);
    }
    if (ray.status == RAY_MARCHING) {
        outcome = ray.steps_left <= 0 ? PIXEL_GAVE_UP
                  : ray.t > before.x  ? PIXEL_ADVANCED
                                      : PIXEL_STALLED;
        ray.status = outcome == PIXEL_GAVE_UP ? RAY_MISS : ray.status;
    }
    float infinity = uintBitsToFloat(0x7f800000u);
    result = vec4(ray.status == RAY_MISS ? infinity : ray.t, max_steps - ray.steps_left,
                  before.z + float(field_primitives), ray.status);
#ifdef NORMALS
    Hit hit = hit_of(from, result);
    hit.found = hit.found && unfinished;
    normal = vec4(hit_normal(hit, hit_sample(hit)), 0.0);
    if (hit.found && loops_were_cut()) {
        outcome = before.w == float(RAY_MARCHING) ? PIXEL_ADVANCED : PIXEL_STALLED;
        result.z = -1.0 - result.z;
    }
#endif
    report(outcome);
    return unfinished;
}
