// The uniforms of `blobs`, and how to find and read the list of spheres at a point.

#include "field/field.glsl"
#include "field/sphere_tree/node.glsl"

struct Blobs {
    usamplerBuffer nodes;
    samplerBuffer lists;
    samplerBuffer list_colours;
    bool coloured; // BLOBS_COLOURS is defined if any in the tree is.
    vec3 colour;   // Of every sphere, if not.
#ifdef BLOBS_ROWS
    int first_row; // In the store of materials. Unless it is 0, `list_colours` holds rows' numbers.
#endif
    float blend;
    float reach; // A list has every sphere that is nearer than this to its leaf.
    float band;
    bool marches_in_reach; // The lists cover all of the band that a tree's marcher needs.
    vec4 ball; // The centre and radius of one that holds the surface.
    CellFrame frame;
    ivec3 extent; // Cells that hold everything within reach.
    int first_shortcut;
    int shortcut_height;
    ivec2 shortcut_stride; // In y and z.
};

struct BlobsLeaf {
    int first, count;
    bool empty;
    ivec3 corner;
    int height;
};

const float BLOBS_FAR = 1e30;

// The numbers that most calls need. A loop takes them from here, since llvmpipe gathers a uniform anew
// at each use.
struct BlobsGrid {
    CellFrame frame;
    float cells_per_unit;
    ivec3 last_place;
    int first_shortcut, shortcut_height;
    ivec2 shortcut_stride;
    float blend, reach;
    vec4 ball;
};

BlobsGrid blobs_grid(Blobs blobs) {
#ifdef BLOBS_ALONE
    return BlobsGrid(CellFrame(alone_lengths.x, alone_origin), 1.0 / alone_lengths.x, alone_extent - 1,
                     alone_shortcuts.x, alone_shortcuts.y, alone_shortcuts.zw, alone_lengths.y,
                     alone_lengths.z, alone_ball);
#else
    return BlobsGrid(blobs.frame, 1.0 / blobs.frame.size, blobs.extent - 1, blobs.first_shortcut,
                     blobs.shortcut_height, blobs.shortcut_stride, blobs.blend, blobs.reach, blobs.ball);
#endif
}

// The cell that holds p, or the nearest one.
ivec3 blobs_place(BlobsGrid grid, vec3 p) {
    vec3 cells = clamp(floor(p * grid.cells_per_unit), -1e9, 1e9);
    return clamp(ivec3(cells) + grid.frame.origin, ivec3(0), grid.last_place);
}

// An empty leaf gives one sphere that is out of reach, which spares every loop a test.
BlobsLeaf blobs_leaf(Blobs blobs, BlobsGrid grid, vec3 p) {
    ivec3 place = blobs_place(grid, p);
    ivec3 coarse = place >> grid.shortcut_height;
    int index = grid.first_shortcut + coarse.x + coarse.y * grid.shortcut_stride.x +
                coarse.z * grid.shortcut_stride.y;
    uvec4 node = uvec4(0);
    bool going = loop_starts();
    do if (going) {
        node = texelFetch(blobs.nodes, index);
        index = int(node.x) + child_holding(place, max(int(node.z), 1));
        going = node.y == SPHERE_TREE_BRANCH;
    } while (going);
    int height = int(node.z);
    // If loops were cut this is a branch, and a list too long for one turn says so.
    int count = going ? 17 : max(int(node.y), 1);
    return BlobsLeaf(going ? 0 : int(node.x), count, node.y == 0u, place >> height << height, height);
}

#ifdef BLOBS_ROWS
int blobs_row(Blobs blobs, int listed) {
    return blobs.first_row + 4 * int(packUnorm4x8(texelFetch(blobs.list_colours, listed)));
}
#endif

vec3 blobs_listed_colour(Blobs blobs, int listed) {
#ifdef BLOBS_COLOURS
    // Within 0.2% of sRGB's curve, with no power to raise.
    vec3 srgb = texelFetch(blobs.list_colours, listed).rgb;
    return blobs.coloured ? srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523) : blobs.colour;
#else
    return blobs.colour;
#endif
}

vec3 blobs_colour(Blobs blobs, int listed) {
#ifdef BLOBS_ROWS
    if (blobs.first_row != 0) {
        return material_vector(blobs_row(blobs, listed)).rgb;
    }
#endif
    return blobs_listed_colour(blobs, listed);
}
