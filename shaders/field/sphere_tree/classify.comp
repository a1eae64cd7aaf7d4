// Decides whether each child is a leaf or a branch, and writes the room that it needs:
// (branches, chunks, ids in a branch, ids in a leaf).

#include "field/sphere_tree/level.glsl"

uniform usamplerBuffer slot_sums;
uniform uint leaf_size; // More small spheres than this are worth a split.
writeonly uniform uimageBuffer needs;

void main() {
    int index = invocation_index();
    if (index >= 8 * branch_count) {
        return;
    }
    Branch branch = branch_at(index / 8);
    int slot = first_slot(branch, index & 7);
    uvec4 listed = texelFetch(slot_sums, slot + branch.chunks) - texelFetch(slot_sums, slot);
    // Large spheres would be copied to every child, so the small ones must be a fair share.
    bool splits = listed.y > max(leaf_size, listed.x / 4u);
    imageStore(needs, index,
               splits ? uvec4(1, chunks_for(int(listed.x)), listed.x, 0) : uvec4(0, 0, 0, listed.x));
}
