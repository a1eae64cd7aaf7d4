// What the shader of a node other than a leaf defines. NAME is the node's name, and src/field/node.h
// says which role needs which function. Points are in metres from the node's centre.
//
//     float NAME_distance(vec3 p, Numbers n)
//
// A value that changes no faster than the point moves. A 2D shape reads only p.xy.
//
//     vec2 NAME_term(vec4 ball, Numbers n)
//
// The value at ball.xyz, and its spread: ball.w times a Lipschitz bound that holds within ball.w of
// there.
//
//     Warped NAME_warp(vec4 ball, Numbers n, int copy)
//
// Where one copy of the child is read, and ball.w times a Lipschitz bound of that move in the ball.
//
// On a software rasteriser the interpreter pays for every kind of node in its tree at every step, so
// keep these short. See gpu/loop_guard.glsl before writing a loop.

#include "field/field.glsl"

// A field's `numbers`. Those past its node's `vectors` are undefined.
struct Numbers {
    vec4 a, b, c, d;
};

struct Warped {
    vec4 ball;
    // This copy jumps somewhere in the ball, as at the edge of a repeat's cell, although the least
    // of all the copies does not. The radius then takes no account of the jump.
    bool jumps;
};

uniform samplerBuffer node_lists;

// An entry of a field's `list`. A node that has one reads all four vectors.
vec4 list_item(Numbers n, int index) {
    return texelFetch(node_lists, int(n.d.w) + index);
}
