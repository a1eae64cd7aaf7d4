// One level of the sphere tree while it is built: branches, whose lists are dealt to their children.
//
// A list is cut into chunks, each one invocation's work. A chunk has a slot for each child, which
// holds how many of its spheres go there. Slots are ordered by branch, child and chunk, so their
// prefix sum puts every sphere in place with no atomics, and each list stays in the order of ids.

layout(local_size_x = 64) in;
#include "field/sphere_tree/node.glsl"
#include "gpu/invocation.glsl"

uniform samplerBuffer spheres; // Centre and radius, by id.
uniform float reach;           // How far beyond its radius a sphere matters.
uniform CellFrame frame;
uniform int chunk_size; // Under 256, so that a chunk's counts fit in bytes.

uniform int height; // Of this level's branches.
uniform int branch_count;
uniform int chunk_count;
uniform usamplerBuffer branches; // Two texels each: (corner, node), (first id, ids, first chunk).
uniform usamplerBuffer ids;

struct Branch {
    ivec3 corner;
    int node;
    int first_id, id_count;
    int first_chunk, chunks;
};

int chunks_for(int id_count) {
    return (id_count + chunk_size - 1) / chunk_size;
}

Branch branch_at(int index) {
    ivec4 place = ivec4(texelFetch(branches, 2 * index));
    ivec4 list = ivec4(texelFetch(branches, 2 * index + 1));
    return Branch(place.xyz, place.w, list.x, list.y, list.z, chunks_for(list.y));
}

int branch_of_chunk(int chunk) {
    // Every branch has a chunk, which narrows the search to nothing where lists are short.
    int low = max(chunk - (chunk_count - branch_count), 0);
    int high = min(chunk, branch_count - 1);
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (int(texelFetch(branches, 2 * middle + 1).z) <= chunk) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

int first_slot(Branch branch, int child) {
    return 8 * branch.first_chunk + child * branch.chunks;
}

// The range of `ids` that a chunk covers.
ivec2 chunk_ids(Branch branch, int chunk) {
    int skipped = (chunk - branch.first_chunk) * chunk_size;
    return branch.first_id + ivec2(skipped, min(skipped + chunk_size, branch.id_count));
}

float reach_of(vec4 sphere) {
    float wanted = sphere.w + reach;
    precise float widened = 1.001 * wanted + 4.0 * rounding_near(abs(sphere.xyz) + wanted);
    return widened;
}

// A 1 in byte c of the pair for each child c that the sphere reaches. One shader counts by this
// and another deals by it, so both must round alike: no driver may fuse or reorder the sums.
uvec2 children_reached(Branch branch, vec4 sphere) {
    int half_width = 1 << (height - 1);
    vec3 low = cell_corner(frame, branch.corner) - sphere.xyz;
    vec3 middle = cell_corner(frame, branch.corner + half_width) - sphere.xyz;
    vec3 high = cell_corner(frame, branch.corner + 2 * half_width) - sphere.xyz;
    vec3 to_lower = max(max(low, -middle), 0.0);
    vec3 to_upper = max(max(middle, -high), 0.0);
    to_lower *= to_lower;
    to_upper *= to_upper;
    vec4 across = vec2(to_lower.x, to_upper.x).xyxy + vec2(to_lower.y, to_upper.y).xxyy;
    precise vec4 lower_squares = across + to_lower.z;
    precise vec4 upper_squares = across + to_upper.z;
    vec4 limit = vec4(reach_of(sphere) * reach_of(sphere));
    const uvec4 bytes = uvec4(0, 8, 16, 24);
    uvec4 lower = uvec4(lessThanEqual(lower_squares, limit)) << bytes;
    uvec4 upper = uvec4(lessThanEqual(upper_squares, limit)) << bytes;
    return uvec2(lower.x | lower.y | lower.z | lower.w, upper.x | upper.y | upper.z | upper.w);
}

uint byte_for_child(uvec2 bytes, int child) {
    return (child < 4 ? bytes.x : bytes.y) >> (8 * (child & 3)) & 0xffu;
}
