#include "field/query_moves.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

enum {
    CAUTIOUS_STEPS = 2,
    FREE_STEPS = 10,
    MAX_NEWTON_STEPS = 48,
    MAX_SLIDES = 8,
    FAN_RAYS = 32,
};

/** The longest first Newton step, over the field's value. A step of the value itself never crosses
 *  the surface. */
#define FIRST_TRUST 8.0
/** A value that has stopped shrinking is the field's own noise if it is this many tolerances. */
#define NOISE_TOLERANCES 1024
/** The most that a hit is moved along its ray to make up for rounding, in tolerances. */
#define POLISH_TOLERANCES 16
/** How far into a resting ball the surface may reach, over its radius. A ball that touches one side
 *  of a concave crease of angle a enters the other by up to 1 - cos a, so this forgives 5.7
 *  degrees: the facets of a smooth hollow. */
#define RESTING_SLACK 0.005
/** A part of its length by which a projection is not worth shortening or shifting. */
#define NEAR_ENOUGH 0.002
#define GOLDEN_ANGLE 2.39996322972865332

/** How one spot's way to the surface stands. */
typedef struct descent {
    double gain, trust; /**< The last step over the value, and the most that the next may be. */
    fw_spot last, across;
    bool crossed; /**< `across` is a point on the other side. */
} descent;

struct fw_mover {
    fw_probe *probe;
    fw_spot **list;
    fw_spot **outer_list; /**< Outlasts the calls that use `list`. */
    fw_spot *trials, *feet, *starts, *balls;
    descent *descents;
    double *gaps, *strides;
};

fw_mover *fw_mover_create(fw_arena *arena, fw_probe *probe, size_t capacity, fw_error *error) {
    fw_mover *mover = fw_arena_alloc(arena, 1, sizeof *mover, error);
    if (!mover) {
        return NULL;
    }
    *mover = (fw_mover){
        .probe = probe,
        .list = fw_arena_alloc(arena, capacity, sizeof(fw_spot *), error),
        .outer_list = fw_arena_alloc(arena, capacity, sizeof(fw_spot *), error),
        .trials = fw_arena_alloc(arena, capacity, sizeof(fw_spot), error),
        .feet = fw_arena_alloc(arena, capacity, sizeof(fw_spot), error),
        .starts = fw_arena_alloc(arena, capacity, sizeof(fw_spot), error),
        .balls = fw_arena_alloc(arena, capacity, sizeof(fw_spot), error),
        .descents = fw_arena_alloc(arena, capacity, sizeof(descent), error),
        .strides = fw_arena_alloc(arena, capacity, sizeof(double), error),
        .gaps = fw_arena_alloc(arena, capacity, sizeof(double), error),
    };
    bool made = mover->list && mover->outer_list && mover->trials && mover->feet && mover->starts &&
                mover->balls && mover->descents && mover->strides && mover->gaps;
    return made ? mover : NULL;
}

static double gradient_along(const fw_spot *spot, const double direction[3]) {
    const float *g = spot->gradient;
    return g[0] * direction[0] + g[1] * direction[1] + g[2] * direction[2];
}

void fw_spot_normal(const fw_spot *spot, double normal[3]) {
    const double g[3] = {spot->gradient[0], spot->gradient[1], spot->gradient[2]};
    double length = sqrt(fw_dot(g, g));
    bool usable = length > 1e-6;
    double scale = usable ? 1 / length : 0;
    for (int axis = 0; axis < 3; axis++) {
        normal[axis] = usable ? g[axis] * scale : axis == 1;
    }
}

static void advance(fw_spot *spot, const double direction[3], double metres) {
    for (int axis = 0; axis < 3; axis++) {
        spot->position[axis] += metres * direction[axis];
    }
}

double fw_spot_separation(const fw_spot *a, const fw_spot *b) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double gap = a->position[axis] - b->position[axis];
        squared += gap * gap;
    }
    return sqrt(squared);
}

/** Sets `hit` on the spots that are on the surface already, and lists the others. */
static fw_spots list_off_surface(fw_mover *mover, fw_spot *spots, size_t count) {
    fw_spots off = {mover->list, 0};
    for (size_t i = 0; i < count; i++) {
        spots[i].hit = fw_probe_is_on_surface(mover->probe, &spots[i], 1);
        if (!spots[i].hit) {
            off.items[off.count++] = &spots[i];
        }
    }
    return off;
}

