// Calls a user's function on a grid within its bounds, to find a loop that never ends.

layout(local_size_x = 64) in;
#include "field/nodes/glsl.glsl"
#include "gpu/invocation.glsl"

uniform int side;
uniform vec4 middle, half_size;
writeonly uniform imageBuffer outcomes; // The late line, or 1 if the driver stopped the loops; the value.

// The host's text defines this.
vec2 trial_term(vec4 ball, Numbers n);

void main() {
    int index = invocation_index();
    vec3 place = vec3(ivec3(index, index / side, index / (side * side)) % side) / float(side - 1);
    vec3 p = middle.xyz + half_size.xyz * (2.0 * place - 1.0);
    float value = trial_term(vec4(p, 0.0), Numbers(middle, half_size, vec4(0.0), vec4(0.0))).x;
    imageStore(outcomes, index, vec4(max(user_late_line, int(loops_were_cut())), value, 0.0, 0.0));
}
