// One level of the distance transform along the lines of a grid. Each texel is the site of a
// parabola, square + (x - site)^2, and a texel's owner is the site that is lowest there.
//
// Owners never go back along a line. So a level finds them for every `spacing`th texel, each of
// which tries only the sites between the owners of its two neighbours on the level before. Those
// ranges do not overlap, so a level's work is linear in the line's length, and it needs no stack,
// barrier or atomic. Invocations lie in the order of memory, so neighbours read the same sites along
// a row, and adjacent ones down a column.
//
// A negative square marks a texel of the other kind. Each kind sees the other's squares as zero.
//
// The prelude defines WRAP as true if the lines tile. An owner can then lie beyond either end.

layout(local_size_x = 128) in;

#include "gpu/invocation.glsl"

layout(std430) readonly restrict buffer Squares {
    float squares[];
};
layout(std430) readonly restrict buffer CoarseOwners {
    int coarse_owners[];
};
// Owners, or on the last level the bits of the result.
layout(std430) writeonly restrict buffer Found {
    int found[];
};

// Texel i of a line is at (slab * line_length + i) * stride + lane.
uniform int line_length, stride, total;
// How many texels of a line this level has, and the one before it: none, if this is the first.
uniform int spacing, count, coarse_spacing, coarse_count;
// The result is then the root less a half, with the texel's sign.
uniform bool to_edge;

int line_start, x, owner;
float kind, least;

void try_site(int site) {
    int i = site + (WRAP ? line_length * (int(site < 0) - int(site >= line_length)) : 0);
    float offset = float(site - x);
    precise float square = max(kind * squares[line_start + i * stride], 0.0) + offset * offset;
    owner = square < least ? site : owner;
    least = min(square, least);
}

// Several reads are under way at once, which hides their latency where a range is long.
void try_four(int site, int last) {
    try_site(min(site, last));
    try_site(min(site + 1, last));
    try_site(min(site + 2, last));
    try_site(min(site + 3, last));
}

// A card's own root can be a few roundings out, even of a whole square, so it takes a step of
// Newton's. Halves of twelve bits have exact products, which fma() is not bound to give.
float root(float square) {
    float rough = sqrt(square);
    float high = uintBitsToFloat(floatBitsToUint(rough) & 0xfffff000u);
    precise float low = rough - high;
    precise float excess = square - high * high - 2.0 * high * low - low * low;
    return isinf(square) ? square : rough + excess / (2.0 * rough);
}

void main() {
    int index = invocation_index();
    if (index >= total) {
        return;
    }
    int lane = index % stride;
    int slab = index / stride / count;
    x = min((index / stride - slab * count) * spacing, line_length - 1);
    line_start = slab * line_length * stride + lane;

    float own = squares[line_start + x * stride];
    kind = own < 0.0 ? -1.0 : 1.0;
    least = abs(own);
    owner = x;

    int first = WRAP ? x - line_length / 2 : 0;
    int last = WRAP ? x + line_length / 2 : line_length - 1;
    if (coarse_count > 0) {
        int before = min(x / coarse_spacing, coarse_count - 2);
        int at = (slab * coarse_count + before) * stride + lane;
        int left = coarse_owners[at];
        int right = coarse_owners[at + stride];
        try_site(left);
        try_site(right);
        // Where the kind changes, the two texels own each other, so owners go back by one.
        first = max(left - 1, first);
        last = min(right + 1, last);
    }
    int reach = int(sqrt(min(least, 1e13)) * 1.0001);
    first = max(x - reach, first);
    last = min(x + reach, last);
    for (int site = first; site <= last; site += 8) {
        try_four(site, last);
        try_four(site + 4, last);
    }
    float result = to_edge ? kind * (root(least) - 0.5) : least;
    found[index] = spacing > 1 ? owner : floatBitsToInt(result);
}
