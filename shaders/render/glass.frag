// Shades glass. The accumulation stands for how much of it lies behind the hit: thin parts show the
// refracted room, and thick parts their own colour, with a shadow within.

#include "render/hit.glsl"
#include "render/studio.glsl"
#include "render/tone.glsl"

uniform sampler2D shading_normals, colours, accumulated;
uniform float refraction, shadow;
uniform vec2 depth_range; // Where the field starts and ends, along the view.
out vec4 result;

vec3 glass(vec3 ray, vec3 normal, vec3 colour, float thickness) {
    float facing = clamp(-dot(ray, normal), 0.0, 1.0);
    float fresnel = 0.05 + 0.95 * pow(1.0 - facing, 4.0);

    // Leaving bends the ray about as much as entering did.
    vec3 inner = normalize(mix(ray, -normal, refraction) + 1e-6 * ray);
    vec3 leaving = 2.0 * dot(inner, ray) * inner - ray;
    vec3 absorbed = pow(max(colour, 2e-3), vec3(0.25 + 0.55 * thickness));
    // Near the outline most light is reflected inside, and never leaves.
    float escaping = mix(0.25, 1.0, smoothstep(0.12, 0.5, facing));
    vec3 behind = studio_light(leaving, 0.05 + 0.2 * thickness) * escaping;

    // Light that enters from the key gathers on the far side of the body.
    float gathered = smoothstep(-0.1, 0.85, dot(normal.xy, -normalize(STUDIO_KEY.xy)));
    float lit = 0.5 + 0.5 * dot(normal, STUDIO_KEY);
    float inner_shadow = 1.0 - 0.45 * thickness * thickness;
    vec3 body = absorbed * (1.15 * behind + 0.8 * gathered * gathered * facing) * inner_shadow +
                colour * thickness * thickness * 0.2 * lit * lit;

    return mix(body, studio_light(reflect(ray, normal), 0.03), fresnel);
}

void main() {
    Hit hit = camera_hit();
    vec3 ray = seen_from_camera(hit.direction);
    vec3 normal = seen_from_camera(texelFetch(shading_normals, this_pixel(), 0).xyz);
    normal = dot(normal, ray) > 0.0 ? -normal : normal;
    float thickness = texelFetch(accumulated, this_pixel(), 0).x / max(16.0 * shadow, 1e-20);
    vec3 light = glass(ray, normal, texelFetch(colours, this_pixel(), 0).rgb, thickness);

    // What is further back is fainter, which gives a cloud of small spheres its shape.
    float back = smoothstep(depth_range.x, depth_range.y, hit.t * -ray.z);
    // A wide lens must not see past the backdrop.
    vec3 walls = studio_walls(normalize(vec3(0.75 * ray.xy, -1.0)));
    result = vec4(tone_map(mix(light, walls, hit.found ? 0.35 * back * back : 1.0)), 0.0);
}
