// The blend near its surface, from the one list at a point.

#include "field/blobs/blend.glsl"
#include "field/blobs/search.glsl"

// `least_excess` says whether a sphere would drop out at a lower level.
void blobs_weigh(vec4 sphere, vec3 p, float level, inout BlendSums sums, inout float least_excess) {
    float excess = blend_add(sums, level, distance(p, sphere.xyz) - sphere.w);
    least_excess = min(least_excess, excess > 0.0 ? excess : BLOBS_FAR);
}

// Lowers `level` to the best, and returns the value. If the best lies above, or the value is found
// to be under `enough`, it stops with a bound.
float blobs_solve(Blobs blobs, BlobsLeaf leaf, vec3 p, float enough, inout float level) {
    float value = 0.0;
    bool going = loop_starts();
    do if (going) {
        BlendSums sums = NO_BLEND_SUMS;
        float least_excess = BLOBS_FAR;
        bool whole;
        BLOBS_FOR_EACH(leaf, whole,
                       blobs_weigh(texelFetch(blobs.lists, listed), p, level, sums, least_excess));
        float k = blend_resolved(blobs.blend, sums.nearest);
        float next = min(blend_next_level(sums, level, k), level);
        bool alone = sums.count == 1.0;
        going = whole && !alone && sums.nearest > enough && level - next >= least_excess;
        // Rounding in the sums is large beside a tiny k, so the value is held to its bounds.
        value = sums.excess < k ? min(blend_lower_bound(sums, level, k), level - 0.5 * k)
                                : clamp(blend_estimate(sums, level, k), sums.nearest - 0.5 * k,
                                        sums.nearest);
        level = next;
    } while (going);
    return value;
}

// How far p is from the nearest leaf that could have a sphere, at least.
float blobs_clearance(Blobs blobs, BlobsLeaf leaf, vec3 p) {
    vec3 past = max(cell_corner(blobs.frame, ivec3(0)) - p, p - cell_corner(blobs.frame, blobs.extent));
    vec3 low = cell_corner(blobs.frame, leaf.corner);
    vec3 high = cell_corner(blobs.frame, min(leaf.corner + (1 << leaf.height), blobs.extent));
    vec3 within = min(p - low, high - p);
    float depth = leaf.empty ? min(within.x, min(within.y, within.z)) : 0.0;
    return max(depth, length(max(past, 0.0)));
}

float blobs_value(Blobs blobs, vec3 p) {
    float level = blobs.reach;
    BlobsLeaf leaf = blobs_leaf(blobs, p);
    float value = blobs_solve(blobs, leaf, p, field_floor, level) + blobs_clearance(blobs, leaf, p);
#ifdef BLOBS_WIDE_BAND
    // If the level has not come down from the lists' reach, the value is understated.
    if (level >= blobs.reach && value < blobs.band && !(field_marching && blobs.marches_in_reach)) {
        BlobsSearch search = blobs_start_search(blobs.band + blobs.blend);
        FieldSample result;
        blobs_run_search(blobs, p, search, result);
        value = result.value;
    }
#endif
    return value;
}

void blobs_share(Blobs blobs, int listed, vec3 p, float level, inout BlendShares shares,
                 inout float total) {
    vec4 sphere = texelFetch(blobs.lists, listed);
    float excess = max(level - (distance(p, sphere.xyz) - sphere.w), 0.0);
    blend_share(shares, excess, p - sphere.xyz, blobs_colour(blobs, listed));
    total += excess;
}

FieldSample blobs_sample_from(Blobs blobs, vec3 p, inout float level) {
    BlobsLeaf leaf = blobs_leaf(blobs, p);
    float value = blobs_solve(blobs, leaf, p, -BLOBS_FAR, level);
    BlendShares shares = BlendShares(vec3(0.0), vec3(0.0));
    float total = 0.0;
    bool whole;
    BLOBS_FOR_EACH(leaf, whole, blobs_share(blobs, listed, p, level, shares, total));
    return blend_sample(value, shares, total);
}

FieldSample blobs_sample(Blobs blobs, vec3 p) {
    // Rounding or a loose tolerance can leave the point further off than the lists promise.
    float level = blobs.reach + 0.01 + 8.0 * rounding_near(p);
    return blobs_sample_from(blobs, p, level);
}

// Inside and near the surface one list has the answer, and no walk is needed.
bool blobs_search(Blobs blobs, vec3 p, inout FieldSearch saved, out FieldSample result) {
    float level = blobs.reach;
    bool done = false;
    if (saved.d.w == 0u) {
        result = blobs_sample_from(blobs, p, level);
        done = level < blobs.reach && !loops_were_cut();
    }
    if (!done) {
        done = blobs_search_tree(blobs, p, saved, result);
    }
    return done;
}
