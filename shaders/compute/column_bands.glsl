// A mask's columns in bands of 32 texels, one to an invocation. Neighbouring invocations have
// neighbouring columns. Include this after the work group's size is declared.

#include "gpu/invocation.glsl"

const int BAND = 32;

uniform int width, height, bands;
uniform bool wrap;

// A byte for each texel: 1 inside and 0 outside.
layout(std430) readonly restrict buffer Inside {
    uint inside[];
};

uint inside_at(int x, int y) {
    int texel = y * width + x;
    return (inside[texel >> 2] >> (8 * (texel & 3))) & 1u;
}
