// Fills the root's list, which has every id in order.

layout(local_size_x = 256) in;
#include "gpu/invocation.glsl"

uniform int count;
writeonly uniform uimageBuffer ids;

void main() {
    int index = invocation_index();
    if (index < count) {
        imageStore(ids, index, uvec4(index));
    }
}
