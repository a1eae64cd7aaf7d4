// The first of a mesh's triangles that a ray meets, from either side.

#include "field/mesh/tree.glsl"
#include "field/ray.glsl"

const float MESH_NEVER = 1e30;

struct MeshRay {
    vec3 origin;
    mat3 frame; // Two directions across the ray, then its own.
    float start;
};

float mesh_box_entry(Mesh mesh, int node, MeshRay ray) {
    mat3x4 frame = mesh_box_frame(mesh, node);
    vec3 origin = vec4(ray.origin, -1.0) * frame;
    vec3 direction = vec4(ray.frame[2], 0.0) * frame;
    vec3 per_unit = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    vec3 middle = -origin * per_unit;
    vec3 spread = (mesh_node_texel(mesh, node, 3).xyz + 1e-6) * abs(per_unit);
    vec3 entries = middle - spread;
    vec3 exits = middle + spread;
    float entry = max(max(entries.x, entries.y), max(entries.z, ray.start));
    return entry <= min(min(exits.x, exits.y), exits.z) ? entry : MESH_NEVER;
}

// Two triangles that share an edge work out the same number for it, so no ray slips between them.
float mesh_triangle_entry(mat3 corners, MeshRay ray) {
    precise vec3 x = ray.frame[0] * corners;
    precise vec3 y = ray.frame[1] * corners;
    precise vec3 weights = x.yzx * y.zxy - y.yzx * x.zxy;
    float sum = weights.x + weights.y + weights.z;
    float t = dot(weights, ray.frame[2] * corners) / sum;
    bool within =
        all(greaterThanEqual(weights, vec3(0.0))) || all(lessThanEqual(weights, vec3(0.0)));
    return within && sum != 0.0 && t >= ray.start ? t : MESH_NEVER;
}

void mesh_march(Mesh mesh, inout Ray ray) {
    vec3 origin = mesh_point(mesh, ray.origin);
    vec3 along = ray.direction;
    vec3 across = normalize(cross(along, abs(along.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    // Starting close by keeps the digits that tell one triangle from the next.
    float skipped = max(ray.t / mesh.place.w, -dot(origin, along) - length(mesh.reach.xyz) - 0.01);
    MeshRay local = MeshRay(origin + skipped * along, mat3(across, cross(along, across), along),
                            -ray_tolerance(ray, ray.t) / mesh.place.w);

    Walk walk = Walk(1, 0, MESH_NEVER, 0);
    int steps = 0;
    bool wanted = ray.status == RAY_MARCHING && ray.steps_left > 0;
    bool going = loop_starts() && wanted;
    do if (going) {
        bool descending = walk_is_at_branch(walk, mesh.first_leaf);
        do if (descending) {
            walk_choose_child(vec2(mesh_box_entry(mesh, 2 * walk.node, local),
                                   mesh_box_entry(mesh, 2 * walk.node + 1, local)),
                              walk);
            descending = walk_is_at_branch(walk, mesh.first_leaf);
        } while (descending);

        if (walk.node != 0) {
            ivec2 left = mesh_leaf_triangles(mesh, walk.node);
            bool testing = loop_starts();
            do if (testing) {
                mat3 corners = mesh_corners(mesh, left.x, local.origin);
                walk.best = min(walk.best, mesh_triangle_entry(corners, local));
                field_primitives++;
                testing = ++left.x < left.y;
            } while (testing);
            walk_back_up(walk);
        }
        steps++;
        going = walk.node != 0;
    } while (going);

    if (wanted && !loops_were_cut()) {
        ray.steps_left = max(ray.steps_left - steps, 0);
        ray.status = walk.best < MESH_NEVER ? RAY_HIT : RAY_MISS;
        ray.t = walk.best < MESH_NEVER ? (skipped + max(walk.best, 0.0)) * mesh.place.w : ray.t;
    }
}
