// Fills a dense grid with a copy of the deepest node that holds each of its cells, so that finding
// a leaf seldom takes more than one fetch. The grid follows the nodes in their buffer.

layout(local_size_x = 64) in;
#include "field/sphere_tree/node.glsl"
#include "gpu/invocation.glsl"

layout(rgba32ui) uniform uimageBuffer nodes;
uniform int first;
uniform ivec3 size;
uniform int height;

void main() {
    int index = invocation_index();
    if (index >= size.x * size.y * size.z) {
        return;
    }
    int row = index / size.x;
    int layer = row / size.y;
    ivec3 place = ivec3(index - row * size.x, row - layer * size.y, layer) << height;
    uvec4 node = imageLoad(nodes, 0);
    while (node.y == SPHERE_TREE_BRANCH && int(node.z) > height) {
        node = imageLoad(nodes, int(node.x) + child_holding(place, int(node.z)));
    }
    imageStore(nodes, first + index, node);
}
