// a.xyz: half the length that is added along each axis.

#include "field/node.glsl"

Warped elongate_warp(vec4 ball, Numbers n, int copy) {
    return Warped(vec4(ball.xyz - clamp(ball.xyz, -n.a.xyz, n.a.xyz), ball.w), false);
}
