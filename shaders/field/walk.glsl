// A walk down a binary tree that visits the nearer child first, with no stack. The root is node 1,
// and the children of n are 2n and 2n + 1. Call walk_choose_child() at a branch, and walk_back_up()
// after a leaf.

struct Walk {
    int node;   // Zero once the walk is over.
    int trail;  // Bit i says that the sibling of the node i levels up is still to be visited.
    float best; // The least cost so far, such as a distance or a length along a ray.
    int found;  // The caller's number for what gave it.
};

bool walk_is_at_branch(Walk walk, int first_leaf) {
    return walk.node != 0 && walk.node < first_leaf;
}

void walk_back_up(inout Walk walk) {
    int levels = max(findLSB(walk.trail), 0);
    walk.node = walk.trail == 0 ? 0 : (walk.node >> levels) ^ 1;
    walk.trail = (walk.trail >> levels) & ~1;
}

// Moves on from a branch whose children can cost no less than `costs`.
void walk_choose_child(vec2 costs, inout Walk walk) {
    walk.node = 2 * walk.node + int(costs.y < costs.x);
    walk.trail = 2 * walk.trail + int(max(costs.x, costs.y) < walk.best);
    if (!(min(costs.x, costs.y) < walk.best)) {
        walk_back_up(walk);
    }
}
