// What a caller's own shader sees of a field; see fieldwork/guest.h. Every name here gets a prefix.
// Points are in metres from the origin that the caller chose.

#include "field/field.glsl"

uniform float guest_unit; // Metres in one unit of field space.
uniform float guest_tolerance;
uniform int guest_max_steps;

const int GUEST_UNFINISHED = RAY_MARCHING;
const int GUEST_HIT = RAY_HIT;
const int GUEST_MISS = RAY_MISS;

// Moves `t` on to where the ray first crosses the surface. `direction` is of unit length. An
// unfinished ray ran out of steps or of loops, and can go on from its `t` in another pass.
int guest_march(vec3 origin, vec3 direction, inout float t) {
    Ray ray = Ray(origin / guest_unit, direction, t / guest_unit, guest_tolerance, guest_max_steps,
                  RAY_MARCHING, 0.0);
    field_march(ray);
    t = ray.t * guest_unit;
    return ray.status;
}

// The unit normal, and the colour in linear light, at a hit.
void guest_surface(vec3 p, out vec3 normal, out vec3 colour) {
    FieldSample found = field_sample(p / guest_unit);
    float size = length(found.gradient);
    normal = size > 0.0 ? found.gradient / size : vec3(0.0, 1.0, 0.0);
    colour = found.colour;
}

// Negative inside. Beyond the band it keeps its sign, and its size is at least the band's.
float guest_value(vec3 p) {
    return field_value(p / guest_unit) * guest_unit;
}
