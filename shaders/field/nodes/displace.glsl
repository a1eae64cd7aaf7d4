// a: the amplitude, lattice cells in a metre, the greatest slope, and 0 for a 2D shape or else 1.
// b: octaves, persistence, lacunarity and whether it is ridged. c: the warp, and the seed's halves.

#include "field/node.glsl"
#include "field/noise.glsl"

vec2 displace_term(vec4 ball, Numbers n, int kind) {
    Noise how = Noise(int(n.b.x), n.b.y, uint(int(n.c.y) | int(n.c.z) << 16), kind, n.b.z, n.b.w != 0.0,
                      n.c.x);
    return vec2(-n.a.x * noise_3d(n.a.y * vec3(ball.xy, ball.z * n.a.w), how), ball.w * n.a.z);
}

vec2 displace_gradient_term(vec4 ball, Numbers n) {
    return displace_term(ball, n, NOISE_GRADIENT);
}

vec2 displace_value_term(vec4 ball, Numbers n) {
    return displace_term(ball, n, NOISE_VALUE);
}

vec2 displace_cellular_term(vec4 ball, Numbers n) {
    return displace_term(ball, n, NOISE_CELLULAR);
}
