// The tree of boxes over instances, as src/field/instances.c packs it. The root is node 1, and the
// children of n are 2n and 2n + 1. With `count` instances, those are the nodes from `count` up.
//
// Each node has three texels. A branch's hold its children's boxes, and node 0's hold the root's as
// the second. An instance's hold (position, shape), its rotation, and (inverse scale, colour).

#include "field/ray.glsl"
#include "field/walk.glsl"

struct Instances {
    samplerBuffer texels;
    int count;
    float band;
};

const float INSTANCES_FAR = 1e30;
// Eight invocations that never keep step still have loops enough for this many each.
const int INSTANCES_TURNS_PER_PASS = 6000;

struct Instance {
    vec3 position; // Of the origin of its shape's field space.
    int shape;
    vec4 rotation;
    vec3 inverse_scale; // Units of the shape's field space in one of the leaf's.
    vec3 colour;
};

Instance instance_at(Instances set, int node) {
    vec4 place = texelFetch(set.texels, 3 * node);
    vec4 look = texelFetch(set.texels, 3 * node + 2);
    vec3 srgb = vec3(ivec3(look.w) >> ivec3(0, 8, 16) & 255) / 255.0;
    vec3 linear = mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
    return Instance(place.xyz, int(place.w), texelFetch(set.texels, 3 * node + 1), look.xyz, linear);
}

vec3 instance_turn(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// An offset or a direction, in the shape's space.
vec3 instance_enter(Instance one, vec3 v) {
    return instance_turn(vec4(-one.rotation.xyz, one.rotation.w), v) * one.inverse_scale;
}

// The most that entering lengthens anything.
float instance_stretch(Instance one) {
    vec3 sizes = abs(one.inverse_scale);
    return max(sizes.x, max(sizes.y, sizes.z));
}

vec3 instance_gradient(Instance one, vec3 gradient) {
    return instance_turn(one.rotation, gradient * one.inverse_scale) / instance_stretch(one);
}

// Columns: the low and high corners of one child's box, then of the other's.
mat4x3 instances_boxes(Instances set, int branch) {
    return mat4x3(texelFetch(set.texels, 3 * branch), texelFetch(set.texels, 3 * branch + 1),
                  texelFetch(set.texels, 3 * branch + 2));
}

mat2x3 instances_box(Instances set, int node) {
    mat4x3 both = instances_boxes(set, node >> 1);
    bool second = (node & 1) == 1;
    return mat2x3(second ? both[2] : both[0], second ? both[3] : both[1]);
}

float instances_box_distance(vec3 low, vec3 high, vec3 p) {
    vec3 beyond = max(low - p, p - high);
    return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

float instances_box_entry(vec3 low, vec3 high, Ray ray, vec3 inverse) {
    vec3 to_low = (low - ray.origin) * inverse;
    vec3 to_high = (high - ray.origin) * inverse;
    vec3 entries = min(to_low, to_high);
    vec3 exits = max(to_low, to_high);
    float entry = max(max(entries.x, entries.y), max(entries.z, ray.t));
    return entry <= 1.000001 * min(exits.x, min(exits.y, exits.z)) ? entry : INSTANCES_FAR;
}

// It finds a node, or 0.
Walk instances_start(Instances set, float best) {
    return Walk(min(set.count, 1), 0, best, 0);
}
