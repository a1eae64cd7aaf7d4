// Reads a leaf's list four spheres at a time. Their fetches and square roots then overlap, and the
// loop's own cost is shared.

#include "field/blobs/leaf.glsl"

// Centres are taken from some point.
struct BlobsFour {
    vec4 x, y, z, radius;
};

// Where a sphere that is not wanted is put. Its square is still a float.
const float BLOBS_AWAY = 1e18;

BlobsFour blobs_fetch(Blobs blobs, ivec4 listed, bvec4 wanted, vec3 p) {
    mat4 parts = transpose(mat4(texelFetch(blobs.lists, listed.x), texelFetch(blobs.lists, listed.y),
                                texelFetch(blobs.lists, listed.z), texelFetch(blobs.lists, listed.w)));
    return BlobsFour(mix(vec4(BLOBS_AWAY), parts[0] - p.x, wanted), parts[1] - p.y, parts[2] - p.z, parts[3]);
}

// Some of a list: those of its first 32 that have a bit, and any later ones before `end`.
struct BlobsChoice {
    int first, end, bits;
};

BlobsChoice blobs_whole_list(BlobsLeaf leaf) {
    return BlobsChoice(leaf.first, leaf.count, int(~0u >> max(32 - leaf.count, 0)));
}

bool blobs_any(BlobsChoice choice) {
    return choice.bits != 0 || choice.end > 32;
}

int blobs_count(BlobsChoice choice) {
    return bitCount(choice.bits) + max(choice.end - 32, 0);
}

// Takes up to four out of a choice, and gives the bit and the place in the lists of each.
BlobsFour blobs_take(Blobs blobs, inout BlobsChoice left, vec3 p, out ivec4 bits, out ivec4 listed) {
    ivec4 before;
    before.x = left.bits;
    before.y = before.x & (before.x - 1);
    before.z = before.y & (before.y - 1);
    before.w = before.z & (before.z - 1);
    bits = before & -before;
    bool later = left.bits == 0;
    // A float's exponent is far cheaper than findLSB() on llvmpipe.
    ivec4 places = later ? left.end - ivec4(1, 2, 3, 4) : (floatBitsToInt(vec4(bits)) >> 23 & 255) - 127;
    left.bits = before.w ^ bits.w;
    left.end -= later ? 4 : 0;
    listed = left.first + max(places, 0);
    return blobs_fetch(blobs, listed, greaterThanEqual(places, ivec4(later ? 32 : 0)), p);
}

// Runs `body`, and then again while `condition` holds. The body may only add to sums.
#ifdef BLOBS_LONG_LISTS
// Sixteen spheres to a turn, so that tens of thousands fit in the loops that there are.
#define BLOBS_REPEAT(condition, body)                                                              \
    do {                                                                                           \
        if (condition) body if (condition) body if (condition) body if (condition) body            \
    } while (condition)
#else
#define BLOBS_REPEAT(condition, body)                                                              \
    do body while (condition)
#endif
