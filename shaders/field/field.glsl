// A field, as every shader sees it. Include this, and call the four field_ functions. The host
// appends their definitions, which call the nodes of the tree.
//
// A leaf called `thing` has a file that defines a struct `Thing`, which holds its uniforms, and
// thing_value, thing_sample, thing_search and thing_march, each taking that struct first.
//
// Points are in field space: world space less the origin that the host chose, in units that keep
// floats far from their limits.

#include "gpu/loop_guard.glsl"

struct FieldSample {
    float value;
    vec3 gradient;       // Not of unit length in a blend, and zero where no direction is best.
    vec3 shading_normal; // The gradient with facets smoothed away, of any length.
    vec3 colour;         // Linear light.
};

// Where a search had got to. All zeros starts one; the rest is the leaf's own business.
struct FieldSearch {
    uvec4 a, b, c, d;
};

const int RAY_MARCHING = 0; // Not ended. `t` is safe to go on from, in another pass.
const int RAY_HIT = 1;
const int RAY_MISS = 2;

struct Ray {
    vec3 origin;
    vec3 direction;  // Of unit length.
    float t;         // How far it has come. A hit leaves it on the surface.
    float tolerance; // A point whose value is this near zero is on the surface.
    int steps_left;  // Counts down. At zero the march returns, with the ray still marching.
    int status;
    // The width of its pixel at t = 1, or zero. The tolerance then follows spread * t, as
    // field/ray.glsl says.
    float spread;
};

// glTF's meanings. All but `given` describe only the share that has a material.
struct FieldMaterial {
    vec3 colour; // Linear light. It is right for the whole surface, with a material or not.
    float metallic, roughness;
    vec3 emission; // Linear light.
    float transmission, ior;
    vec3 absorption;  // For each metre, not each unit of field space.
    float dispersion; // 20 over the Abbe number.
    float quick;      // The share of the look of refraction and accumulation.
    float given;      // The share that has a material at all. The rest takes the scene's default.
    float id;         // A whole number: that of the material with the most weight, or 0 for none.
};

// The width of a pixel at the point that field_sample() and field_material() are asked about, for
// filtering textures.
float field_footprint = 0.0;
// The unit direction of the ray that came there, for a user's own shading.
vec3 field_view = vec3(0.0, 0.0, -1.0);

// Spheres, triangles and the like that this invocation has evaluated. Leaves add to it.
int field_primitives = 0;

// A caller that treats all values up to some level alike may say so here. field_value() may then
// give any of them for another, which saves work.
float field_floor = -1e38;

// Set by a tree's marcher, which needs less of its leaves' bands than field_value() does.
bool field_marching = false;

// A marcher may report a miss for any hit beyond this.
float field_far = 1e38;

// The colour of the instance that is being sampled. A paint with a negative red stands for it.
vec3 field_paint = vec3(0.0);

vec3 field_resolve_paint(vec3 paint) {
    return paint.r < 0.0 ? field_paint : paint;
}

FieldMaterial field_no_material(vec3 colour) {
    return FieldMaterial(colour, 0.0, 1.0, vec3(0.0), 0.0, 1.5, vec3(0.0), 0.0, 0.0, 0.0, 0.0);
}

// The value, in full within the band that the host asked for. Beyond the band it keeps its sign,
// and its size is at least the band's. A leaf's never overstates the distance; a tree's may. Void if
// loops_were_cut().
float field_value(vec3 p);

// Everything about a point that is on the surface, or within rounding of it. Void if
// loops_were_cut().
FieldSample field_sample(vec3 p);

// The full value and gradient at any point of space, if the host said that it would search. Where a
// tree stretches distances, both are divided by its slope, so the value never overstates.
// Returns false if it ran out of loops; call it again in another pass, with the same point and
// `search`.
bool field_search(vec3 p, inout FieldSearch search, out FieldSample result);

// Moves a ray on to where it first crosses the surface, from outside or from inside. If it runs out
// of loops, the ray is still marching.
void field_march(inout Ray ray);

// What the surface is made of, where `surface` is field_sample(p). It is defined only if the host
// asked for materials. Void if loops_were_cut().
FieldMaterial field_material(vec3 p, FieldSample surface);
