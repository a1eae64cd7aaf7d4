// n.a.x is how far the shape is moved from the axis.

#include "field/node.glsl"

Warped revolve_warp(vec4 ball, Numbers n, int copy) {
    return Warped(vec4(length(ball.xz) - n.a.x, ball.y, 0.0, ball.w), false);
}
