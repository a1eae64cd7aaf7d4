// Fills each chunk's slots: how many of its spheres reach each child, and how many of those are
// small beside the child, so that splitting it again would part them.

#include "field/sphere_tree/level.glsl"

uniform float small_reach;
writeonly uniform uimageBuffer slots;

void main() {
    int chunk = invocation_index();
    if (chunk >= chunk_count) {
        return;
    }
    Branch branch = branch_at(branch_of_chunk(chunk));
    ivec2 range = chunk_ids(branch, chunk);
    uvec2 reached = uvec2(0);
    uvec2 small = uvec2(0);
    for (int i = range.x; i < range.y; i++) {
        vec4 sphere = texelFetch(spheres, int(texelFetch(ids, i).x));
        uvec2 children = children_reached(branch, sphere);
        reached += children;
        small += reach_of(sphere) < small_reach ? children : uvec2(0);
    }
    for (int child = 0; child < 8; child++) {
        imageStore(slots, first_slot(branch, child) + chunk - branch.first_chunk,
                   uvec4(byte_for_child(reached, child), byte_for_child(small, child), 0, 0));
    }
}
