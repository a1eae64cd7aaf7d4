// A hard union whose parts are whole fields, each with its own marcher. A ray takes the nearest of
// their hits. The host defines EACH_PART, and for part k the functions partk_field_value() and so
// on, and partk_units: how many units of its field space make one of the union's.
//
// CLEAR_PARTS has a bit for each part that is glass. Any other keeps its surface within those.

#include "field/ray.glsl"

// The macros below paste names that start so. Declared, it takes the prefix of any scope with them.
#define part
#undef part

uniform float split_band;

// The value, and the part that has it. It is the least, but rises to zero again at a sunken part.
// A value beyond the band counts as `doubt` at least, and a little more for each later part.
vec2 split_nearest(vec3 p, float doubt) {
    vec2 nearest = vec2(1e38, 0.0);
    vec2 clear = nearest;
    float value;
#define NEAREST(k)                                                                                 \
    field_floor = -1e38;                                                                           \
    value = part##k##_field_value(p * part##k##_units) / part##k##_units;                          \
    value = value < split_band ? value : max(value, doubt * (1.0 + 0.01 * float(k)));              \
    clear = (CLEAR_PARTS >> k & 1) == 1 && value < clear.x ? vec2(value, k) : clear;               \
    nearest = (CLEAR_PARTS >> k & 1) == 0 && value < nearest.x ? vec2(value, k) : nearest;
    EACH_PART(NEAREST)
    return CLEAR_PARTS != 0 && abs(clear.x) < nearest.x ? clear : vec2(clear.x < 0.0 ? -abs(nearest.x) : nearest.x, nearest.y);
}

float field_value(vec3 p) {
    return split_nearest(p, 0.0).x;
}

// A far hit may be further from its surface than the band is wide. A part that says only that it is
// beyond the band must not then pass for the nearest.
float split_part_at(vec3 p) {
    vec3 size = abs(p);
    return split_nearest(p, max(0.5 * field_footprint, 1e-5 * max(size.x, max(size.y, size.z)))).y;
}

// The last point that was sampled, and its part.
vec4 split_sampled = vec4(1e38);

FieldSample field_sample(vec3 p) {
    split_sampled = vec4(p, split_part_at(p));
    FieldSample result = FieldSample(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    float footprint = field_footprint;
#define SAMPLE(k)                                                                                  \
    if (split_sampled.w == float(k)) {                                                             \
        field_footprint = footprint * part##k##_units;                                             \
        result = part##k##_field_sample(p * part##k##_units);                                      \
        result.value /= part##k##_units;                                                           \
    }
    EACH_PART(SAMPLE)
    field_footprint = footprint;
    return result;
}

#ifdef SPLIT_MATERIALS
FieldMaterial field_material(vec3 p, FieldSample surface) {
    if (split_sampled.xyz != p) {
        split_sampled = vec4(p, split_part_at(p));
    }
    FieldMaterial result = field_no_material(surface.colour);
    float footprint = field_footprint;
#define MATERIAL(k)                                                                                \
    if (split_sampled.w == float(k)) {                                                             \
        field_footprint = footprint * part##k##_units;                                             \
        result = part##k##_field_material(p * part##k##_units, surface);                           \
    }
    EACH_PART(MATERIAL)
    field_footprint = footprint;
    return result;
}
#endif

// The ray ends as the part that stops it first does, whether that has hit or is still marching.
void split_march_parts(inout Ray ray) {
    Ray first = ray;
    first.t = 1e38;
    first.status = RAY_MISS;
    Ray own;
#define MARCH(k)                                                                                   \
    own = Ray(ray.origin * part##k##_units, ray.direction, ray.t * part##k##_units,                \
              ray.tolerance * part##k##_units, ray.steps_left, RAY_MARCHING, ray.spread);          \
    field_far = min(first.t, 1e30) * part##k##_units;                                              \
    part##k##_field_march(own);                                                                    \
    own.t /= part##k##_units;                                                                      \
    if (own.status != RAY_MISS && own.t < first.t) {                                               \
        first = own;                                                                               \
    }
    EACH_PART(MARCH)
    field_far = 1e38;
    ray.t = first.status == RAY_MISS ? ray.t : first.t;
    ray.steps_left = first.steps_left;
    ray.status = first.status;
}

void field_march(inout Ray ray) {
#ifdef SPLIT_IS_ENTERED
    bool going = loop_starts();
    do if (going) {
        split_march_parts(ray);
        going = ray_pass_buried(ray, field_value(ray_hit_or_origin(ray)));
    } while (going);
#else
    split_march_parts(ray);
#endif
}
