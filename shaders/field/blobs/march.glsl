// Rays through the blend. A ray skims from leaf to leaf while a cheap test shows each one clear,
// and sphere-traces in those that are not. The two are separate loops, so that neighbouring rays
// do the same kind of work at the same time.

#include "field/blobs/blend.glsl"
#include "field/blobs/skim.glsl"

// What one pass shows of the way ahead.
struct BlobsOutlook {
    BlendSums here;
    float slope, curvature; // Of the distances along the ray, weighted by excess.
    vec3 ahead;             // Upper bounds on the sum of squared excesses, at three distances.
    // From outside, where the ray first enters a sphere's shell. From inside, the negative of the
    // furthest that one sphere holds it. No surface lies before either.
    float edge;
};

void blobs_look_past(BlobsFour four, vec3 direction, float level, float swell, bool inside,
                     vec3 distances, inout BlobsOutlook outlook) {
    vec4 along = four.x * direction.x + four.y * direction.y + four.z * direction.z;
    vec4 x = four.x - along * direction.x;
    vec4 y = four.y - along * direction.y;
    vec4 z = four.z - along * direction.z;
    vec4 miss_squared = x * x + y * y + z * z;
    vec4 span = sqrt(miss_squared + along * along);
    vec4 excess = blend_add_four(outlook.here, level, span - four.radius);
    vec4 bend = 1.0 / max(span, 1e-20);
    vec4 closing = along * bend;
    outlook.slope -= blend_sum(excess * closing);
    outlook.curvature += blend_sum(excess * bend);

    // The distance to a sphere is convex along a ray, so its tangent never overstates it.
    vec4 felt = four.radius + level;
    closing = mix(vec4(0.0), closing, lessThan(miss_squared, felt * felt));
    vec4 near = max(felt - span + closing * distances.x, 0.0);
    vec4 middle = max(felt - span + closing * distances.y, 0.0);
    vec4 far = max(felt - span + closing * distances.z, 0.0);
    outlook.ahead += vec3(blend_sum(near * near), blend_sum(middle * middle), blend_sum(far * far));

    vec4 shell = four.radius + (inside ? 0.0 : swell);
    vec4 half_chord = sqrt(max(shell * shell - miss_squared, 0.0));
    vec4 toward = inside ? -abs(along) : along;
    vec4 edge = (inside ? -along : along) - half_chord;
    edge = mix(vec4(BLOBS_FAR), edge, greaterThan(toward + half_chord, vec4(0.0)));
    edge = mix(vec4(BLOBS_FAR), edge, greaterThan(half_chord, vec4(0.0)));
    outlook.edge = min(outlook.edge, blend_least(edge));
}

// Returns false if loops were cut.
bool blobs_look_ahead(Blobs blobs, BlobsChoice left, vec3 p, vec3 direction, float level, float swell,
                      bool inside, vec3 distances, out BlobsOutlook outlook) {
    outlook = BlobsOutlook(NO_BLEND_SUMS, 0.0, 0.0, vec3(0.0), BLOBS_FAR);
    ivec4 bits, listed;
    BLOBS_REPEAT(blobs_any(left), {
        BlobsFour four = blobs_take(blobs, left, p, bits, listed);
        blobs_look_past(four, direction, level, swell, inside, distances, outlook);
    });
    return !blobs_any(left);
}

// How far the lower bound at this level stays positive. The root of the sum of squared excesses is
// convex, so it lies under the chords between its samples. Near a hit this is Newton's method, and
// yet it never passes the surface.
float blobs_safe_step(BlobsOutlook outlook, float level, float k, vec3 distances) {
    float allowed = sqrt(max(k * (2.0 * level - k), 0.0));
    vec4 room = allowed - sqrt(vec4(outlook.here.excess_squared, outlook.ahead));
    vec4 chord = room.y <= 0.0   ? vec4(0.0, distances.x, room.xy)
                 : room.z <= 0.0 ? vec4(distances.xy, room.yz)
                                 : vec4(distances.yz, room.zw);
    float share = chord.w > 0.0 ? 1.0 : chord.z / (chord.z - chord.w);
    return room.x > 0.0 ? mix(chord.x, chord.y, share) : 0.0;
}

// With the weights held, the upper bound lies under a parabola along the ray. These are its terms,
// from the constant up. It is far off if no sphere has an excess.
vec3 blobs_parabola(BlobsOutlook outlook, float level, float k) {
    float share = 1.0 / max(outlook.here.excess, 1e-15);
    float mean_excess = outlook.here.excess_squared * share;
    float constant = level - mean_excess - 0.5 * k * (1.0 - mean_excess * share);
    return vec3(outlook.here.excess > 1e-15 ? constant : BLOBS_FAR, outlook.slope * share,
                0.5 * outlook.curvature * share);
}

// From inside, the upper bound is what must stay negative.
float blobs_step_out(vec3 parabola) {
    float discriminant = parabola.y * parabola.y - 4.0 * parabola.z * parabola.x;
    float root = -2.0 * parabola.x / (parabola.y + sqrt(max(discriminant, 0.0)));
    return parabola.x < 0.0 && root < BLOBS_FAR ? root : 0.0;
}

