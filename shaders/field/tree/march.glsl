// Sphere tracing through a tree's cells. Each step is tried longer than is known to be safe, by as
// much as the slope so far suggests, and stands if the safe balls at its two ends overlap (Ban and
// Valasek, Automatic Step Size Relaxation in Sphere Tracing, 2023).

#include "field/ray.glsl"
#include "field/tree/cell.glsl"

uniform vec3 tree_low, tree_high; // Rays go no further.

// Moves the ray on to a cell that has a formula, and returns where it leaves that.
float tree_enter(inout Ray ray, vec3 inverse, float t_end, inout Cell cell) {
    float t_leave = 0.0;
    bool going = loop_starts();
    do if (going) {
        // The ray ends a hair past the cell, which its formula is good for.
        float hair = 0.5 * ray_rounding(ray);
        cell = tree_cell(ray.origin + ray.t * ray.direction);
        hair += 1e-4 * (cell.high.x - cell.low.x);
        t_leave = max(ray_exit(ray, inverse, cell.low - hair, cell.high + hair), ray.t + hair);
        bool empty = cell.count == 0;
        ray.t = empty ? t_leave : ray.t;
        ray.steps_left -= int(empty);
        going = empty && ray.t < t_end && ray.steps_left > 0;
    } while (going);
    return min(t_leave, t_end);
}

// What is known at ray.t, and what to try next.
struct Stride {
    float side;  // The sign of the value; zero until it has been seen in this cell.
    float safe;  // The radius of a ball that the surface does not enter.
    float slope; // Of that along the ray, smoothed.
    float trial;
    float ball; // The radius in which to bound the field's slope.
};

void tree_step(inout Ray ray, inout Stride stride, Value value, float t_leave) {
    float wanted = abs(value.value) * tree_safety(value, stride.ball);
    float safe = TREE_STRETCHES ? min(wanted, stride.ball) : wanted;
    float tolerance = max(ray.tolerance, ray_rounding(ray));
    // Within the safe ball a change of sign is rounding, or a slope that was understated.
    bool crossed = value.value * stride.side < 0.0;
    bool stands = stride.trial <= stride.safe || (!crossed && stride.trial <= stride.safe + safe);
    bool hit = stands && (crossed || wanted < tolerance);
    float slope = stride.trial > 0.0 ? ((crossed ? -safe : safe) - stride.safe) / stride.trial : -1.0;

    // A secant takes a hit the rest of the way.
    float rest = (crossed ? -safe : safe) / max(-slope, 0.05);
    ray.t += stands ? stride.trial + (hit && stride.trial > 0.0 ? rest : 0.0) : 0.0;
    ray.status = hit ? RAY_HIT : RAY_MARCHING;
    ray.steps_left--;

    stride.side = stands ? sign(value.value) : stride.side;
    stride.safe = stands ? safe : stride.safe;
    stride.slope = stands ? mix(stride.slope, min(slope, 0.5), 0.3) : -1.0;
    stride.trial = max(2.0 * stride.safe / (1.0 - stride.slope), stride.safe);
    stride.ball = max(1.5 * (stands ? wanted : stride.safe), 4.0 * tolerance);
    bool leaves = !hit && ray.t + stride.safe >= t_leave;
    ray.t = leaves ? t_leave : ray.t;
    stride.trial = min(stride.trial, t_leave - ray.t);
}

void field_march(inout Ray ray) {
    vec3 inverse = ray_inverse(ray);
    float t_end = ray_exit(ray, inverse, tree_low, tree_high);
    ray.t = max(ray.t, ray_entry(ray, inverse, tree_low, tree_high));

    Cell cell = tree_whole();
    float t_leave = TREE_HAS_CELLS ? 0.0 : t_end;
    Stride stride = Stride(0.0, 0.0, -1.0, 0.0, 1.0);
    float t_sure = ray.t;
    bool going = ray.t < t_end && ray.steps_left > 0;
    do if (going) {
        t_sure = ray.t;
        if (TREE_HAS_CELLS && ray.t >= t_leave) {
            t_leave = tree_enter(ray, inverse, t_end, cell);
            stride = Stride(0.0, 0.0, -1.0, 0.0, stride.ball);
        }
        vec3 p = ray.origin + (ray.t + stride.trial) * ray.direction;
        Value value = tree_evaluate(cell, vec4(p, stride.ball), false);
        going = cell.count > 0 && ray.steps_left > 0;
        if (going) {
            tree_step(ray, stride, value, t_leave);
        }
        going = going && ray.status == RAY_MARCHING && ray.t < t_end && ray.steps_left > 0;
    } while (going);
    // Asking at every step would cost more than a small formula does.
    if (loops_were_cut()) {
        ray.t = t_sure;
        ray.status = RAY_MARCHING;
    }
    if (ray.status == RAY_MARCHING && ray.t >= t_end) {
        ray.status = RAY_MISS;
    }
}
