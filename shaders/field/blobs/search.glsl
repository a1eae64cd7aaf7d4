// The blend anywhere in space, from walks through the whole tree. Each walk visits the leaves that
// lie within the level, and takes one Newton step. A sphere is in many lists, and counts only in
// the leaf that holds its nearest point.
//
// It is one flat loop, so that it can stop at any turn and go on in another pass.

#include "field/blobs/blend.glsl"

struct BlobsSearch {
    int node;
    int done; // Spheres of this leaf, or BLOBS_LEAVING once a branch's children are all done.
    ivec3 corner;
    float level;
    float last_count; // Of the walk before; negative in the first, which only finds the nearest.
    BlendSums sums;
    BlendShares shares;
};

const int BLOBS_LEAVING = -1;

BlobsSearch blobs_start_walk(float level, float last_count) {
    return BlobsSearch(0, 0, ivec3(0), level, last_count, NO_BLEND_SUMS,
                       BlendShares(vec3(0.0), vec3(0.0)));
}

// Values whose best level is above `highest_level` come out understated.
BlobsSearch blobs_start_search(float highest_level) {
    return blobs_start_walk(highest_level, -1.0);
}

bool blobs_node_matters(Blobs blobs, BlobsSearch search, int height, vec3 p) {
    vec3 low = cell_corner(blobs.frame, search.corner);
    vec3 high = cell_corner(blobs.frame, search.corner + (1 << height));
    float gap = length(max(max(low - p, p - high), 0.0));
    return gap <= 1.00001 * max(search.level, 0.0) + rounding_near(p);
}

void blobs_visit(Blobs blobs, inout BlobsSearch search, int listed, int height, vec3 p) {
    vec4 sphere = texelFetch(blobs.lists, listed);
    vec3 from_centre = p - sphere.xyz;
    float span = length(from_centre);
    vec3 nearest_point = span > sphere.w ? sphere.xyz + from_centre * (sphere.w / span) : p;
    bool owned = blobs_place(blobs_grid(blobs), nearest_point) >> height << height == search.corner;
    float excess = blend_add(search.sums, search.level, owned ? span - sphere.w : BLOBS_FAR);
    blend_share(search.shares, excess, from_centre, blobs_colour(blobs, listed));
    if (search.last_count < 0.0) {
        // Any sphere will do for this, owned or not.
        float k = blend_resolved(blobs.blend, span - sphere.w);
        search.level = min(search.level, span - sphere.w + k);
    }
    field_primitives++;
}

// Moves to the next sibling, nearest first, or else up to the parent.
void blobs_move_on(inout BlobsSearch search, uvec4 node, ivec3 target) {
    int height = int(node.z);
    ivec3 parent_corner = search.corner >> (height + 1) << (height + 1);
    int nearest = child_holding(clamp(target, parent_corner, parent_corner + (2 << height) - 1),
                                height + 1);
    int child = child_holding(search.corner, height + 1);
    int turn = (child ^ nearest) + 1;
    int sibling = turn ^ nearest;
    bool last = turn == 8;
    search.node = last ? int(node.w) : search.node - child + sibling;
    search.done = last ? BLOBS_LEAVING : 0;
    search.corner = parent_corner + (last ? ivec3(0) : child_offset(sibling) << height);
}

// Returns whether the level is final. If it is not, the next walk starts.
bool blobs_end_walk(Blobs blobs, inout BlobsSearch search) {
    BlendSums sums = search.sums;
    bool first = search.last_count < 0.0;
    float k = blend_resolved(blobs.blend, search.level);
    float next = first ? search.level : min(blend_next_level(sums, search.level, k), search.level);
    bool settled = !first && (search.level - next <= 1e-5 * k || sums.count == search.last_count);
    if (!settled) {
        search = blobs_start_walk(next, first ? 0.0 : sums.count);
    }
    return settled;
}

bool blobs_run_search(Blobs blobs, vec3 p, inout BlobsSearch search, out FieldSample result) {
    ivec3 target = blobs_place(blobs_grid(blobs), p);
    bool settled = false;
    bool going = loop_starts();
    do if (going) {
        uvec4 node = texelFetch(blobs.nodes, search.node);
        int height = int(node.z);
        bool open = search.done != BLOBS_LEAVING && blobs_node_matters(blobs, search, height, p);
        if (open && node.y == SPHERE_TREE_BRANCH) {
            int child = child_holding(
                clamp(target, search.corner, search.corner + (1 << height) - 1), height);
            search.node = int(node.x) + child;
            search.corner += child_offset(child) << (height - 1);
        } else {
            if (open && search.done < int(node.y)) {
                blobs_visit(blobs, search, int(node.x) + search.done, height, p);
                search.done++;
            }
            bool leaving = !open || search.done == int(node.y);
            if (leaving && search.node == 0) {
                settled = blobs_end_walk(blobs, search);
            } else if (leaving) {
                blobs_move_on(search, node, target);
            }
        }
        going = !settled;
    } while (going);
    float k = blend_resolved(blobs.blend, search.level);
    float bound = search.level - 0.5 * k - search.sums.excess_squared / (2.0 * k);
    float value = search.sums.count > 0.0
                      ? clamp(bound, search.sums.nearest - 0.5 * blobs.blend, search.sums.nearest)
                      : bound;
    result = blend_sample(value, search.shares, search.sums.excess);
    return settled;
}

bool blobs_search_tree(Blobs blobs, vec3 p, inout FieldSearch saved, out FieldSample result) {
    // Colour is not saved: there is no room, and a search does not promise it.
    vec4 b = uintBitsToFloat(saved.b);
    vec4 c = uintBitsToFloat(saved.c);
    BlobsSearch search = blobs_start_search(BLOBS_FAR);
    if (saved.d.w != 0u) {
        search = BlobsSearch(int(saved.a.x), int(saved.a.y), ivec3(saved.d.xyz),
                             uintBitsToFloat(saved.a.z), uintBitsToFloat(saved.a.w),
                             BlendSums(b.x, b.y, b.z, b.w), BlendShares(c.xyz, vec3(0.0)));
    }
    bool settled = blobs_run_search(blobs, p, search, result);
    BlendSums sums = search.sums;
    saved = FieldSearch(
        uvec4(search.node, search.done, floatBitsToUint(vec2(search.level, search.last_count))),
        floatBitsToUint(vec4(sums.count, sums.excess, sums.excess_squared, sums.nearest)),
        floatBitsToUint(vec4(search.shares.gradient, 0.0)), uvec4(search.corner, 1));
    return settled;
}
