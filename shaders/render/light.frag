// Lights the hit of each camera ray, and follows its path on. The host defines only the features
// that a scene has; see src/render/lighting.c.
//
// Each turn takes one surface: its rays toward the lamps and the environment, then the path's next.
// They go through one loop, so that the marcher is compiled once.

#include "render/camera.glsl"
#include "render/dispersion.glsl"
#include "render/journal.glsl"
#include "render/quick.glsl"
// Only one of these two has anything in it.
#include "render/direct.glsl"
#include "render/traced.glsl"

uniform sampler2D marched;
uniform bool transparent;

PIXEL_OUTPUT(0, sharp)
#ifdef FILTERED
PIXEL_OUTPUT(1, shadowed)
PIXEL_OUTPUT(2, unshadowed)
#endif

// A shadow that crosses more surfaces of glass than this keeps the light that it has.
const int MOST_CROSSINGS = 6;
// Direct mode: what is seen after so many bounces has no occlusion, and simpler shadows.
const int DEEP_BOUNCES = 3;
// What a ray for occlusion has not met in so many steps is too far to matter.
const int OCCLUSION_STEPS = 48;
// So that a ray that skims an endless floor, or creeps toward a surface, meets it in the end.
const float SECONDARY_SPREAD = 0.005;

float pixel_spread;
float background = 0.0; // The share of the pixel that sees only the environment.

float footprint_at(Path path, float t) {
    return path.footprint + pixel_spread * t;
}

#ifdef QUICK
vec3 quick_light(Path path, Surface surface) {
    vec3 stride = shadow_step * mix(path.direction, surface.leaving ? surface.face : -surface.face, refraction);
    float depth = shadow;
    float sum = depth;
    float taken = 1.0;
    field_floor = 0.0;
    bool going = surface.material.quick > 0.0 && brightest(path.weight) > 0.0;
    do if (going) {
        sum += clamp(depth - field_value(surface.point + taken * stride), 0.0, depth);
        going = ++taken < float(QUICK_SAMPLES);
    } while (going);
    field_floor = -1e38;
    return quick_glass(seen_from_camera(path.direction), seen_from_camera(surface.normal),
                       surface.material.colour, sum);
}
#endif

// Takes the path to the end of `ray`, or to the floor before it, and gathers the light on the way.
// Returns the weight of the environment behind.
vec3 arrive(inout Path path, Ray ray, inout Surface surface) {
    float t = ray.status == RAY_HIT ? ray.t : FAR;
    float solid = float(ray.status == RAY_HIT);
#ifdef FLOOR
    float to_floor = floor_distance(path.origin, path.direction);
    // Glass that stands on the floor has its base in the very same place.
    if (to_floor < t + (surface.leaving && solid > 0.0 ? surface.lift : 0.0) && to_floor < FAR) {
        t = to_floor;
#ifdef GLASS
        // An eye that is in glass did not enter it, and knows it only by the way out.
        path.medium = surface.leaving && solid > 0.0 ? vec4(surface.material.absorption, 1.0) : path.medium;
#endif
        surface = floor_surface(path.origin + t * path.direction);
        solid = floor_coverage(surface.point);
    }
#endif
    background = path.bounces == 0 ? 1.0 - solid : background;
    float shown = path.bounces == 0 && transparent ? 0.0 : 1.0;
#ifdef FOG
#ifdef PATH
    bool clear = surface.leaving || path.scattered > 0.0;
#else
    bool clear = surface.leaving;
#endif
    float kept = clear ? 1.0 : fog_transmittance(path.origin, path.direction, t);
    gather(path, path.weight * fog_light(path.direction) * ((1.0 - kept) * max(shown, solid)));
    path.weight *= kept;
#endif
#ifdef LAMPS_ARE_SEEN
    gather(path, path.weight * lamps_seen(path, t) * shown);
#endif
    vec3 escaping = path.weight * ((1.0 - solid) * shown);
    path.weight *= solid;
    path.footprint = footprint_at(path, solid > 0.0 ? t : 0.0);
#ifdef GLASS
    path.weight *= transmittance(surface, path.medium.rgb, t);
#endif
    // Glass that glows has been counted on the way in, but not something opaque that lies within it.
    gather(path, path.weight * surface.material.emission * (surface.leaving ? 1.0 - surface.material.transmission : 1.0));
#ifdef QUICK
    gather(path, path.weight * quick_light(path, surface) * surface.material.quick);
    path.weight *= 1.0 - surface.material.quick;
#endif
    return escaping;
}

