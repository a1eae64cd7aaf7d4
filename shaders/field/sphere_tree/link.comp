// Writes each child's node, and makes those that split the next level's branches.

#include "field/sphere_tree/level.glsl"

uniform usamplerBuffer need_sums;
uniform int first_node;  // Of this level's children.
uniform uint first_leaf; // Where this level's lists start among those of all the leaves.
writeonly uniform uimageBuffer nodes;
writeonly uniform uimageBuffer next_branches;
layout(std430) buffer Longest {
    uint longest_list;
};

void main() {
    int index = invocation_index();
    if (index >= 8 * branch_count) {
        return;
    }
    Branch parent = branch_at(index / 8);
    uvec4 start = texelFetch(need_sums, index);
    uvec4 need = texelFetch(need_sums, index + 1) - start;
    uvec2 contents = uvec2(need.w > 0u ? first_leaf + start.w : 0u, need.w);
    if (need.x != 0u) {
        int next = int(start.x);
        ivec3 corner = parent.corner + (child_offset(index & 7) << (height - 1));
        imageStore(next_branches, 2 * next, uvec4(corner, first_node + index));
        imageStore(next_branches, 2 * next + 1, uvec4(start.z, need.z, start.y, 0));
        contents = uvec2(first_node + 8 * (branch_count + next), SPHERE_TREE_BRANCH);
    }
    imageStore(nodes, first_node + index, uvec4(contents, height - 1, parent.node));
    // A million atomics on one word would queue. A stale read only lets a few more through.
    if (need.w > longest_list) {
        atomicMax(longest_list, need.w);
    }
}