/** Shortens a list to its hits or to its misses. */
static fw_spots keep_where_hit_is(bool hit, fw_spots spots) {
    size_t kept = 0;
    for (size_t i = 0; i < spots.count; i++) {
        if (spots.items[i]->hit == hit) {
            spots.items[kept++] = spots.items[i];
        }
    }
    return (fw_spots){spots.items, kept};
}

bool fw_mover_cast(fw_mover *mover, fw_spot *spots, size_t count, fw_error *error) {
    fw_spots rays = list_off_surface(mover, spots, count);
    if (!fw_probe_march(mover->probe, rays, error)) {
        return false;
    }
    if (fw_probe_is_exact(mover->probe)) {
        return true;
    }
    fw_spots hits = keep_where_hit_is(true, rays);
    if (!fw_probe_search(mover->probe, hits, error)) {
        return false;
    }
    for (size_t i = 0; i < hits.count; i++) {
        fw_spot *hit = hits.items[i];
        double rate = gradient_along(hit, hit->direction);
        if (rate != 0 &&
            fw_probe_is_on_surface(mover->probe, hit, POLISH_TOLERANCES * fabs(rate))) {
            advance(hit, hit->direction, -hit->value / rate);
            hit->value = 0;
        }
    }
    return true;
}

/** Newton's step, as far as it is trusted; or, late in a search that has crossed the surface, a
 * step along the chord between its two sides. */
static void step_towards_surface(fw_spot *trial, descent *d, int step) {
    d->last = *trial;
    if (d->crossed && step >= FREE_STEPS) {
        double share = step % 2 ? 0.5 : trial->value / (trial->value - d->across.value);
        for (int axis = 0; axis < 3; axis++) {
            trial->position[axis] += share * (d->across.position[axis] - trial->position[axis]);
        }
        return;
    }
    double normal[3];
    fw_spot_normal(trial, normal);
    double slope = gradient_along(trial, normal);
    // Where a blend's gradient is short, the surface is seldom as far as it suggests. Where a warp
    // has shortened it, it stays short.
    d->gain = slope * d->trust > 1 ? 1 / slope : step < CAUTIOUS_STEPS ? 1 : d->trust;
    // Steps that only reach each side of a groove in turn would never get out of it.
    advance(trial, normal, -trial->value * d->gain * (step < FREE_STEPS ? 1 : 2));
}

static void judge_step(const fw_probe *probe, fw_spot *trial, descent *d, int step) {
    bool stalled = fabs(trial->value) >= fabs(d->last.value);
    if ((trial->value < 0) != (d->last.value < 0)) {
        d->across = d->last;
        d->crossed = true;
    }
    d->trust = stalled ? fmax(d->gain / 4, 1) : fmax(d->trust, 4 * d->gain);
    bool pinned = d->crossed && fw_spot_separation(trial, &d->across) <=
                                    2 * fw_probe_tolerance(probe, trial->position);
    bool last_chance = pinned || (stalled && step >= MAX_NEWTON_STEPS - FREE_STEPS);
    double noise = last_chance ? NOISE_TOLERANCES : stalled ? 2 + step / 4.0 : 1;
    trial->hit = fw_probe_is_on_surface(probe, trial, noise);
}

/** Newton's method, on copies of the spots in `trials`. On a true distance one step is enough. */
static bool follow_gradients(fw_mover *mover, const fw_spot *spots, size_t count, fw_error *error) {
    for (size_t i = 0; i < count; i++) {
        mover->trials[i] = spots[i];
        mover->descents[i].trust = FIRST_TRUST;
        mover->descents[i].crossed = false;
    }
    fw_spots moving = list_off_surface(mover, mover->trials, count);
    for (int step = 0; step < MAX_NEWTON_STEPS && moving.count > 0; step++) {
        for (size_t i = 0; i < moving.count; i++) {
            fw_spot *trial = moving.items[i];
            step_towards_surface(trial, &mover->descents[trial - mover->trials], step);
        }
        if (!fw_probe_search(mover->probe, moving, error)) {
            return false;
        }
        for (size_t i = 0; i < moving.count; i++) {
            fw_spot *trial = moving.items[i];
            judge_step(mover->probe, trial, &mover->descents[trial - mover->trials], step);
        }
        moving = keep_where_hit_is(false, moving);
    }
    return true;
}