// blobs_sample() can describe a point only so far off the surface.
float blobs_tolerance(Ray ray) {
    float followed = ray_tolerance(ray, ray.t) + ray_last_resort(ray, ray.t, ray.steps_left);
    return max(min(followed, max(ray.tolerance, 0.002)), 0.5 * ray_rounding(ray));
}

// Sphere-traces to the end of a span, or from inside past it, since more spheres only lower the
// value. Returns false if loops were cut.
bool blobs_trace(Blobs blobs, float blend, inout Ray ray, BlobsSpan span, float t_start,
                 inout float level, inout bool inside) {
    float k = blend_resolved(blend, 0.0);
    int count = blobs_count(span.felt);
    // No n spheres lower the value by more than this, so a lone one is met in closed form.
    float swell = 0.5 * k * (1.0 - 1.0 / float(max(count, 1)));
    float half_over_k = 0.5 / k;
    float horizon = 4.0 * k;
    bool whole = true;
    bool going = loop_starts();
    do if (going) {
        vec3 p = ray.origin + ray.t * ray.direction;
        vec3 distances = min(horizon, span.end - ray.t) * vec3(0.1, 0.35, 1.0);
        BlobsOutlook outlook;
        whole = blobs_look_ahead(blobs, span.felt, p, ray.direction, level, swell, inside, distances,
                                 outlook);
        field_primitives += count;

        BlendSums here = outlook.here;
        bool weighed = here.excess > 0.0;
        vec3 parabola = blobs_parabola(outlook, level, k);
        float bound = level - 0.5 * k - here.excess_squared * half_over_k;
        float at_least = max(bound, here.nearest - 0.5 * k);
        float at_most = parabola.x < here.nearest ? parabola.x : here.nearest;
        float tolerance = blobs_tolerance(ray);

        float stride_out = max(max(inside ? -outlook.edge : 0.0, -at_most), blobs_step_out(parabola));
        float stride_in = max(max(outlook.edge, 0.0), at_least);
        stride_in = max(stride_in, blobs_safe_step(outlook, level, k, distances));
        // Until it has moved, a ray may be deeper inside than a poor level shows.
        bool touches = at_most < tolerance && (ray.t > t_start || at_least > -4.5 * tolerance);
        stride_in = min(stride_in, min(touches ? 8.0 * tolerance : BLOBS_FAR, span.end - ray.t));
        // If the step is sure to end on the surface, no pass need confirm it.
        bool lands = stride_in > 0.0 &&
                     parabola.x + stride_in * (parabola.y + stride_in * parabola.z) < 0.0625 * tolerance;
        inside = inside || (whole && at_most < -4.0 * tolerance);
        bool hit = whole && (inside ? at_least > -tolerance : touches || lands);

        // The level that will be best at the surface is the best one here, less the value here.
        float shortfall = k - here.excess;
        float rise = shortfall / max(here.count, 1.0);
        float surplus = max(bound + shortfall * rise * half_over_k, 0.0);
        float inner_level = min(weighed ? level + rise : BLOBS_FAR, here.nearest + k);
        level = min(inside ? inner_level : weighed ? level + rise - surplus : level, k);
        horizon = stride_in > 0.0 ? 3.0 * stride_in : horizon;
        bool leaves = !inside && stride_in >= span.end - ray.t;
        ray.t = !whole ? ray.t : leaves ? span.end : ray.t + (inside ? stride_out : stride_in);
        ray.steps_left -= int(whole);
        ray.status = hit ? RAY_HIT : ray.status;
        going = whole && !hit && ray.t < span.end && ray.steps_left > 0;
    } while (going);
    return whole;
}

// Where a ray enters and leaves a ball, with room for rounding. A miss gives a chord of no length.
vec2 blobs_chord(vec4 ball, Ray ray) {
    vec3 to_centre = ball.xyz - ray.origin;
    float middle = dot(to_centre, ray.direction);
    vec3 across = to_centre - middle * ray.direction;
    float radius = ball.w + 4e-6 * abs(middle) + 4.0 * rounding_near(ray.origin);
    float half_chord = sqrt(max(radius * radius - dot(across, across), 0.0));
    return middle + vec2(-half_chord, half_chord);
}

void blobs_march(Blobs blobs, inout Ray ray) {
    BlobsGrid grid = blobs_grid(blobs);
    float blend = grid.blend;
    vec3 inverse = ray_inverse(ray);
    vec3 low = cell_corner(grid.frame, ivec3(0));
    vec3 high = cell_corner(grid.frame, grid.last_place + 1);
    vec2 chord = blobs_chord(grid.ball, ray);
    float t_end = min(ray_exit(ray, inverse, low, high), chord.y);
    ray.t = max(ray.t, max(ray_entry(ray, inverse, low, high), chord.x));

    float level = blend_resolved(blend, 0.0);
    float t_start = ray.t;
    bool inside = false;
    bool going = ray.t < t_end && ray.steps_left > 0;
    do if (going) {
        BlobsSpan span;
        going = blobs_skim(blobs, grid, blend, ray, inverse, t_end, inside, span);
        if (going) {
            going = blobs_trace(blobs, blend, ray, span, t_start, level, inside);
        }
        going = going && ray.status == RAY_MARCHING && (inside || ray.t < t_end) && ray.steps_left > 0;
    } while (going);
    if (ray.status == RAY_MARCHING && !inside && ray.t >= t_end) {
        ray.status = RAY_MISS;
    }
}
