// a: the unit direction along the child, and the bend's radius. b: the unit direction to its centre,
// and half its angle. c.x: the radius that points are kept within. c.y: the width of the fade.
//
// A point is turned back about the centre by its own angle, up to that of the ends, and slid along by
// as much arc. That angle would jump at the centre and on the ray behind it, so there it fades to zero.

#include "field/node.glsl"

// A card's own sine can be a millionth out however small the angle, and a slight bend's radius would
// multiply that. This series is within a rounding up to an eighth of a turn.
float bend_sine(float angle) {
    float s = angle * angle;
    return angle + angle * s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362880.0))));
}

Warped bend_warp(vec4 ball, Numbers n, int copy) {
    vec2 given = vec2(dot(ball.xyz, n.a.xyz), dot(ball.xyz, n.b.xyz));
    float reach = length(given);
    vec2 p = given * (n.c.x / max(reach, n.c.x));
    float radius = n.a.w;
    float depth = radius - p.y;
    float from_ray = length(vec2(p.x, max(depth, 0.0)));
    float angle = clamp(atan(p.x, max(depth, 1e-9 * radius)), -n.b.w, n.b.w) * min(from_ray / n.c.y, 1.0);

    // In half angles, which keep their digits when the radius is huge.
    float half_sine = bend_sine(0.5 * angle);
    float sine = 2.0 * half_sine * cos(0.5 * angle);
    float sag = 2.0 * half_sine * half_sine;
    vec2 move = p - given + vec2(p.y * sine - p.x * sag + radius * (angle - sine), depth * sag - p.x * sine);

    // Arcs inside the bend are lengthened. In the fade, the point also swings as the angle changes.
    float arcs = max(radius / max(from_ray - ball.w, n.c.y), 1.0);
    float swing = (min(reach + ball.w, n.c.x) + radius * n.b.w) * length(vec2(n.b.w, 1.0)) / n.c.y;
    float stretch = from_ray - ball.w < n.c.y ? max(arcs, 1.0 + swing) : arcs;
    return Warped(vec4(ball.xyz + move.x * n.a.xyz + move.y * n.b.xyz, ball.w * stretch), false);
}