Ray ray_from(vec3 origin, vec3 direction, bool wanted, int steps) {
    return Ray(origin, direction, 0.0, stage_tolerance, steps, wanted ? RAY_MARCHING : RAY_MISS, SECONDARY_SPREAD);
}

// The share of a probe's light that arrives, once its ray has ended.
vec3 probe_visibility(Probe probe, bool ambient, Surface from, Ray ray) {
    float t = ray.status == RAY_HIT ? ray.t : FAR;
    float to_floor = floor_distance(ray.origin, ray.direction);
    float floored = to_floor < min(t, probe.distance) ? floor_coverage(ray.origin + to_floor * ray.direction) : 0.0;
    vec3 visible = vec3(t < probe.distance ? 0.0 : 1.0 - floored);
#ifndef PATH
    // The environment below is the floor's own light, so it shades only what nearly touches it.
    visible = ambient ? occluded_share(from, min(t, 12.0 * to_floor)) : visible;
#endif
    return visible;
}

// Takes one surface. Leaves the path, the ray and, with PROBES_SEE_SURFACES, the surface at the next.
void take_turn(inout Path path, inout Ray ray, inout Surface surface, inout vec4 guide) {
#ifndef PROBES_SEE_SURFACES
    surface = field_surface(ray, footprint_at(path, ray.t), path.medium.w > 0.0);
#endif
#ifdef DISPERSION
    disperse(path, surface.material);
#endif
    vec3 escaping = arrive(path, ray, surface);
#ifdef PATH
    // The ray from the last surface only looks for light.
    path.weight *= float(path.bounces <= stage_bounces);
#endif
    bool solid = brightest(path.weight) > 0.0;
    guide = path.bounces == 0 && solid ? vec4(surface.normal, distance(surface.point, path.origin)) : guide;
    Surface here = surface;
    Lobes lobes = path_lobes(path, here);
#ifdef PATH
    gather(path, escaping * escaped_light(path));
    Path next = scatter(path, here, lobes);
    Probe ambient = environment_probe(path, here, lobes);
#else
    // One look serves both, since the only surface that a ray may also pass is the matte floor.
    bool reflects = solid && brightest(escaping) == 0.0;
    vec3 far = environment_blurred(reflects ? reflect(path.direction, here.normal) : path.direction,
                                   reflects ? max(here.material.roughness, path.spread) : path.spread);
    Onward onward = scatter(path, here, lobes);
    gather(path, (escaping + path.weight * onward.glass) * far);
    unshadowed_light += onward.blurred * (0.5 * far + 0.25 * stage_ambient.w);
    Probe ambient = environment_probe(path, here, lobes, onward.coat * far);
    Path next = onward.path;
#ifdef GLASS
    if (brightest(next.weight) < 1e-3) {
        next = next_waiting();
    }
#endif
#endif

#ifdef DISPERSION
    if (brightest(next.weight) == 0.0) {
        next = next_channel();
    }
#endif
#ifdef PATH
    bool traced = brightest(next.weight) > 0.0;
#else
    // A ray past the last bounce sees the environment, rather than black.
    bool traced = brightest(next.weight) > 0.0 && next.bounces <= stage_bounces;
#endif
    Ray onward_ray = ray_from(next.origin, next.direction, traced, stage_steps);
#ifdef LIT
    vec3 start = surface_start(here);
    bool lit = solid && brightest(lobes.diffuse + lobes.specular) > 0.0;
    int onward_index = stage_lamps + 1;
    int index = lit ? 0 : onward_index;
    int crossings = 0;
    vec3 tint = vec3(1.0);
    vec4 resumed = vec4(0.0); // Where a probe goes on from behind glass, and how far it has come.
#ifdef PATH
#define LAMP_PROBE(index) lamp_probe(path, here, lobes, index)
#else
#define LAMP_PROBE(index) lamp_probe(path, here, lobes, onward.mirrored, index)
#endif
#ifdef ONE_LAMP
    // Within the loop, every ray would pay for it.
    Probe only_lamp = LAMP_PROBE(0);
#endif
    bool going = loop_starts();
    do if (going) {
        bool is_ambient = index == stage_lamps;
#ifdef ONE_LAMP
        Probe probe = only_lamp;
#else
        Probe probe = LAMP_PROBE(index);
#endif
#ifdef PATH
        bool patient = true;
#else
        bool patient = !is_ambient;
#endif
        probe = index < stage_lamps ? probe : is_ambient ? ambient : NO_PROBE;
        probe.distance -= resumed.w;
        bool wanted = brightest(probe.light) > 0.0 && (patient || (stage_occlusion > 0.0 && path.bounces < DEEP_BOUNCES));
        ray = ray_from(crossings > 0 ? resumed.xyz : start, probe.direction, wanted,
                       patient ? stage_steps : OCCLUSION_STEPS);
#ifdef BOUNCES
        ray = index == onward_index ? onward_ray : ray;
#endif
        trace(ray, patient);
        vec3 visible = probe_visibility(probe, is_ambient, here, ray);
        bool goes_on = false;
#ifdef PROBES_SEE_SURFACES
        surface = field_surface(ray, footprint_at(next, ray.t), index == onward_index && next.medium.w > 0.0);
        bool met = index < onward_index && ray.status == RAY_HIT && ray.t < probe.distance;
        vec3 passed = met ? shadow_tint(surface, ray) : vec3(0.0);
        bool may_cross = crossings < (path.bounces < DEEP_BOUNCES ? MOST_CROSSINGS : 1);
        goes_on = patient && brightest(tint * passed) > 0.01 && may_cross;
        visible = max(visible, is_ambient ? passed * passed : may_cross ? vec3(0.0) : passed);
        shadowed_light += met && is_ambient ? path.weight * lobes.diffuse * glow(surface.material.emission, ray.t) : vec3(0.0);
        visible *= tint;
        tint = goes_on ? tint * passed : vec3(1.0);
        resumed = goes_on ? vec4(surface.point - surface.lift * surface.face, resumed.w + ray.t) : vec4(0.0);
        crossings = goes_on ? crossings + 1 : 0;
#endif
        gather_shadowed(path, goes_on ? vec3(0.0) : probe.light, visible, probe.soft);
        index += int(!goes_on);
#ifdef PATH
        index += int(index == stage_lamps && !stage_draws_environment);
#endif
#ifdef BOUNCES
        going = index < onward_index || (index == onward_index && onward_ray.status == RAY_MARCHING);
#else
        going = index < onward_index;
#endif
    } while (going);
    ray.status = onward_ray.status == RAY_MARCHING ? ray.status : RAY_MISS;
    surface.leaving = surface.leaving && ray.status == RAY_HIT;
#else
    ray = onward_ray;
    trace(ray, true);
#endif
    path = next;
}

