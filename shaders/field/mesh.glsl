// The `mesh` leaf: the distance to the nearest triangle, with the sign that the winding number
// gives. See field/field.glsl.

#include "field/mesh/march.glsl"
#include "field/mesh/nearest.glsl"
#include "field/mesh/winding.glsl"

const float MESH_ALL_OF_SPACE = 1e36; // Squared.
const int MESH_ALL_TURNS = 0x7fffffff;
// Eight invocations that never keep step still have loops enough for this many each.
const int MESH_TURNS_PER_PASS = 7000;
// In tree space, a point this near is on the surface: to a search, and where a ray has hit.
const float MESH_ROUNDING = 1e-6;
const float MESH_HIT_ROUNDING = 2e-5;

vec3 mesh_unpack(uint parts) {
    return vec3((uvec3(parts) >> uvec3(0u, 10u, 20u)) & 1023u) / 1022.0;
}

// On the surface, the face itself says which way is out.
FieldSample mesh_describe(Mesh mesh, vec3 p, int triangle, bool inside, bool on_surface) {
    MeshFoot foot = mesh_foot(mesh_corners(mesh, triangle, vec3(0.0)), p);
    float height = dot(foot.offset, foot.normal);
    float size = length(foot.offset);
    float outward = (on_surface ? height < 0.0 : inside) ? -1.0 : 1.0;
    float facing = on_surface || height * outward >= 0.0 ? 1.0 : -1.0;

    mat3 normals = mat3(mesh_unpack(mesh_triangle_texel(mesh, triangle, 0).w),
                        mesh_unpack(mesh_triangle_texel(mesh, triangle, 1).w),
                        mesh_unpack(mesh_triangle_texel(mesh, triangle, 2).w));
    vec3 smoothed = facing * (2.0 * normals * foot.weights - 1.0);

    FieldSample result;
    result.value = outward * size * mesh.place.w;
    result.gradient =
        foot.on_face || on_surface ? facing * foot.normal : foot.offset * (outward / size);
    result.shading_normal = dot(smoothed, result.gradient) > 0.7 ? smoothed : result.gradient;
    result.colour = mesh.colour;
    // With no colours, a tree that asks only for the colour needs no search.
#ifdef MESH_COLOURS
    uvec4 colours = mesh_triangle_texel(mesh, triangle, 3);
    vec3 root = mat3(mesh_unpack(colours.x), mesh_unpack(colours.y), mesh_unpack(colours.z)) *
                foot.weights;
    result.colour = colours.w != 0u ? root * root : mesh.colour;
#endif
    return result;
}

float mesh_value(Mesh mesh, vec3 p) {
    p = mesh_point(mesh, p);
    int turns = MESH_ALL_TURNS;
    Walk walk = Walk(1, 0, mesh.reach.w * mesh.reach.w, 0);
    MeshWinding winding = mesh_start_winding(mesh, p);
    mesh_find_nearest(mesh, p, turns, walk);
    mesh_add_angles(mesh, p, turns, winding);
    return (mesh_is_inside(winding) ? -mesh.place.w : mesh.place.w) * sqrt(walk.best);
}

FieldSample mesh_sample(Mesh mesh, vec3 p) {
    p = mesh_point(mesh, p);
    int turns = MESH_ALL_TURNS;
    Walk walk = Walk(1, 0, MESH_ALL_OF_SPACE, 0);
    MeshWinding winding = mesh_start_winding(mesh, p);
    mesh_find_nearest(mesh, p, turns, walk);
    bool on_surface = walk.best < MESH_HIT_ROUNDING * MESH_HIT_ROUNDING;
    winding.node = on_surface ? 0 : winding.node;
    mesh_add_angles(mesh, p, turns, winding);
    return mesh_describe(mesh, p, walk.found, mesh_is_inside(winding), on_surface);
}

bool mesh_search(Mesh mesh, vec3 p, inout FieldSearch search, out FieldSample result) {
    p = mesh_point(mesh, p);
    int turns = MESH_TURNS_PER_PASS;
    Walk walk = Walk(1, 0, MESH_ALL_OF_SPACE, 0);
    MeshWinding winding = mesh_start_winding(mesh, p);
    bool resumed = search.b.w != 0u;
    if (resumed) {
        walk = Walk(int(search.a.x), int(search.a.y), uintBitsToFloat(search.a.z), int(search.a.w));
        winding = MeshWinding(int(search.b.x), uintBitsToFloat(search.b.y),
                              uintBitsToFloat(search.b.z));
    }
    mesh_find_nearest(mesh, p, turns, walk);
    mesh_add_angles(mesh, p, turns, winding);
    bool whole = !loops_were_cut();
    if (whole) {
        search.a = uvec4(walk.node, walk.trail, floatBitsToUint(walk.best), walk.found);
        search.b = uvec4(winding.node, floatBitsToUint(vec2(winding.angle, winding.far_radii)), 1u);
    }
    result = mesh_describe(mesh, p, walk.found, mesh_is_inside(winding),
                           walk.best < MESH_ROUNDING * MESH_ROUNDING);
    return whole && walk.node == 0 && winding.node == 0;
}
