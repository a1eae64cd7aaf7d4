#include "field/node_checks.h"

#include "base/vector.h"
#include "field/field_samples.h"
#include "field/made_fields.h"
#include "field/node.h"
#include "field/random_node.h"
#include "support/testing.h"

enum {
    MAX_NODES = 256,
    SIDES = 6,
    SIDE_POINTS = 300,
    POINTS = SIDES * SIDE_POINTS,
};

/** Of the field's size. Floats account for this much. */
#define ROUNDING 1e-5
/** How far the surface may stay from a side of the bounds, in the field's size. A shape knows its
 *  extent, a leaf allows for its blend or its grid, and the rest know only their children's hulls.
 */
#define SHAPE_SLACK 0.005
#define DATA_SLACK 0.15
#define TREE_SLACK 0.5

typedef struct trial {
    const fw_node_info *info;
    random_node node;
    fw_field *field;
    fw_box subject;
    double size; /**< Half the subject's diagonal. */
    uint64_t seed;
} trial;

static struct {
    int draws;
    bool interpreted_too;
} plan;

static double points[POINTS][3];
static field_sample samples[POINTS];

/** A radius above zero keeps every call to one program. */
static void sample(const trial *t, double radius, field_sample *to) {
    sample_field_in_balls(
        t->field, &(fw_gpu_field_params){.band = INFINITY, .evaluator = FW_EVALUATOR_COMPILED},
        points, radius, POINTS, to);
}

/** In the subject, around it, and far from it. */
static void scatter(trial *t) {
    static const double margins[] = {0, 0, 0.05, 0.2, 0.6, 2, 20};
    for (size_t i = 0; i < POINTS; i++) {
        fw_box box = fw_box_grow(&t->subject, margins[i % FW_COUNT_OF(margins)] * t->size);
        for (int axis = 0; axis < 3; axis++) {
            points[i][axis] = test_random(&t->seed, box.min[axis], box.max[axis]);
        }
    }
}

static double tolerance(const trial *t, const double p[3]) {
    return ROUNDING * (t->size + fw_vec_length(fw_vec_of(p)));
}

static double distance_to_box(const fw_box *box, const double p[3]) {
    double distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        distance =
            hypot(distance, fmax(fmax(box->min[axis] - p[axis], p[axis] - box->max[axis]), 0));
    }
    return distance;
}

static void assert_within_bounds_and_hull(const trial *t) {
    const fw_hull *hull = &t->field->hull;
    for (size_t i = 0; i < POINTS; i++) {
        const double *p = points[i];
        double value = samples[i].value;
        assert_that(isfinite(value) &&
                        (value > -tolerance(t, p) || distance_to_box(&t->field->bounds, p) == 0),
                    "%s is %g at %g, %g, %g, outside its bounds", t->node.text, value, p[0], p[1],
                    p[2]);
        double to_ball =
            fw_vec_length(fw_vec_sub(fw_vec_of(p), fw_vec_of(hull->centre))) - hull->radius;
        double away = fmax(distance_to_box(&hull->box, p), to_ball);
        double claim = away / hull->growth - hull->sink;
        assert_that(away == 0 || value >= claim - tolerance(t, p),
                    "%s is %g at %g, %g, %g, where its hull claims at least %g", t->node.text,
                    value, p[0], p[1], p[2], claim);
    }
}

/** Steps along the gradient, where the value changes most, or any way at all. */
static void assert_spread_holds(trial *t, double radius) {
    static field_sample moved[POINTS];
    static double shares[POINTS];
    scatter(t);
    sample(t, radius, samples);
    assert_within_bounds_and_hull(t);
    for (size_t i = 0; i < POINTS; i++) {
        fw_vec way = fw_vec_of_floats(samples[i].gradient);
        for (int axis = 0; i % 3 == 0 && axis < 3; axis++) {
            way.at[axis] = test_random(&t->seed, -1, 1);
        }
        shares[i] = i % 2 ? 1 : test_random(&t->seed, 0.1, 1);
        way = fw_vec_scale(fw_vec_unit(way), (i % 3 == 1 ? -1 : 1) * shares[i] * radius);
        memcpy(points[i], fw_vec_add(fw_vec_of(points[i]), way).at, sizeof points[i]);
    }
    sample(t, radius, moved);
    for (size_t i = 0; i < POINTS; i++) {
        const double *p = points[i];
        double change = fabs((double)moved[i].value - samples[i].value);
        assert_that(
            change <= shares[i] * samples[i].spread + tolerance(t, p),
            "%s changes by %g over the %g that leads to %g, %g, %g, where its spread allows %g",
            t->node.text, change, shares[i] * radius, p[0], p[1], p[2],
            shares[i] * samples[i].spread);
    }
}

/** Puts each side's points on that side, within `window` of its best so far. */
static void scatter_on_sides(trial *t, double best[SIDES][3], double window) {
    const fw_box *bounds = &t->field->bounds;
    for (size_t i = 0; i < POINTS; i++) {
        size_t side = i / SIDE_POINTS;
        for (size_t axis = 0; axis < 3; axis++) {
            double reach = window * (t->subject.max[axis] - t->subject.min[axis]);
            double wall = (side % 2 ? bounds->max : bounds->min)[axis];
            points[i][axis] = axis == side / 2 && isfinite(wall)
                                  ? wall
                                  : best[side][axis] + test_random(&t->seed, -reach, reach);
        }
    }
}

