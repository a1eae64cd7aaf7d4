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
    vec3 absorbed = pow(max(colour, 1e-3), vec3(0.35 + 1.3 * thickness));
    vec3 behind = studio_light(leaving, 0.05 + 0.2 * thickness) * 0.55 + 0.1;

    // Light that enters from the key gathers on the far side of the body.
    float gathered = smoothstep(-0.35, 0.85, dot(normal.xy, -normalize(STUDIO_KEY.xy)));
    float lit = 0.5 + 0.5 * dot(normal, STUDIO_KEY);
    float inner_shadow = 1.0 - 0.55 * thickness;
    vec3 body = absorbed * (behind + 0.9 * gathered * gathered * facing) * inner_shadow +
                colour * thickness * (0.04 + 0.42 * lit * lit);

    return mix(body, studio_light(reflect(ray, normal), 0.03) * 1.6, fresnel);
}

void main() {
    Hit hit = camera_hit();
    vec3 ray = seen_from_camera(hit.direction);
    vec3 normal = seen_from_camera(texelFetch(shading_normals, this_pixel(), 0).xyz);
    normal = dot(normal, ray) > 0.0 ? -normal : normal;
    float thickness = texelFetch(accumulated, this_pixel(), 0).x / max(16.0 * shadow, 1e-20);
    vec3 light = glass(ray, normal, texelFetch(colours, this_pixel(), 0).rgb, thickness);

    // What is further back is dimmer, which gives a cloud of small spheres its shape.
    float back = smoothstep(depth_range.x, depth_range.y, hit.t * -ray.z);
    vec3 walls = studio_walls(normalize(vec3(ray.xy, -1.0)) * vec3(1.0, 0.6, 1.0));
    result = vec4(hit.found ? tone_map(mix(light, walls, 0.7 * back)) : walls, 0.0);
}
