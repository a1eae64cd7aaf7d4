// A leaf under transforms, in a picture. Points and rays go into the leaf's own field space, where
// the host has defined unmoved_value() and the rest. The two spaces have one origin.

uniform vec3 moved_x, moved_y, moved_z;
// The least and the most that lengths are stretched on the way back.
uniform vec2 moved_stretch;

mat3 moved_turn = mat3(moved_x, moved_y, moved_z);
vec2 moved_scales = moved_stretch;

float field_value(vec3 p) {
    float level = field_floor;
    field_floor = max(level / moved_scales.x, -1e38);
    float value = unmoved_value(moved_turn * p) * moved_scales.x;
    field_floor = level;
    return value;
}

FieldSample field_sample(vec3 p) {
    float footprint = field_footprint;
    vec3 view = field_view;
    field_footprint /= moved_scales.y;
    field_view = normalize(moved_turn * view);
    FieldSample own = unmoved_sample(moved_turn * p);
    field_footprint = footprint;
    field_view = view;
    return FieldSample(own.value * moved_scales.x, own.gradient * moved_turn * moved_scales.x,
                       own.shading_normal * moved_turn * moved_scales.x, own.colour);
}

void field_march(inout Ray ray) {
    vec3 along = moved_turn * ray.direction;
    float pace = length(along);
    float start = ray.t * pace;
    float far = field_far;
    Ray own = Ray(moved_turn * ray.origin, along / pace, start, ray.tolerance / moved_scales.y,
                  ray.steps_left, ray.status, ray.spread);
    field_far = min(far * pace, 1e38);
    unmoved_march(own);
    field_far = far;
    // Rounding must not pass for progress.
    ray.t = own.t == start ? ray.t : own.t / pace;
    ray.steps_left = own.steps_left;
    ray.status = own.status;
}
