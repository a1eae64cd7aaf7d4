// The noises of include/fieldwork/noise.h, which describes them. Call noise_1d(x), noise_2d(p) or
// noise_3d(p), each with a Noise after the point or without. Keep its `kind` constant: a software
// rasteriser otherwise works out all three.

#include "gpu/loop_guard.glsl"

const int NOISE_GRADIENT = 0;
const int NOISE_VALUE = 1;
const int NOISE_CELLULAR = 2;

struct Noise {
    int octaves;
    float persistence;
    uint seed;
    int kind;
    float lacunarity;
    bool ridged;
    float warp;
};

const Noise NOISE_DEFAULTS = Noise(4, 0.5, 0u, NOISE_GRADIENT, 2.0, false, 0.0);

const int NOISE_MAX_OCTAVES = 16;
const uvec3 NOISE_AXIS_KEYS = uvec3(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu);
const uint NOISE_SEED_KEY = 0x9E3779B9u;
const uint NOISE_OCTAVE_KEY = 0x632BE5ABu;

float noise_1d(float x, Noise how) {
    float sum = 0.0;
    float amplitude = 1.0;
    for (int octave = 0; octave < min(how.octaves, NOISE_MAX_OCTAVES); octave++) {
        uvec4 n = uvec4(int(floor(x)) + ivec4(-1, 0, 1, 2)) + how.seed * NOISE_SEED_KEY;
        n = (n << 13) ^ n;
        n = (n * (n * n * 15731u + 789221u) + 1376312589u) & 0x7fffffffu;
        vec4 values = 1.0 - vec4(ivec4(n)) / 1073741824.0;
        vec2 ends = 0.25 * values.xy + 0.5 * values.yz + 0.25 * values.zw;
        sum += amplitude * mix(ends.x, ends.y, 0.5 - 0.5 * cos(3.14159265 * fract(x)));
        amplitude *= how.persistence;
        x *= 2.0;
    }
    return sum;
}

uvec4 noise_mixed(uvec4 keys) {
    keys = (keys ^ keys >> 16) * 0x7FEB352Du;
    keys = (keys ^ keys >> 15) * 0x846CA68Bu;
    return keys ^ keys >> 16;
}

vec4 noise_parts(uvec4 hashes, int axis) {
    return (vec4(ivec4(hashes >> 10 * axis & 1023u)) - 511.5) * (1.0 / 512.0);
}

// What the four corners of one face of a cell say. `t` is from the first of them.
vec4 noise_face(int dimensions, bool sloped, uint key, vec3 t) {
    uvec4 hashes =
        noise_mixed(key + uvec4(0, 1, 0, 1) * NOISE_AXIS_KEYS.x + uvec4(0, 0, 1, 1) * NOISE_AXIS_KEYS.y);
    vec4 x = noise_parts(hashes, 0);
    vec4 y = noise_parts(hashes, 1);
    vec4 z = dimensions == 3 ? noise_parts(hashes, 2) : vec4(0.0);
    vec4 rise = x * (t.x - vec4(0, 1, 0, 1)) + y * (t.y - vec4(0, 0, 1, 1)) + z * t.z;
    return sloped ? rise * inversesqrt((x * x + y * y + z * z) * (0.25 * float(dimensions))) : x;
}

float noise_blend_corners(int dimensions, bool sloped, uint key, vec3 t) {
    vec3 fades = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    vec4 face = noise_face(dimensions, sloped, key, t);
    if (dimensions == 3) {
        face = mix(face, noise_face(3, sloped, key + NOISE_AXIS_KEYS.z, t - vec3(0, 0, 1)), fades.z);
    }
    vec2 edge = mix(face.xy, face.zw, fades.y);
    return mix(edge.x, edge.y, fades.x);
}

// Each turn takes a row of three cells.
float noise_nearest_point(int dimensions, uint key, vec3 t) {
    const ivec4 ALONG = ivec4(-1, 0, 1, 1);
    vec3 nearest = vec3(1.0);
    for (int row = 0; row < (dimensions == 3 ? 9 : 3); row++) {
        int layer = row * 11 >> 5; // row / 3
        ivec2 steps = ivec2(row - 3 * layer - 1, dimensions == 3 ? layer - 1 : 0);
        uvec2 across = uvec2(steps) * NOISE_AXIS_KEYS.yz;
        uvec4 hashes = noise_mixed(key + across.x + across.y + uvec4(ALONG) * NOISE_AXIS_KEYS.x);
        vec2 middle = vec2(steps) + 0.5 - t.yz;
        vec4 x = vec4(ALONG) + 0.5 - t.x + 0.5 * noise_parts(hashes, 0);
        vec4 y = middle.x + 0.5 * noise_parts(hashes, 1);
        vec4 z = dimensions == 3 ? middle.y + 0.5 * noise_parts(hashes, 2) : vec4(0.0);
        nearest = min(nearest, (x * x + y * y + z * z).xyz);
    }
    return 2.0 * sqrt(min(nearest.x, min(nearest.y, nearest.z))) - 1.0;
}

float noise_octave(int dimensions, vec3 p, Noise how, int octave) {
    uvec3 keys = uvec3(ivec3(floor(p))) * NOISE_AXIS_KEYS;
    uint key = noise_mixed(uvec4(how.seed * NOISE_SEED_KEY + uint(octave) * NOISE_OCTAVE_KEY)).x +
               keys.x + keys.y + (dimensions == 3 ? keys.z : 0u);
    vec3 t = p - floor(p);
    return how.kind == NOISE_CELLULAR ? noise_nearest_point(dimensions, key, t)
                                      : noise_blend_corners(dimensions, how.kind == NOISE_GRADIENT, key, t);
}

// The warp's noises are the octaves below zero, so that a noise with no warp does not pay for one.
float noise_sum(int dimensions, vec3 start, Noise how) {
    mat3 turn = dimensions == 3 ? mat3(0.6, 0.0, 0.8, 0.64, 0.6, -0.48, -0.48, 0.8, 0.36)
                                : mat3(0.8, -0.6, 0.0, 0.6, 0.8, 0.0, 0.0, 0.0, 0.0);
    vec3 p = start;
    vec2 sums = vec2(0.0); // Of the values, and of their amplitudes.
    float amplitude = 1.0;
    int octave = how.warp != 0.0 ? -dimensions : 0;
    bool going = loop_starts();
    do if (going) {
        bool warps = octave < 0;
        float value = noise_octave(dimensions, warps ? start : p, how, octave);
        sums += warps ? vec2(0.0) : amplitude * vec2(how.ridged ? 1.0 - 2.0 * abs(value) : value, 1.0);
        amplitude *= warps ? 1.0 : how.persistence;
        p = warps ? p + how.warp * value * vec3(equal(ivec3(octave), ivec3(-1, -2, -3)))
                  : how.lacunarity * (p * turn) + vec3(0.37, 0.61, 0.83);
        going = ++octave < min(how.octaves, NOISE_MAX_OCTAVES);
    } while (going);
    return sums.x / sums.y;
}

float noise_2d(vec2 p, Noise how) {
    return noise_sum(2, vec3(p, 0.0), how);
}

float noise_3d(vec3 p, Noise how) {
    return noise_sum(3, p, how);
}

float noise_1d(float x) {
    return noise_1d(x, NOISE_DEFAULTS);
}

float noise_2d(vec2 p) {
    return noise_2d(p, NOISE_DEFAULTS);
}

float noise_3d(vec3 p) {
    return noise_3d(p, NOISE_DEFAULTS);
}