bool fw_mover_land(fw_mover *mover, fw_spot *spots, size_t count, fw_error *error) {
    for (size_t i = 0; i < count; i++) {
        mover->list[i] = &spots[i];
    }
    if (!fw_probe_search(mover->probe, (fw_spots){mover->list, count}, error) ||
        !follow_gradients(mover, spots, count, error)) {
        return false;
    }
    memcpy(spots, mover->trials, count * sizeof *spots);
    return true;
}

/** Sends rays all round from each listed spot. Where one hits nearer than the spot's entry in
 *  `gaps`, its length and its direction take the place of that entry and of the spot's own. */
static bool fan_out(fw_mover *mover, fw_spots from, double *gaps, fw_error *error) {
    fw_spots rays = {mover->list, from.count};
    for (int ray = 0; ray < FAN_RAYS && from.count > 0; ray++) {
        double y = 1 - (2 * ray + 1.0) / FAN_RAYS;
        double across = sqrt(1 - y * y);
        double x = across * cos(GOLDEN_ANGLE * ray);
        double z = across * sin(GOLDEN_ANGLE * ray);
        for (size_t i = 0; i < from.count; i++) {
            const double *p = from.items[i]->position;
            mover->trials[i] = (fw_spot){.position = {p[0], p[1], p[2]}, .direction = {x, y, z}};
            rays.items[i] = &mover->trials[i];
        }
        if (!fw_probe_march(mover->probe, rays, error)) {
            return false;
        }
        for (size_t i = 0; i < from.count; i++) {
            double gap =
                rays.items[i]->hit ? fw_spot_separation(rays.items[i], from.items[i]) : INFINITY;
            for (int axis = 0; axis < 3 && gap < gaps[i]; axis++) {
                from.items[i]->direction[axis] = rays.items[i]->direction[axis];
            }
            gaps[i] = fmin(gaps[i], gap);
        }
    }
    return true;
}

/** Puts some point of the surface near each spot in `feet`, with `hit` set if there is one. */
static bool find_feet(fw_mover *mover, const fw_spot *spots, size_t count, fw_error *error) {
    if (!follow_gradients(mover, spots, count, error)) {
        return false;
    }
    // Between the spheres of a blend the value has peaks and pits that no gradient leads out of.
    fw_spots trapped = {mover->outer_list, 0};
    for (size_t i = 0; i < count; i++) {
        mover->feet[i] = mover->trials[i].hit ? mover->trials[i] : spots[i];
        if (!mover->trials[i].hit) {
            mover->gaps[trapped.count] = INFINITY;
            trapped.items[trapped.count++] = &mover->feet[i];
        }
    }
    if (!fan_out(mover, trapped, mover->gaps, error)) {
        return false;
    }
    for (size_t i = 0; i < trapped.count; i++) {
        fw_spot *foot = trapped.items[i];
        foot->hit = isfinite(mover->gaps[i]);
        advance(foot, foot->direction, foot->hit ? mover->gaps[i] : 0);
    }
    return fw_probe_search(mover->probe, keep_where_hit_is(true, trapped), error);
}

/** The part of the way from a foot to its spot that lies in the foot's tangent plane. */
static void lean_of(const fw_spot *foot, const fw_spot *spot, double lean[3]) {
    double normal[3];
    fw_spot_normal(foot, normal);
    for (int axis = 0; axis < 3; axis++) {
        lean[axis] = spot->position[axis] - foot->position[axis];
    }
    double height = fw_dot(lean, normal);
    for (int axis = 0; axis < 3; axis++) {
        lean[axis] -= height * normal[axis];
    }
}

/** Sets `start` to the foot of a row, moved along its lean. Returns whether that could bring it
 *  usefully nearer. */
static bool plan_slide(const fw_mover *mover, const fw_spot *spots, size_t row, fw_spot *start) {
    const fw_spot *foot = &mover->feet[row];
    double lean[3];
    lean_of(foot, &spots[row], lean);
    *start = *foot;
    advance(start, lean, mover->strides[row]);
    // No field overstates its distance, so a foot as near as the value is the nearest.
    double gap = fw_spot_separation(foot, &spots[row]);
    double least = fabs(spots[row].value) * (1 + NEAR_ENOUGH) +
                   POLISH_TOLERANCES * fw_probe_tolerance(mover->probe, foot->position);
    return foot->hit && gap > least && fw_spot_separation(start, foot) > NEAR_ENOUGH * gap;
}

/** Keeps a trial that is nearer than the foot. The next stride is the one that would have left no
 *  lean, were the surface's curvature constant. */
