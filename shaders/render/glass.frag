// Shades a field that has only the quick look.

#include "render/hit.glsl"
#include "render/quick.glsl"

uniform sampler2D shading_normals, colours, accumulated;
uniform bool transparent;
uniform vec2 depth_range; // Where the field starts and ends, along the view.
PIXEL_OUTPUT(0, result)

bool shade_pixel() {
    Hit hit = camera_hit();
    vec3 ray = seen_from_camera(hit.direction);
    vec3 normal = seen_from_camera(texelFetch(shading_normals, this_pixel(), 0).xyz);
    normal = dot(normal, ray) > 0.0 ? -normal : normal;
    vec3 light = quick_glass(ray, normal, texelFetch(colours, this_pixel(), 0).rgb,
                             texelFetch(accumulated, this_pixel(), 0).x);

    // What is further back is fainter, which gives a cloud of small spheres its shape.
    float back = smoothstep(depth_range.x, depth_range.y, hit.t * -ray.z);
    // A wide lens must not see past the backdrop.
    vec3 walls = studio_walls(normalize(vec3(0.75 * ray.xy, -1.0)), 1.0);
    light = mix(light, walls, hit.found ? 0.35 * back * back : 1.0);
    result = transparent && !hit.found ? vec4(0.0) : vec4(light, 1.0);
    return true;
}
