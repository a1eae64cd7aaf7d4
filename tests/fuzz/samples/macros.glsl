#version 300 es
#include "part.h"
#include <fieldwork/blends.glsl>
#define JOIN(a, b) a##b
#define N (1 << 2) \
    + 0x1
#if defined(N) && N % 3 > 1 || !(~2 / -1 != 010)
uniform float radius; // = 0.5 [0, 2] Its size
#elif __VERSION__ == 300
#error no
#else
#undef N
#endif
#line 20
precision highp float;
uniform vec3 tint = vec3(1, 0.5, 2. * 0.1); // #ff8000
uniform bool hollow;
struct Hit { float d; vec2 uv[2]; };
const int COUNT = 3;
float global = iTime, other[COUNT];
float round(float x) { return floor(x + .5); }
Hit probe(in vec3 p, out float id) { Hit h; float a[2], b; switch (COUNT) { case 1: break; } return h; }
vec2 map(vec3 p) {
    float JOIN(i, d);
    for (int i; i < COUNT; i++) do { p.x++; } while (false);
    return vec2(length(p) - HALF(radius) + global + probe(p, id).d, round(id));
}
vec3 shade(vec3 p, vec3 n) { return tint; }
