// The quick look. The accumulation stands for how much glass lies behind the hit: thin parts show
// the refracted room, and thick parts their own colour, with a shadow within. Directions are in the
// camera's frame.

#include "render/studio.glsl"

uniform float refraction, shadow, shadow_step;

const int QUICK_SAMPLES = 16;

vec3 quick_glass(vec3 ray, vec3 normal, vec3 colour, float accumulation) {
    float thickness = accumulation / max(float(QUICK_SAMPLES) * shadow, 1e-20);
    float facing = clamp(-dot(ray, normal), 0.0, 1.0);
    float fresnel = 0.05 + 0.95 * pow(1.0 - facing, 4.0);

    // Leaving bends the ray about as much as entering did.
    vec3 inner = normalize(mix(ray, -normal, refraction) + 1e-6 * ray);
    vec3 leaving = 2.0 * dot(inner, ray) * inner - ray;
    vec3 absorbed = pow(max(colour, 2e-3), vec3(0.25 + 0.55 * thickness));
    // Near the outline most light is reflected inside, and never leaves.
    float escaping = mix(0.25, 1.0, smoothstep(0.12, 0.5, facing));
    // Toward the outline the tiles crowd together, and would flicker.
    vec3 behind = studio_light(leaving, 0.05 + 0.2 * thickness, smoothstep(0.45, 0.85, facing)) * escaping;

    // Light that enters from the key gathers on the far side of the body.
    vec2 key_side = studio_key.xy * inversesqrt(max(dot(studio_key.xy, studio_key.xy), 1e-30));
    float gathered = smoothstep(-0.1, 0.85, dot(normal.xy, -key_side));
    float lit = 0.5 + 0.5 * dot(normal, studio_key);
    float inner_shadow = 1.0 - 0.45 * thickness * thickness;
    float power = studio_scales.x * studio_scales.x * studio_scales.y;
    vec3 body = absorbed * (1.15 * behind + 0.8 * power * gathered * gathered * facing) * inner_shadow +
                colour * thickness * thickness * 0.2 * power * lit * lit;

    return mix(body, studio_light(reflect(ray, normal), 0.03, 0.0), fresnel);
}
