// The peer that anyone would write first: sphere tracing that visits every sphere at every step.
// It gets the same blend, bounds, passes and tolerance as `blobs`, and takes one pass a step by
// carrying the level along the ray.

#include "field/blobs/blend.glsl"

struct Peer {
    samplerBuffer spheres;
    int count;
    float blend;
    float radius; // Of a ball that holds the surface.
    vec3 centre;
};

BlendSums every_sphere_sums(Peer all, vec3 p, float level) {
    BlendSums sums = NO_BLEND_SUMS;
    int i = 0;
    do {
        vec4 sphere = texelFetch(all.spheres, i);
        blend_add(sums, level, distance(p, sphere.xyz) - sphere.w);
    } while (++i < all.count);
    field_primitives += i;
    return sums;
}

void peer_march(Peer all, inout Ray ray) {
    float middle = dot(all.centre - ray.origin, ray.direction);
    vec3 across = ray.origin + middle * ray.direction - all.centre;
    float half_chord = sqrt(max(all.radius * all.radius - dot(across, across), 0.0));
    ray.t = max(ray.t, middle - half_chord);
    float level = all.blend;
    bool going = ray.t < middle + half_chord;
    do if (going) {
        BlendSums sums = every_sphere_sums(all, ray.origin + ray.t * ray.direction, level);
        bool whole = !loops_were_cut();
        bool hit = whole && blend_upper_bound(sums, level, all.blend) < ray.tolerance;
        float stride = whole ? max(blend_lower_bound(sums, level, all.blend), 0.0) : 0.0;
        level = blend_next_level(sums, level, all.blend) - 0.5 * stride;
        ray.t += stride;
        ray.steps_left -= int(whole);
        ray.status = hit ? RAY_HIT : ray.status;
        going = whole && !hit && ray.t < middle + half_chord && ray.steps_left > 0;
    } while (going);
    if (ray.status == RAY_MARCHING && ray.t >= middle + half_chord) {
        ray.status = RAY_MISS;
    }
}

FieldSample peer_sample(Peer all, vec3 p) {
    float level = all.blend;
    bool going = loop_starts();
    do if (going) {
        float before = level;
        level = blend_next_level(every_sphere_sums(all, p, level), level, all.blend);
        going = before - level > 1e-3 * all.blend;
    } while (going);
    BlendShares shares = BlendShares(vec3(0.0), vec3(0.0));
    for (int i = 0; i < all.count; i++) {
        vec4 sphere = texelFetch(all.spheres, i);
        float excess = max(level - distance(p, sphere.xyz) + sphere.w, 0.0);
        blend_share(shares, excess, p - sphere.xyz, vec3(1.0));
    }
    return blend_sample(0.0, shares, all.blend);
}

// The benchmark draws normals only, so nothing calls these two.
#define peer_value(all, p) 0.0
#define peer_search(all, p, search, result) false
