// The blend near its surface, from the one list at a point.

#include "field/blobs/blend.glsl"
#include "field/blobs/list.glsl"
#include "field/blobs/search.glsl"

// What one pass shows at a level.
struct BlobsWeights {
    BlendSums sums;
    float least_excess; // Whether a sphere would drop out at a lower level.
    int kept;           // The bits of those that have an excess.
    BlendShares shares;
    BlendShares growth; // Of the shares, with the level.
};

void blobs_weigh(Blobs blobs, inout BlobsChoice left, vec3 p, float level, inout BlobsWeights weights) {
    ivec4 bits, listed;
    BlobsFour four = blobs_take(blobs, left, p, bits, listed);
    vec4 spans = sqrt(four.x * four.x + four.y * four.y + four.z * four.z);
    vec4 excess = blend_add_four(weights.sums, level, spans - four.radius);
    bvec4 weighs = greaterThan(excess, vec4(0.0));
    weights.least_excess = min(weights.least_excess, blend_least(mix(vec4(BLOBS_FAR), excess, weighs)));
    bits &= -ivec4(weighs);
    weights.kept |= bits.x | bits.y | bits.z | bits.w;

    mat4x3 normals = transpose(mat3x4(four.x, four.y, four.z));
    vec4 scales = mix(vec4(0.0), -1.0 / max(spans, 1e-30), weighs);
    weights.shares.gradient += normals * (excess * scales);
    weights.growth.gradient += normals * scales;
    mat4x3 colours = mat4x3(blobs_colour(blobs, listed.x), blobs_colour(blobs, listed.y),
                            blobs_colour(blobs, listed.z), blobs_colour(blobs, listed.w));
    weights.shares.colour += colours * excess;
    weights.growth.colour += colours * vec4(weighs);
}

// Lowers `level` to the best. If that lies above, or the value is found to be under `enough`, it
// stops with a bound. All but the value are right only if `shared_out`.
FieldSample blobs_solve(Blobs blobs, BlobsLeaf leaf, vec3 p, float enough, bool shared_out,
                        inout float level) {
    float blend = blobs_grid(blobs).blend;
    BlobsChoice choice = blobs_whole_list(leaf);
    FieldSample result = FieldSample(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    bool going = loop_starts();
    do if (going) {
        BlobsWeights weights = BlobsWeights(NO_BLEND_SUMS, BLOBS_FAR, 0, NO_BLEND_SHARES, NO_BLEND_SHARES);
        BlobsChoice left = choice;
        BLOBS_REPEAT(blobs_any(left) && weights.sums.nearest > enough, {
            blobs_weigh(blobs, left, p, level, weights);
        });
        field_primitives += blobs_count(choice) - blobs_count(left);
        choice.bits = weights.kept;

        BlendSums sums = weights.sums;
        float k = blend_resolved(blend, sums.nearest);
        float next = min(blend_next_level(sums, level, k), level);
        bool alone = sums.count == 1.0;
        // The shares follow the level in a line, but a fall of many blends would round them away.
        float longest_fall = shared_out ? min(weights.least_excess, 4.0 * k) : weights.least_excess;
        float at_most = blend_upper_bound(sums, level, k);
        going = !blobs_any(left) && !alone && at_most > enough && level - next >= longest_fall;
        // Rounding in the sums is large beside a tiny k, so the value is held to its bounds.
        float value = sums.excess < k ? min(blend_lower_bound(sums, level, k), level - 0.5 * k)
                                      : clamp(blend_estimate(sums, level, k), sums.nearest - 0.5 * k,
                                              sums.nearest);
        value = at_most > enough ? value : min(value, enough);
        float fall = alone ? 0.0 : level - next;
        result = blend_sample(value,
                              BlendShares(weights.shares.gradient - fall * weights.growth.gradient,
                                          weights.shares.colour - fall * weights.growth.colour),
                              sums.excess - fall * sums.count);
        level = next;
    } while (going);
    return result;
}

// How far p is from the nearest leaf that could have a sphere, at least.
float blobs_clearance(BlobsGrid grid, BlobsLeaf leaf, vec3 p) {
    vec3 past = max(cell_corner(grid.frame, ivec3(0)) - p, p - cell_corner(grid.frame, grid.last_place + 1));
    vec3 low = cell_corner(grid.frame, leaf.corner);
    vec3 high = cell_corner(grid.frame, min(leaf.corner + (1 << leaf.height), grid.last_place + 1));
    vec3 within = min(p - low, high - p);
    float depth = leaf.empty ? min(within.x, min(within.y, within.z)) : 0.0;
    return max(depth, length(max(past, 0.0)));
}

float blobs_value(Blobs blobs, vec3 p) {
    BlobsGrid grid = blobs_grid(blobs);
    float level = grid.reach;
    BlobsLeaf leaf = blobs_leaf(blobs, grid, p);
    float value = blobs_solve(blobs, leaf, p, field_floor, false, level).value + blobs_clearance(grid, leaf, p);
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

FieldSample blobs_sample_from(Blobs blobs, vec3 p, inout float level) {
    return blobs_solve(blobs, blobs_leaf(blobs, blobs_grid(blobs), p), p, -BLOBS_FAR, true, level);
}

FieldSample blobs_sample(Blobs blobs, vec3 p) {
    // Rounding or a loose tolerance can leave the point further off than the lists promise.
    float level = blobs_grid(blobs).reach + 0.01 + 8.0 * rounding_near(p);
    return blobs_sample_from(blobs, p, level);
}

// Inside and near the surface one list has the answer, and no walk is needed.
bool blobs_search(Blobs blobs, vec3 p, inout FieldSearch saved, out FieldSample result) {
    float level = blobs_grid(blobs).reach;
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
