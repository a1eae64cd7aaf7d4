// Packs each band of a column into a word, with a bit set for each texel that is not of the same
// kind as the one above it.

layout(local_size_x = 128) in;

#include "compute/column_bands.glsl"

layout(std430) writeonly restrict buffer Edges {
    uint edges[];
};

void main() {
    int index = invocation_index();
    if (index >= width * bands) {
        return;
    }
    int x = index % width;
    int top = index / width * BAND;
    uint kinds = 0u;
    for (int i = 0; i < BAND; i++) {
        kinds |= inside_at(x, min(top + i, height - 1)) << i;
    }
    uint above = inside_at(x, top > 0 ? top - 1 : wrap ? height - 1 : 0);
    edges[index] = kinds ^ (kinds << 1 | above);
}