/** Searches each side of the bounds for its lowest value, which should be near zero. */
static void assert_tight(trial *t) {
    const char *group = t->info->group;
    bool is_data = strcmp(group, "data") == 0 || strstr("image glsl", t->info->name);
    double slack = is_data ? DATA_SLACK : strstr("shape 2d", group) ? SHAPE_SLACK : TREE_SLACK;
    // A trough of the waves may lie where the bounds allow for a crest.
    slack += t->field->node->role == FW_NODE_DISPLACE ? 2 * t->field->call.amplitude / t->size : 0;
    double best[SIDES][3];
    double lowest[SIDES];
    for (int i = 0; i < 3 * SIDES; i++) {
        best[i / 3][i % 3] = (t->subject.min[i % 3] + t->subject.max[i % 3]) / 2;
        lowest[i / 3] = INFINITY;
    }
    for (int round = 0; round < 4; round++) {
        scatter_on_sides(t, best, 0.55 * pow(0.25, round));
        sample(t, t->size, samples);
        for (size_t i = 0; i < POINTS; i++) {
            if (samples[i].value < lowest[i / SIDE_POINTS]) {
                lowest[i / SIDE_POINTS] = samples[i].value;
                memcpy(best[i / SIDE_POINTS], points[i], sizeof points[i]);
            }
        }
    }
    for (int side = 0; side < SIDES; side++) {
        const fw_box *bounds = &t->field->bounds;
        double wall = (side % 2 ? bounds->max : bounds->min)[side / 2];
        bool flat = bounds->min[side / 2] == bounds->max[side / 2];
        assert_that(
            isinf(wall) || flat ||
                (lowest[side] <= slack * t->size && lowest[side] >= -tolerance(t, best[side])),
            "%s comes to %g on the side of its bounds at %c = %g; its size is %g", t->node.text,
            lowest[side], 'x' + side / 2, wall, t->size);
    }
}

/** A morph keeps one box for every amount. */
static void assert_bounded_by_children(trial *t) {
    fw_box both = fw_box_join(&t->field->children[0]->bounds, &t->field->children[1]->bounds);
    assert_near(distance_to_box(&both, t->field->bounds.min), 0, ROUNDING);
    assert_near(distance_to_box(&both, t->field->bounds.max), 0, ROUNDING);
}

static void assert_interpreter_agrees(trial *t) {
    static field_sample other[POINTS];
    double band = 0.2 * t->size;
    scatter(t);
    sample(t, band, samples);
    for (fw_evaluator evaluator = FW_EVALUATOR_PRUNED; evaluator <= FW_EVALUATOR_UNPRUNED;
         evaluator++) {
        sample_field(t->field, &(fw_gpu_field_params){.band = band, .evaluator = evaluator}, points,
                     POINTS, other);
        for (size_t i = 0; i < POINTS; i++) {
            const double *p = points[i];
            double difference =
                fmin(fmax(other[i].value, -band), band) - fmin(fmax(samples[i].value, -band), band);
            assert_that(fabs(difference) <= tolerance(t, p),
                        "%s is %g at %g, %g, %g, but %g under evaluator %d", t->node.text,
                        samples[i].value, p[0], p[1], p[2], other[i].value, evaluator);
        }
    }
}

static void check_node(void **state) {
    for (int draw = 0; draw < plan.draws; draw++) {
        trial t = {.info = fw_node_at(*(size_t *)*state), .seed = (uint64_t)draw};
        random_node_draw(&t.node, t.info, t.seed + 1000);
        // Under a parent, a leaf is read as any tree reads it.
        t.field = fw_field_retain(t.node.field);
        t.field = t.field->node->role == FW_NODE_LEAF ? test_node("translate", &t.field, 1, NULL)
                                                      : t.field;
        t.subject = fw_field_subject(t.field);
        t.size = fw_hull_of_box(t.subject).radius;
        assert_that(isfinite(t.size) && t.size > 0, "%s has no subject", t.node.text);
        assert_spread_holds(&t, 0.02 * t.size);
        assert_spread_holds(&t, 0.4 * t.size);
        (t.field->node->role == FW_NODE_MORPH ? assert_bounded_by_children : assert_tight)(&t);
        if (plan.interpreted_too) {
            assert_interpreter_agrees(&t);
        }
        fw_field_destroy(t.field);
        random_node_clear(&t.node);
    }
}

int check_every_node(int draws, bool interpreted_too) {
    static struct CMUnitTest tests[MAX_NODES];
    static size_t indices[MAX_NODES];
    plan.draws = draws;
    plan.interpreted_too = interpreted_too;
    size_t count = 0;
    for (; fw_node_at(count); count++) {
        assert_true(count < MAX_NODES);
        indices[count] = count;
        tests[count] = (struct CMUnitTest){fw_node_at(count)->name, check_node,
                                           .initial_state = &indices[count]};
    }
    return _cmocka_run_group_tests("nodes", tests, count, NULL, NULL);
}
