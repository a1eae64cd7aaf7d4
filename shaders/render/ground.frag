// Shades a matte surface out of doors: sun, its shadows, the sky's light and some haze.

#include "render/hit.glsl"
#include "render/tone.glsl"

uniform sampler2D shading_normals, colours, sun_marched;
uniform vec3 sun;
uniform vec2 depth_range; // Where the field starts and ends, along the view.
out vec4 result;

const vec3 HAZE = vec3(0.62, 0.71, 0.82);

vec3 sky(vec3 direction) {
    vec3 above = mix(HAZE, vec3(0.17, 0.35, 0.72), smoothstep(0.0, 0.55, direction.y));
    return mix(above, vec3(0.30, 0.36, 0.45), smoothstep(0.0, 1.0, -direction.y));
}

// Up to half a step of an 8-bit sRGB picture either way, without which the sky would show bands.
vec3 dithered(vec3 light) {
    float noise = fract(dot(vec2(this_pixel()), vec2(0.754878, 0.569840))) - 0.5;
    return light + noise * (2.2 / 255.0) * sqrt(light);
}

void main() {
    Hit hit = camera_hit();
    vec3 normal = texelFetch(shading_normals, this_pixel(), 0).xyz;
    bool sunlit = texelFetch(sun_marched, this_pixel(), 0).w != float(RAY_HIT);
    vec3 light = vec3(2.7, 2.35, 1.85) * (sunlit ? max(dot(normal, sun), 0.0) : 0.0) +
                 vec3(0.27, 0.37, 0.58) * (0.55 + 0.45 * normal.y) +
                 vec3(0.30, 0.26, 0.20) * max(-dot(normal.xz, sun.xz), 0.0);
    light *= texelFetch(colours, this_pixel(), 0).rgb;
    float back = (hit.t - depth_range.x) / max(depth_range.y - depth_range.x, 1e-20);
    light = mix(light, HAZE, 0.13 * clamp(back, 0.0, 1.0) * clamp(back, 0.0, 1.0));
    result = vec4(hit.found ? tone_map(light) : dithered(tone_map(sky(hit.direction))), 0.0);
}
