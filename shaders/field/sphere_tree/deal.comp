// Copies each chunk's ids to the lists of the children that they reach. The lists of branches come
// first in `next_ids`, and those of leaves follow.

#include "field/sphere_tree/level.glsl"

uniform usamplerBuffer slot_sums;
uniform usamplerBuffer need_sums;
uniform uint ids_in_branches;
writeonly uniform uimageBuffer next_ids;

uint destination(int index, Branch branch, int chunk, int child) {
    uvec4 start = texelFetch(need_sums, 8 * index + child);
    bool splits = texelFetch(need_sums, 8 * index + child + 1).x != start.x;
    int slot = first_slot(branch, child);
    uint from_earlier_chunks =
        texelFetch(slot_sums, slot + chunk - branch.first_chunk).x - texelFetch(slot_sums, slot).x;
    return (splits ? start.z : ids_in_branches + start.w) + from_earlier_chunks;
}

void main() {
    int chunk = invocation_index();
    if (chunk >= chunk_count) {
        return;
    }
    int index = branch_of_chunk(chunk);
    Branch branch = branch_at(index);
    uvec4 lower, upper;
    for (int child = 0; child < 4; child++) {
        lower[child] = destination(index, branch, chunk, child);
        upper[child] = destination(index, branch, chunk, child + 4);
    }
    ivec2 range = chunk_ids(branch, chunk);
    uvec2 dealt = uvec2(0);
    for (int i = range.x; i < range.y; i++) {
        uint id = texelFetch(ids, i).x;
        uvec2 children = children_reached(branch, texelFetch(spheres, int(id)));
        // Bit 8c is child c, and bit 8c + 1 is child c + 4.
        for (uint left = children.x | children.y << 1; left != 0u; left &= left - 1u) {
            int bit = findLSB(left);
            int child = (bit >> 3) + 4 * (bit & 1);
            uvec4 four = child < 4 ? lower : upper;
            uvec2 two = (child & 2) == 0 ? four.xy : four.zw;
            uint start = (child & 1) == 0 ? two.x : two.y;
            imageStore(next_ids, int(start + byte_for_child(dealt, child)), uvec4(id));
        }
        dealt += children;
    }
}
