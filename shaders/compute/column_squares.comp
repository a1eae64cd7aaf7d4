// The square of each texel's distance along its column to one of the other kind, negative inside,
// from the words of column_edges.comp.

layout(local_size_x = 128) in;

#include "compute/column_bands.glsl"

layout(std430) readonly restrict buffer Edges {
    uint edges[];
};
layout(std430) writeonly restrict buffer Squares {
    float squares[];
};

const int NONE = 1 << 28;

// The row of the nearest edge in the bands that lie one way from this one, or NONE that way.
int edge_beyond(int x, int band, int way) {
    int steps = wrap ? bands : way > 0 ? bands - 1 - band : band;
    int row = way * NONE;
    for (int i = 1; i <= steps && row == way * NONE; i++) {
        int other = band + way * i;
        int tile = other < 0 ? -1 : other >= bands ? 1 : 0;
        other -= tile * bands;
        uint word = edges[other * width + x];
        int bit = way > 0 ? findLSB(word) : findMSB(word);
        row = word != 0u ? tile * height + other * BAND + bit : row;
    }
    return row;
}

void main() {
    int index = invocation_index();
    if (index >= width * bands) {
        return;
    }
    int x = index % width;
    int band = index / width;
    int top = band * BAND;
    uint word = edges[index];
    int above = edge_beyond(x, band, -1);
    int below = edge_beyond(x, band, 1);
    uint first_kind = inside_at(x, top) ^ (word & 1u);
    for (int i = 0; i < min(BAND, height - top); i++) {
        uint passed = word & ((2u << i) - 1u);
        uint ahead = word ^ passed;
        int y = top + i;
        int up = y + 1 - (passed != 0u ? top + findMSB(passed) : above);
        int down = (ahead != 0u ? top + findLSB(ahead) : below) - y;
        float steps = float(min(up, down));
        float square = steps > float(NONE / 2) ? uintBitsToFloat(0x7f800000u) : steps * steps;
        bool is_inside = ((first_kind + uint(bitCount(passed))) & 1u) != 0u;
        squares[y * width + x] = is_inside ? -square : square;
    }
}
