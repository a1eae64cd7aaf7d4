// A mesh's generalised winding number. src/compute/winding.c is the same sum on the host, and gives
// the sources of its formulae.

#include "field/mesh/tree.glsl"

const float MESH_FULL_ANGLE = 12.566371;
// How many of its radii away a node is far: at first, and where the answer is in doubt.
const float MESH_FAR_RADII = 2.0;
const float MESH_CAREFUL_FAR_RADII = 6.0;
const float MESH_DOUBT = 0.2;

struct MeshWinding {
    int node; // Zero when the sum is done.
    float angle, far_radii;
};

// Outside the bounds there is nothing to add up.
MeshWinding mesh_start_winding(Mesh mesh, vec3 p) {
    return MeshWinding(int(all(lessThanEqual(abs(p), mesh.reach.xyz + 1e-6))), 0.0, MESH_FAR_RADII);
}

bool mesh_is_inside(MeshWinding winding) {
    return winding.angle > 0.5 * MESH_FULL_ANGLE;
}

float mesh_solid_angle(mat3 corners, vec3 p) {
    vec3 a = corners[0] - p;
    vec3 b = corners[1] - p;
    vec3 c = corners[2] - p;
    vec3 per_length = inversesqrt(vec3(dot(a, a), dot(b, b), dot(c, c)) + 1e-24);
    float volume = dot(a, cross(corners[1] - corners[0], corners[2] - corners[0]));
    a *= per_length.x;
    b *= per_length.y;
    c *= per_length.z;
    float sum = dot(a + b, c + (dot(b, c) < dot(a, c) ? b : a));
    return 2.0 * atan(volume * per_length.x * per_length.y * per_length.z, sum + 1e-30);
}

// On to the sibling of the lowest node that is a first child. After the last node, a sum that is
// in doubt starts again.
void mesh_pass_node(inout MeshWinding winding) {
    int next = (winding.node + 1) >> findLSB(winding.node + 1);
    bool again = next == 1 && winding.far_radii == MESH_FAR_RADII &&
                 abs(winding.angle / MESH_FULL_ANGLE - 0.5) < MESH_DOUBT;
    winding.node = next == 1 && !again ? 0 : next;
    winding.angle = again ? 0.0 : winding.angle;
    winding.far_radii = again ? MESH_CAREFUL_FAR_RADII : winding.far_radii;
}

// Adds on until the sum is done, or has used up `turns` of the loops.
void mesh_add_angles(Mesh mesh, vec3 p, inout int turns, inout MeshWinding winding) {
    bool going = loop_starts() && winding.node != 0 && turns > 0;
    do if (going) {
        bool near_leaf = false;
        bool passing = loop_starts();
        do if (passing) {
            vec4 ball = mesh_node_texel(mesh, winding.node, 4);
            vec3 to_centre = ball.xyz - p;
            float gap = length(to_centre);
            bool far = gap > winding.far_radii * ball.w;
            near_leaf = !far && winding.node >= mesh.first_leaf;
            if (far) {
                vec3 area = mesh_node_texel(mesh, winding.node, 5).xyz;
                winding.angle += dot(area, to_centre) / (gap * gap * gap);
                mesh_pass_node(winding);
            } else if (!near_leaf) {
                winding.node *= 2;
            }
            turns--;
            passing = !near_leaf && turns > 0 && winding.node != 0;
        } while (passing);

        if (near_leaf) {
            ivec2 left = mesh_leaf_triangles(mesh, winding.node);
            bool adding = loop_starts();
            do if (adding) {
                winding.angle += mesh_solid_angle(mesh_corners(mesh, left.x, vec3(0.0)), p);
                field_primitives++;
                turns--;
                adding = ++left.x < left.y;
            } while (adding);
            mesh_pass_node(winding);
        }
        turns -= 2;
        going = turns > 0 && winding.node != 0;
    } while (going);
}
