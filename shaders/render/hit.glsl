// What march.frag found for this fragment's camera ray.

#include "field/field.glsl"
#include "render/camera.glsl"

uniform sampler2D marched;

struct Hit {
    bool found;
    float t;
    vec3 direction;
    vec3 point;
};

Hit camera_hit() {
    vec4 ray = texelFetch(marched, this_pixel(), 0);
    bool found = ray.w == float(RAY_HIT);
    float t = found ? ray.x : 0.0;
    vec3 direction = camera_direction();
    return Hit(found, t, direction, eye + t * direction);
}
