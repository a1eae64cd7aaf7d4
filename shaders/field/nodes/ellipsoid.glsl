// With radii r, the normal at the nearest point lies along p / (u + r^2 - min r^2), for the u > 0 that
// makes r times that a unit vector. One over that vector's length is concave in u and nearly
// straight, so Newton's steps from below close in fast. The value is the distance to the tangent plane
// with that normal, in which what error remains is squared.
//
// n.a holds the radii over the greatest, and the greatest. n.b holds r^2 - min r^2 in those units,
// and how far to keep off the planes of symmetry, where u may vanish.

#include "field/node.glsl"

float ellipsoid_improve(float u, vec3 pull, vec3 gaps) {
    vec3 inverse = 1.0 / (u + gaps);
    vec3 squares = (pull * inverse) * (pull * inverse);
    float sum = squares.x + squares.y + squares.z;
    return u + max(sqrt(sum) - 1.0, 0.0) * sum / max(dot(squares, inverse), 1e-30);
}

float ellipsoid_distance(vec3 p, Numbers n) {
    vec3 q = max(abs(p) / n.a.w, n.b.w);
    vec3 pull = q * n.a.xyz;
    vec3 starts = pull - n.b.xyz;
    float u = max(max(starts.x, starts.y), max(starts.z, length(pull) - max(n.b.x, max(n.b.y, n.b.z))));
    // Near a flat one's rim the shortest axis would hold the steps back, so the first goes without it.
    u = ellipsoid_improve(u, pull * sign(n.b.xyz), n.b.xyz);
    for (int turn = 0; turn < 7; turn++) {
        u = ellipsoid_improve(u, pull, n.b.xyz);
    }
    vec3 normal = normalize(q / (u + n.b.xyz));
    return (dot(normal, q) - length(normal * n.a.xyz)) * n.a.w;
}
