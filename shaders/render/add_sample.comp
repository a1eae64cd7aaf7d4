// Adds one sample of a layer to its sums, as src/render/sums.c does on the host. With FILTERED it
// first finishes the shadow filter.

layout(local_size_x = 32, local_size_y = 4) in;

#include "render/shadow_filter.glsl"

uniform sampler2D layer;
layout(rgba32f) uniform imageBuffer sums;
uniform bool first;
uniform bool counts_hits; // The layer is the march's: a miss adds no depth, and a hit counts 1.
uniform bool keeps_id;    // The fourth part stays that of the first sample.
uniform float ceiling;    // See src/render/highlights.h.

const float RAY_HIT = 1.0;
const float KNEE = 0.6;
const float ROOM = 1.0 - KNEE;

uniform samplerBuffer blurred;

const float FAINT = 1e-7;
const float LEAST_WEIGHT = 3.0;

Lights filter_input(ivec2 pixel) {
    int index = 2 * index_in_tile(pixel);
    return is_in_tile(pixel) ? Lights(texelFetch(blurred, index), texelFetch(blurred, index + 1))
                             : Lights(vec4(0.0), vec4(0.0));
}

vec3 filtered_light(ivec2 pixel) {
    Lights sum = filter_blur(pixel, ivec2(0, 1));
    // A sliver has too few rays of its own, and so also takes those of all that is around it.
    if (sum.shadowed.w < LEAST_WEIGHT && dot(sum.unshadowed.rgb, vec3(1.0)) > 0.0) {
        float share = 0.5 * (1.0 - sum.shadowed.w / LEAST_WEIGHT);
        for (int i = 0; i < 9; i++) {
            ivec2 offset = ivec2(i % 3, i / 3) - 1;
            ivec2 near = clamp(pixel + offset, ivec2(0), tile_size - 1);
            float tap = near == pixel + offset ? share / float(1 << abs(offset.x) + abs(offset.y)) : 0.0;
            sum.shadowed += tap * vec4(texelFetch(shadowed, near, 0).rgb, 1.0);
            sum.unshadowed += tap * texelFetch(unshadowed, near, 0);
        }
    }
    vec3 sharp = texelFetch(unshadowed, pixel, 0).rgb + FAINT;
    return sharp * (sum.shadowed.rgb / (sum.unshadowed.rgb + FAINT * sum.shadowed.w));
}

vec3 squeezed(vec3 light) {
    float peak = max(light.r, max(light.g, light.b));
    float over = peak / ceiling - KNEE;
    bool bright = ceiling > 0.0 && peak > KNEE * ceiling;
    return bright ? light * ((KNEE + ROOM * over / (over + ROOM)) * ceiling / peak) : light;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_tile(pixel)) {
        return;
    }
    vec4 value = texelFetch(layer, pixel, 0);
#ifdef FILTERED
    value.rgb += filtered_light(pixel);
#endif
    value.rgb = squeezed(value.rgb);
    if (counts_hits) {
        value.xw = value.w == RAY_HIT ? vec2(value.x, 1.0) : vec2(0.0);
    }
    int index = index_in_tile(pixel);
    if (!first) {
        value = imageLoad(sums, index) + vec4(value.xyz, keeps_id ? 0.0 : value.w);
    }
    imageStore(sums, index, value);
}
