// a.xyz: the plane's unit normal.

#include "field/node.glsl"

Warped mirror_warp(vec4 ball, Numbers n, int copy) {
    return Warped(vec4(copy == 0 ? ball.xyz : reflect(ball.xyz, n.a.xyz), ball.w), false);
}
