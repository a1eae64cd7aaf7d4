// An octree whose leaves each list every sphere that comes within reach of them.
//
// Places in it are whole numbers of its finest cell. A node of height h is 2^h of those wide.
// A node is one texel: (first, count, height, parent). A leaf lists `count` spheres from `first`;
// a branch has its eight children from `first`, in the order x + 2y + 4z. The root is node 0.
// An empty leaf has `first` at 0, so that it is safe to read one sphere from any leaf.

const uint SPHERE_TREE_BRANCH = 0xffffffffu; // In place of a count.

// Where the cells lie in field space. Counting from the origin keeps floats fine there, however
// far away the root's corner is.
struct CellFrame {
    float size;
    ivec3 origin;
};

vec3 cell_corner(CellFrame frame, ivec3 place) {
    return vec3(place - frame.origin) * frame.size;
}

ivec3 child_offset(int child) {
    return ivec3(child, child >> 1, child >> 2) & 1;
}

// Which child of a branch of this height holds `place`.
int child_holding(ivec3 place, int height) {
    ivec3 side = place >> (height - 1) & 1;
    return side.x + 2 * side.y + 4 * side.z;
}

// How far rounding may move a point near p, with room to spare.
float rounding_near(vec3 p) {
    return 1e-6 * max(abs(p.x), max(abs(p.y), abs(p.z)));
}
