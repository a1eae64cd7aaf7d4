// The nearest of a mesh's triangles, by branch and bound.

#include "field/mesh/tree.glsl"

float mesh_square_to_box(Mesh mesh, int node, vec3 p) {
    vec3 local = vec4(p, -1.0) * mesh_box_frame(mesh, node);
    vec3 gap = max(abs(local) - mesh_node_texel(mesh, node, 3).xyz, 0.0);
    return dot(gap, gap);
}

struct MeshFoot {
    vec3 offset;  // From the nearest point of a triangle to the point.
    vec3 normal;  // Of unit length.
    vec3 weights; // Of the corners, at the nearest point.
    bool on_face; // Not on an edge.
};

// Works in the triangle's plane, with corners at (0, 0), (base, 0) and `apex`. The base is the
// longest edge, so a point's side of the apex tells which other edge it is nearer to.
MeshFoot mesh_foot(mat3 corners, vec3 p) {
    vec3 along = corners[1] - corners[0];
    vec3 side = corners[2] - corners[0];
    float base = max(length(along), 1e-18);
    along /= base;
    // The second step takes out what rounding leaves of the base in a sliver's height.
    vec3 up = side - along * dot(side, along);
    up -= along * dot(up, along);
    vec2 apex = vec2(clamp(dot(side, along), 0.0, base), max(length(up), 1e-18));
    up /= apex.y;

    vec3 from_corner = p - corners[0];
    vec2 planar = vec2(dot(from_corner, along), dot(from_corner, up));
    vec2 start = vec2(planar.x < apex.x ? 0.0 : base, 0.0);
    vec2 edge = apex - start;
    vec2 on_edge = start + edge * clamp(dot(planar - start, edge) / dot(edge, edge), 0.0, 1.0);
    float inward = planar.x < apex.x ? planar.x : base - planar.x;
    MeshFoot foot;
    foot.on_face = planar.y > 0.0 && planar.y * abs(edge.x) < inward * apex.y;
    vec2 nearest = planar.y > 0.0 ? on_edge : vec2(clamp(planar.x, 0.0, base), 0.0);
    nearest = foot.on_face ? planar : nearest;
    foot.offset = from_corner - along * nearest.x - up * nearest.y;
    foot.normal = cross(along, up);
    foot.weights.z = nearest.y / apex.y;
    foot.weights.y = (nearest.x - foot.weights.z * apex.x) / base;
    foot.weights.x = 1.0 - foot.weights.y - foot.weights.z;
    return foot;
}

// Walks on until it is over, or has used up `turns` of the loops. It finds a triangle, and its cost is
// the squared distance.
void mesh_find_nearest(Mesh mesh, vec3 p, inout int turns, inout Walk walk) {
    bool going = loop_starts() && walk.node != 0;
    do if (going) {
        bool descending = walk_is_at_branch(walk, mesh.first_leaf);
        do if (descending) {
            walk_choose_child(vec2(mesh_square_to_box(mesh, 2 * walk.node, p),
                                   mesh_square_to_box(mesh, 2 * walk.node + 1, p)),
                              walk);
            turns--;
            descending = turns > 0 && walk_is_at_branch(walk, mesh.first_leaf);
        } while (descending);

        if (walk.node >= mesh.first_leaf) {
            ivec2 left = mesh_leaf_triangles(mesh, walk.node);
            bool testing = mesh_square_to_box(mesh, walk.node, p) < walk.best;
            do if (testing) {
                vec3 offset = mesh_foot(mesh_corners(mesh, left.x, vec3(0.0)), p).offset;
                float square = dot(offset, offset);
                walk.found = square < walk.best ? left.x : walk.found;
                walk.best = min(square, walk.best);
                field_primitives++;
                turns--;
                testing = ++left.x < left.y;
            } while (testing);
            walk_back_up(walk);
        }
        turns -= 3;
        going = turns > 0 && walk.node != 0;
    } while (going);
}