// The normal as the ray sees it, in 8 bits an axis, and the depth in widths of a pixel.
vec2 filter_guide(CameraRay from, vec4 guide) {
    vec3 side = normalize(cross(from.direction, up));
    vec3 seen = guide.xyz * mat3(side, cross(side, from.direction), -from.direction);
#ifdef ORTHOGRAPHIC
    float depth = guide.w / from.width;
#else
    float depth = log(max(guide.w, 1e-20)) / from.spread;
#endif
    vec3 steps = floor(seen * 127.0 + vec3(128.5, 128.5, 0.5));
    return guide.w > 0.0 ? vec2(steps.x + 256.0 * steps.y + 65536.0 * max(steps.z, 1.0), depth) : vec2(0.0);
}

vec3 finite(vec3 light) {
    return all(lessThan(abs(light), vec3(FAR))) ? light : vec3(0.0);
}

bool shade_pixel() {
    bool unfinished = journal_open();
    CameraRay from = camera_ray();
    pixel_spread = from.spread;
    vec4 first = texelFetch(marched, this_pixel(), 0);
    bool hit = unfinished && first.w == float(RAY_HIT);
    Ray ray = Ray(from.origin, from.direction, hit ? first.x : 0.0, 0.0, 0, hit ? RAY_HIT : RAY_MISS, 0.0);
    Path path = Path(from.origin, from.direction, vec3(unfinished), 0, from.width, 0.0, 0.0, 1.0, 0.0, vec4(0.0), WHITE);
    vec4 guide = vec4(0.0);
    Surface surface = floor_surface(vec3(0.0));
#ifdef PROBES_SEE_SURFACES
    surface = field_surface(ray, footprint_at(path, ray.t), path.medium.w > 0.0);
#endif
#ifdef BOUNCES
    bool going = loop_starts();
    do if (going) {
        take_turn(path, ray, surface, guide);
        going = brightest(path.weight) > 0.0;
    } while (going);
#else
    take_turn(path, ray, surface, guide);
#endif
    journal_close();

    sharp = vec4(finite(sharp_light), 1.0 - background);
#ifdef FILTERED
    vec2 guides = filter_guide(from, guide);
    shadowed = vec4(finite(shadowed_light), guides.y);
    unshadowed = vec4(finite(unshadowed_light), guides.x);
#endif
    return unfinished;
}
