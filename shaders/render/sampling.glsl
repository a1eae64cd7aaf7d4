// Low-discrepancy numbers: a function of the seed, the pixel, the sample and a dimension, and of
// nothing else, so tiles have no seams. Each dimension is a shuffled and scrambled pair of Sobol
// sequences (Burley, Practical Hash-based Owen Scrambling, 2020).

#include "gpu/pixel.glsl"

flat uniform uvec4 sampling; // The tile's corner, the sample's number, and the seed.

uvec4 sampling_values = sampling;

uint sampling_hash(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

uvec2 sampling_pixel = sampling_values.xy + uvec2(this_pixel());
uint sampling_key = sampling_hash(sampling_pixel.x + (sampling_pixel.y << 16) ^
                                  sampling_values.w * 0x9e3779b9u);

// Flips each bit by a hash of the bits below it.
uint sampling_permute(uint x, uint key) {
    x ^= x * 0x3d20adeau;
    x = (x + key) * (key >> 16 | 1u);
    x ^= x * 0x05526c56u;
    return x ^ x * 0x53a22864u;
}

// Sobol's second dimension is Pascal's triangle modulo 2. This is its bits, last first.
uint sampling_pascal(uint x) {
    x ^= x >> 1 & 0x55555555u;
    x ^= x >> 2 & 0x33333333u;
    x ^= x >> 4 & 0x0f0f0f0fu;
    x ^= x >> 8 & 0x00ff00ffu;
    return x ^ x >> 16;
}

vec2 sampling_unit(uvec2 bits) {
    return vec2(ivec2(bits >> 8)) * (1.0 / 16777216.0);
}

vec2 sampling_sobol(uint index, uint key) {
    return sampling_unit(bitfieldReverse(uvec2(sampling_permute(index, key * 0x2c1b3c6du + 1u),
                                               sampling_permute(sampling_pascal(index),
                                                                key * 0x297a2d39u + 2u))));
}

vec2 random_pair(int dimension) {
    uint key = sampling_hash(sampling_key + uint(dimension) * 0x9e3779b9u);
    return sampling_sobol(bitfieldReverse(sampling_permute(bitfieldReverse(sampling_values.z), key)), key);
}

// For the filter of shadows. The 16 pixels of any 4 by 4 block take the next 16 points of one
// sequence, so every block has the same, and they leave no blotches. Each pixel then strays by up to
// `jitter`, which turns the steps between those points into slopes.
vec2 interleaved_pair(int dimension, float jitter) {
    uint number = sampling_values.z;
    uvec2 place = sampling_pixel & 3u;
    uint cell = (place.x & 1u) + 2u * (place.y & 1u) + 4u * (place.x >> 1) + 8u * (place.y >> 1);
    uint key = sampling_values.w * 0x632be5abu + uint(dimension + 1) * 0x9e3779b9u;
    uint own = sampling_hash(sampling_key + key + number * 0x85ebca6bu);
    vec2 point = sampling_sobol(16u * number + (cell ^ number & 15u), key);
    return fract(point + jitter * (sampling_unit(uvec2(own, own << 16)) - 0.5));
}

// Maps the unit square evenly onto the unit disc.
vec2 disc_point(vec2 random) {
    float angle = 6.2831853 * random.y;
    return sqrt(random.x) * vec2(cos(angle), sin(angle));
}
