// A call's record: three rows that move the point, (stretch, scale, offset, copy), TREE_VECTORS of
// the node's numbers, and (colour, whether it is painted).

#include "field/tree/value.glsl"

uniform float tree_unit; // Metres in a unit of field space.

vec4 tree_number(int index);

vec4 call_move(int record, vec4 ball) {
    vec4 p = vec4(ball.xyz, 1.0);
    return vec4(dot(tree_number(record), p), dot(tree_number(record + 1), p),
                dot(tree_number(record + 2), p), ball.w * tree_number(record + 3).x);
}

// The same, for rows that only translate.
vec4 call_shift(int record, vec4 ball) {
    return ball +
           vec4(tree_number(record).w, tree_number(record + 1).w, tree_number(record + 2).w, 0.0);
}

vec4 call_vector(int record, int index) {
    return index < TREE_VECTORS ? tree_number(record + 4 + min(index, TREE_VECTORS)) : vec4(0.0);
}

Numbers call_numbers(int record) {
    return Numbers(call_vector(record, 0), call_vector(record, 1), call_vector(record, 2),
                   call_vector(record, 3));
}

vec4 call_paint(int record) {
    return tree_number(record + 4 + TREE_VECTORS);
}

// Unless it is `scaled`, the term's scale is 1 or, if `negated`, -1, and it has no offset.
Value call_value(int record, bool scaled, bool negated, vec2 term) {
    vec4 how = scaled ? tree_number(record + 3) : vec4(0.0, negated ? -1.0 : 1.0, 0.0, 0.0);
    return Value(term.x * how.y + how.z, term.y * abs(how.y), call_paint(record).rgb);
}
