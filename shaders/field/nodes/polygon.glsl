// The exact distance to an outline, from the grid that src/field/outline_grid.c builds.
//
// n.a holds the inner cells in a metre, and the grid's size. n.b holds the cells of the margin for each
// doubling of the distance from the bounds, and the margin's width.
//
// The list starts with the cells: (first edge, count, a witness point), where the count is negative if
// the witness is inside. An edge is its two ends. The point's side is the witness's, flipped by each
// edge between them.

#include "field/node.glsl"

// Two edges must agree on the side of the corner that they share.
bool polygon_is_left(vec2 p, vec2 a, vec2 b) {
    precise float left = (b.x - a.x) * (p.y - a.y);
    precise float right = (b.y - a.y) * (p.x - a.x);
    return left > right;
}

// `found` is the least squared distance, and the side.
void polygon_meet(inout vec2 found, vec2 p, vec2 witness, vec4 edge) {
    vec2 along = edge.zw - edge.xy;
    vec2 off = p - edge.xy;
    off -= along * clamp(dot(off, along) / max(dot(along, along), 1e-37), 0.0, 1.0);
    bool crossed = polygon_is_left(edge.xy, witness, p) != polygon_is_left(edge.zw, witness, p) &&
                   polygon_is_left(witness, edge.xy, edge.zw) != polygon_is_left(p, edge.xy, edge.zw);
    found = vec2(min(found.x, dot(off, off)), crossed ? -found.y : found.y);
}

float polygon_distance(vec3 p, Numbers n) {
    vec2 scaled = p.xy * n.a.xy;
    vec2 inner = 0.5 * n.a.zw - n.b.z;
    vec2 past = max(abs(scaled) - inner, 0.0);
    vec2 squeezed = clamp(scaled, -inner, inner) + sign(scaled) * n.b.xy * log2(1.0 + past);
    ivec2 place = clamp(ivec2(squeezed + 0.5 * n.a.zw), ivec2(0), ivec2(n.a.zw) - 1);
    vec4 cell = list_item(n, place.y * int(n.a.z) + place.x);

    vec2 found = vec2(1e38, sign(cell.y));
    int next = int(cell.x);
    int end = next + int(abs(cell.y));
    bool going = loop_starts();
    do if (going) {
        polygon_meet(found, p.xy, cell.zw, list_item(n, next));
        polygon_meet(found, p.xy, cell.zw, list_item(n, next + 1));
        polygon_meet(found, p.xy, cell.zw, list_item(n, next + 2));
        polygon_meet(found, p.xy, cell.zw, list_item(n, next + 3));
        next += 4;
        going = next < end;
    } while (going);
    return sqrt(found.x) * (past.x + past.y > 0.0 ? 1.0 : found.y);
}
