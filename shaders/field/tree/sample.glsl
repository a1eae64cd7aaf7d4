// A tree's value and gradient. The differences are taken in loops, since compile time follows the
// number of places that call the formula.

#include "field/tree/cell.glsl"

uniform float tree_gradient_step;

// Half the span of a difference. Any shorter, and rounding would swamp it.
float tree_tap_distance(vec3 p) {
    return max(tree_gradient_step, 2e-5 * max(abs(p.x), max(abs(p.y), abs(p.z))));
}

float field_value(vec3 p) {
    Cell cell = tree_cell(p);
    float value = tree_evaluate(cell, vec4(p, 0.0), false).value;
    return cell.count > 0 ? value : cell.bound;
}

FieldSample field_sample(vec3 p) {
    Cell cell = tree_cell(p);
    float h = tree_tap_distance(p);
    FieldSample result = FieldSample(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    int tap = loop_guard_zero;
    bool going = loop_starts();
    do if (going) {
        // The corners of a tetrahedron.
        vec3 corner = vec3(ivec3(tap, tap >> 1, tap ^ tap >> 1) & 1) * -2.0 + 1.0;
        Value value = tree_evaluate(cell, vec4(p + (0.5 * h) * corner, 0.0), true);
        result.value += 0.25 * value.value;
        result.gradient += corner * (value.value * (0.5 / h));
        result.colour += 0.25 * value.colour;
        going = ++tap < 4;
    } while (going);
    result.shading_normal = result.gradient;
    return result;
}

// The taps are the point, six around it, and if the tree stretches a ball that reaches as far as the
// value does. `search.a` holds the sums so far, and `search.b.x` the next tap.
bool field_search(vec3 p, inout FieldSearch search, out FieldSample result) {
    const int BALL_TAP = 7;
    const int TAPS = TREE_STRETCHES ? 8 : 7;
    Cell cell = tree_cell(p);
    vec4 sums = uintBitsToFloat(search.a);
    int tap = int(search.b.x);
    float safety = 1.0;
    bool going = loop_starts();
    do if (going) {
        float h = max(tree_tap_distance(p), 1e-3 * abs(sums.w));
        vec3 way = vec3(equal(ivec3(tap + 1 >> 1), ivec3(1, 2, 3))) * ((tap & 1) == 1 ? 1.0 : -1.0);
        float radius = abs(sums.w) + 1e-20;
        Value value = tree_evaluate(tap == BALL_TAP ? tree_whole() : cell, vec4(p + h * way, radius), false);
        going = !loops_were_cut();
        if (going) {
            // The point's own value is taken off first, so that small differences keep their digits.
            sums += tap == 0 ? vec4(0.0, 0.0, 0.0, value.value)
                             : vec4(way * ((value.value - sums.w) * (0.5 / h)), 0.0);
            safety = tree_safety(value, radius);
            going = ++tap < TAPS;
        }
    } while (going);
    search.a = floatBitsToUint(sums);
    search.b.x = uint(tap);
    result = FieldSample(sums.w * safety, sums.xyz * safety, sums.xyz, vec3(0.0));
    return tap == TAPS;
}