static void judge_slide(const fw_spot *spot, const fw_spot *trial, fw_spot *foot, double *stride) {
    double before[3];
    double after[3];
    lean_of(foot, spot, before);
    lean_of(trial, spot, after);
    bool nearer = trial->hit && fw_spot_separation(trial, spot) < fw_spot_separation(foot, spot);
    *stride /= fmax(1 - fw_dot(after, before) / fw_dot(before, before), nearer ? 0.5 : 2);
    *foot = nearer ? *trial : *foot;
}

/** A blend's gradients bend, so they lead to the surface but not to its nearest point. */
static bool slide_feet(fw_mover *mover, const fw_spot *spots, size_t count, fw_error *error) {
    for (size_t row = 0; row < count; row++) {
        mover->strides[row] = 1;
    }
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        fw_spots starts = {mover->list, 0};
        for (size_t row = 0; row < count; row++) {
            if (plan_slide(mover, spots, row, &mover->starts[starts.count])) {
                mover->outer_list[starts.count] = &mover->feet[row];
                starts.items[starts.count] = &mover->starts[starts.count];
                starts.count++;
            }
        }
        if (starts.count == 0) {
            break;
        }
        if (!fw_probe_search(mover->probe, starts, error) ||
            !follow_gradients(mover, mover->starts, starts.count, error)) {
            return false;
        }
        for (size_t i = 0; i < starts.count; i++) {
            fw_spot *foot = mover->outer_list[i];
            size_t row = (size_t)(foot - mover->feet);
            judge_slide(&spots[row], &mover->trials[i], foot, &mover->strides[row]);
        }
    }
    return true;
}

bool fw_mover_project(fw_mover *mover, fw_spot *spots, size_t count, fw_error *error) {
    if (!find_feet(mover, spots, count, error) || !slide_feet(mover, spots, count, error)) {
        return false;
    }
    memcpy(spots, mover->feet, count * sizeof *spots);
    return true;
}

static double room_needed(const fw_mover *mover, const fw_spot *ball, double radius) {
    return radius * (1 - RESTING_SLACK) - 4 * fw_probe_tolerance(mover->probe, ball->position);
}

/** A blend's value understates the room, so much that no ball would ever rest on one. This measures
 *  to the surface itself, for the balls whose `hit` is set, and clears it on those that lack room.
 */
static bool measure_room(fw_mover *mover, fw_spot *balls, size_t count, double radius,
                         fw_error *error) {
    if (!follow_gradients(mover, balls, count, error)) {
        return false;
    }
    fw_spots roomy = {mover->outer_list, 0};
    for (size_t i = 0; i < count; i++) {
        const fw_spot *nearest = &mover->trials[i];
        balls[i].hit = !nearest->hit || fw_spot_separation(nearest, &balls[i]) >=
                                            room_needed(mover, &balls[i], radius);
        if (balls[i].hit) {
            mover->gaps[roomy.count] = INFINITY;
            roomy.items[roomy.count++] = &balls[i];
        }
    }
    if (!fan_out(mover, roomy, mover->gaps, error)) {
        return false;
    }
    for (size_t i = 0; i < roomy.count; i++) {
        roomy.items[i]->hit = mover->gaps[i] >= room_needed(mover, roomy.items[i], radius);
    }
    return true;
}

bool fw_mover_rest_balls(fw_mover *mover, const fw_spot *spots, size_t count, double radius,
                         double *fits, fw_error *error) {
    fw_spot *balls = mover->balls;
    fw_spots placed = {mover->list, 0};
    for (size_t i = 0; i < count; i++) {
        if (spots[i].hit) {
            double normal[3];
            fw_spot_normal(&spots[i], normal);
            balls[i] = spots[i];
            advance(&balls[i], normal, radius);
            placed.items[placed.count++] = &balls[i];
        }
    }
    if (!fw_probe_search(mover->probe, placed, error)) {
        return false;
    }
    // NaN marks the rows in doubt, whose balls move to the front.
    size_t doubtful = 0;
    for (size_t i = 0; i < count; i++) {
        fits[i] = spots[i].hit && balls[i].value >= room_needed(mover, &balls[i], radius);
        if (spots[i].hit && fits[i] == 0 && balls[i].value > 0 &&
            !fw_probe_is_exact(mover->probe)) {
            fits[i] = NAN;
            balls[doubtful++] = balls[i];
        }
    }
    if (!measure_room(mover, balls, doubtful, radius, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        fits[i] = isnan(fits[i]) ? (balls++)->hit : fits[i];
    }
    return true;
}
