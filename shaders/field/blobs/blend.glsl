// The sums that one pass over some spheres gathers at a level, and what they say about the blend.

#include "field/blobs/leaf.glsl"

struct BlendSums {
    float count; // Of the spheres that have an excess.
    float excess;
    float excess_squared;
    float nearest; // The least distance.
};

const BlendSums NO_BLEND_SUMS = BlendSums(0.0, 0.0, 0.0, BLOBS_FAR);

// Returns the sphere's excess.
float blend_add(inout BlendSums sums, float level, float sphere_distance) {
    float excess = max(level - sphere_distance, 0.0);
    sums.count += excess > 0.0 ? 1.0 : 0.0;
    sums.excess += excess;
    sums.excess_squared += excess * excess;
    sums.nearest = min(sums.nearest, sphere_distance);
    return excess;
}

float blend_sum(vec4 four) {
    return (four.x + four.y) + (four.z + four.w);
}

float blend_least(vec4 four) {
    return min(min(four.x, four.y), min(four.z, four.w));
}

vec4 blend_add_four(inout BlendSums sums, float level, vec4 distances) {
    vec4 excess = max(level - distances, 0.0);
    sums.count += blend_sum(vec4(greaterThan(excess, vec4(0.0))));
    sums.excess += blend_sum(excess);
    sums.excess_squared += blend_sum(excess * excess);
    sums.nearest = min(sums.nearest, blend_least(distances));
    return excess;
}

// A blend that is never zero, nor lost in rounding beside a level. It lets one formula serve k = 0.
float blend_resolved(float blend, float level) {
    return max(blend, 1e-6 + 1e-6 * abs(level));
}

// Newton's step toward the best level. From above it never passes it, and it ends on it exactly.
float blend_next_level(BlendSums sums, float level, float k) {
    float newton = sums.count > 0.0 ? level + (k - sums.excess) / sums.count : BLOBS_FAR;
    return min(newton, sums.nearest + blend_resolved(k, sums.nearest));
}

float blend_lower_bound(BlendSums sums, float level, float k) {
    return max(level - 0.5 * k - sums.excess_squared / (2.0 * k), sums.nearest - 0.5 * k);
}

float blend_upper_bound(BlendSums sums, float level, float k) {
    float mean_excess = sums.excess_squared / sums.excess;
    float weighted = level - mean_excess - 0.5 * k * (1.0 - mean_excess / sums.excess);
    return sums.excess > 0.0 ? min(weighted, sums.nearest) : sums.nearest;
}

// The value, if no sphere gains or loses its excess on the way to the best level.
float blend_estimate(BlendSums sums, float level, float k) {
    float shortfall = k - sums.excess;
    float correction = shortfall * shortfall / max(sums.count, 1.0);
    return level - 0.5 * k - (sums.excess_squared - correction) / (2.0 * k);
}

// The gradient and the colour, times the sum of the excesses.
struct BlendShares {
    vec3 gradient, colour;
};

const BlendShares NO_BLEND_SHARES = BlendShares(vec3(0.0), vec3(0.0));

void blend_share(inout BlendShares shares, float excess, vec3 from_centre, vec3 colour) {
    shares.gradient += from_centre * (excess / max(length(from_centre), 1e-30));
    shares.colour += excess * colour;
}

FieldSample blend_sample(float value, BlendShares shares, float excess) {
    float scale = 1.0 / max(excess, 1e-30);
    return FieldSample(value, shares.gradient * scale, shares.gradient * scale,
                       shares.colour * scale);
}
