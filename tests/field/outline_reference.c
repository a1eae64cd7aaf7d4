#include "field/outline_reference.h"

#include "base/memory.h"
#include "field/field_samples.h"
#include "support/testing.h"

enum {
    POINTS = 1500
};

fw_value outline_star(fw_value *corners, size_t count, double inner, double outer, double squash,
                      uint64_t seed) {
    double turn = seed % 2 ? 2 : -2;
    for (size_t i = 0; i < count; i++) {
        double angle = turn * M_PI * (double)i / (double)count;
        double radius = test_random(&seed, inner, outer);
        corners[i] = (fw_value){FW_TYPE_VECTOR,
                                .vector = {radius * cos(angle), squash * radius * sin(angle)}};
    }
    return (fw_value){FW_TYPE_LIST, .list = {corners, count}};
}

static double distance_to_rings(const fw_value *rings, size_t count, const double p[3]) {
    double least = INFINITY;
    bool inside = false;
    for (const fw_value *ring = rings; ring < rings + count; ring++) {
        for (size_t i = 0; i < ring->list.count; i++) {
            const double *a = ring->list.items[i].vector;
            const double *b = ring->list.items[(i + 1) % ring->list.count].vector;
            double x = b[0] - a[0];
            double y = b[1] - a[1];
            double t = ((p[0] - a[0]) * x + (p[1] - a[1]) * y) / (x * x + y * y);
            t = t < 0 ? 0 : t > 1 ? 1 : t;
            const double off[] = {a[0] + t * x - p[0], a[1] + t * y - p[1]};
            least = FW_MIN(least, off[0] * off[0] + off[1] * off[1]);
            inside ^= (a[1] > p[1]) != (b[1] > p[1]) && p[0] < a[0] + x * (p[1] - a[1]) / y;
        }
    }
    return inside ? -sqrt(least) : sqrt(least);
}

void outline_assert_matches(fw_field *field, const fw_value *rings, size_t count,
                            double tolerance) {
    static double points[POINTS][3];
    static field_sample samples[POINTS];
    fw_box box = fw_field_subject(field);
    uint64_t seed = 7;
    for (size_t i = 0; i < POINTS; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double far = i % 4 ? 1.2 : pow(10, test_random(&seed, 0, 3));
            points[i][axis] = far * test_random(&seed, box.min[axis], box.max[axis]);
        }
    }
    sample_field(field, &(fw_gpu_field_params){.band = INFINITY}, points, POINTS, samples);
    fw_field_destroy(field);
    for (size_t i = 0; i < POINTS; i++) {
        double truth = distance_to_rings(rings, count, points[i]);
        assert_that(fabs(samples[i].value - truth) <= tolerance + 1e-6 * fabs(truth),
                    "at %.9g, %.9g it is %.9g, not %.9g, with %zu corners", points[i][0],
                    points[i][1], samples[i].value, truth, rings->list.count);
    }
}
