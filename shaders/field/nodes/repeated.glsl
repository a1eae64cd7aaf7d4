// For each axis, a: the spacing, b: the number of copies, c: 1 / (a * b), and d: the number of
// instances, or 1e30 for no end. src/field/nodes/repeated.c says how copies share the instances.

#include "field/node.glsl"

Warped repeated_warp(vec4 ball, Numbers n, int copy) {
    vec3 copies = n.b.xyz;
    vec3 digits = floor((float(copy) + 0.5) / vec3(1.0, copies.x, copies.x * copies.y));
    vec3 own = digits - copies * vec3(digits.yz, 0.0);
    vec3 first = mix(vec3(0.0), -n.d.xyz, greaterThan(n.d.xyz, vec3(1e29)));
    vec3 last = floor((n.d.xyz - own - 0.5) / copies);

    vec3 periods = (ball.xyz - own * n.a.xyz) * n.c.xyz + 0.5;
    vec3 nearest = clamp(floor(periods), first, last);
    vec3 reach = ball.w * abs(n.c.xyz);
    return Warped(vec4(ball.xyz - (own + nearest * copies) * n.a.xyz, ball.w),
                  clamp(floor(periods - reach), first, last) != clamp(floor(periods + reach), first, last));
}
