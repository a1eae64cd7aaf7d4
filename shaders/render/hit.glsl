// What march.frag found for this fragment's camera ray.

#include "field/field.glsl"
#include "render/camera.glsl"

uniform sampler2D marched;

struct Hit {
    bool found;
    float t;
    vec3 direction;
    vec3 point;
    float footprint; // The width of its pixel there.
};

Hit hit_of(CameraRay from, vec4 ray) {
    bool found = ray.w == float(RAY_HIT);
    float t = found ? ray.x : 0.0;
    return Hit(found, t, from.direction, from.origin + t * from.direction,
               from.width + t * from.spread);
}

Hit camera_hit() {
    return hit_of(camera_ray(), texelFetch(marched, this_pixel(), 0));
}
