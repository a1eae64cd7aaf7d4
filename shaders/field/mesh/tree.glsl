// A mesh's tree of triangles, as src/field/mesh.c packs that of src/compute/triangle_tree.h. The
// root is node 1, the children of n are 2n and 2n + 1, and the triangles follow the last node.
//
//   node      0-2  an axis of its box, and the centre's offset along it
//             3    the box's half sizes; in a leaf, 8 * first triangle + count
//             4    the centre and radius of a ball round it
//             5    the sum of its normals, each times its area
//   triangle  0-2  a corner, and its shading normal; the first edge is the longest
//             3    the roots of the corners' colours, and whether it has any
//
// Normals and colours have ten bits a part. Points are in tree space, where the mesh lies within -1
// to 1.

#include "field/field.glsl"
#include "field/walk.glsl"

struct Mesh {
    usamplerBuffer texels;
    vec4 place; // Tree space's origin and unit, in field space.
    vec4 reach; // Half the size of the bounds, and the band.
    vec3 colour;
    int first_leaf;
};

const int MESH_NODE_TEXELS = 6;
const int MESH_TRIANGLE_TEXELS = 4;

vec3 mesh_point(Mesh mesh, vec3 p) {
    return (p - mesh.place.xyz) / mesh.place.w;
}

vec4 mesh_node_texel(Mesh mesh, int node, int part) {
    return uintBitsToFloat(texelFetch(mesh.texels, MESH_NODE_TEXELS * node + part));
}

// The first of a leaf's triangles, and the one after its last.
ivec2 mesh_leaf_triangles(Mesh mesh, int node) {
    int both = int(texelFetch(mesh.texels, MESH_NODE_TEXELS * node + 3).w);
    return (both >> 3) + ivec2(0, both & 7);
}

uvec4 mesh_triangle_texel(Mesh mesh, int triangle, int part) {
    return texelFetch(mesh.texels, 2 * MESH_NODE_TEXELS * mesh.first_leaf +
                                       MESH_TRIANGLE_TEXELS * triangle + part);
}

// The corners, less `origin`, as columns.
mat3 mesh_corners(Mesh mesh, int triangle, vec3 origin) {
    return mat3(uintBitsToFloat(mesh_triangle_texel(mesh, triangle, 0).xyz) - origin,
                uintBitsToFloat(mesh_triangle_texel(mesh, triangle, 1).xyz) - origin,
                uintBitsToFloat(mesh_triangle_texel(mesh, triangle, 2).xyz) - origin);
}

// A vec4(point, -1) or a vec4(direction, 0), times this, is in the frame of the node's box.
mat3x4 mesh_box_frame(Mesh mesh, int node) {
    return mat3x4(mesh_node_texel(mesh, node, 0), mesh_node_texel(mesh, node, 1),
                  mesh_node_texel(mesh, node, 2));
}
