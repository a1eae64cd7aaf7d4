// n.a.xyz is half the size before it is rounded, and n.a.w the rounding. n.b.xyz is half of a
// frame's openings.

#include "field/node.glsl"

float box_distance(vec3 p, Numbers n) {
    vec3 past = abs(p) - n.a.xyz;
    return length(max(past, 0.0)) + min(max(past.x, max(past.y, past.z)), 0.0) - n.a.w;
}

// From outside, the nearest of three bars. From inside, the nearest face or tunnel.
float box_frame_distance(vec3 p, Numbers n) {
    vec3 past = abs(p) - n.a.xyz;
    vec3 into_wall = abs(p) - n.b.xyz;
    vec3 along = max(past, 0.0);
    vec3 across = max(along, -into_wall);
    vec3 deep = max(into_wall, 0.0);
    vec3 bars = along * along + across.yzx * across.yzx + across.zxy * across.zxy;
    vec3 tunnels = deep * deep + deep.yzx * deep.yzx;
    float to_tunnel = sqrt(min(tunnels.x, min(tunnels.y, tunnels.z)));
    float to_face = -max(past.x, max(past.y, past.z));
    return sqrt(min(bars.x, min(bars.y, bars.z))) - clamp(to_face, 0.0, to_tunnel) - n.a.w;
}
