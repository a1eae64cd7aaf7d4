// a: the unit axis, and radians in a metre along it. b.x: the radius that points are kept within.

#include "field/node.glsl"

Warped twist_warp(vec4 ball, Numbers n, int copy) {
    float height = dot(ball.xyz, n.a.xyz);
    vec3 out_from_axis = ball.xyz - height * n.a.xyz;
    float radius = length(out_from_axis);
    out_from_axis *= n.b.x / max(radius, n.b.x);
    float turn = n.a.w * height;
    vec3 q = height * n.a.xyz + cos(turn) * out_from_axis - sin(turn) * cross(n.a.xyz, out_from_axis);
    // The greater singular value of a shear by twice this.
    float shear = 0.5 * abs(n.a.w) * min(radius + ball.w, n.b.x);
    return Warped(vec4(q, ball.w * (shear + sqrt(1.0 + shear * shear))), false);
}
