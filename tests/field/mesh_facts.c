#include "field/mesh_facts.h"

#include "data/mesh_measure.h"
#include "support/testing.h"

/** A triangle, starting from one of its corners. */
typedef struct side {
    uint32_t from, to, third;
} side;

static int by_ends(const void *first, const void *second) {
    const side *a = first;
    const side *b = second;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(float[3]));
}

/** Whether the sides that leave one vertex make one whole turn. */
static bool is_one_fan(const side *sides, size_t count) {
    const side *at = sides;
    size_t steps = 0;
    do {
        at = bsearch(&(side){.from = at->from, .to = at->third}, sides, count, sizeof *at, by_ends);
        steps++;
    } while (at && at != sides && steps < count);
    return at == sides && steps == count;
}

static void count_topology(const fw_mesh *mesh, mesh_facts *facts) {
    size_t count = 3 * mesh->triangle_count;
    side *sides = calloc(count + 1, sizeof *sides);
    assert_that(sides, "out of memory");
    for (size_t i = 0; i < count; i++) {
        const uint32_t *t = mesh->triangles[i / 3];
        sides[i] = (side){t[i % 3], t[(i + 1) % 3], t[(i + 2) % 3]};
        assert_that(sides[i].from < mesh->vertex_count && sides[i].from != sides[i].to,
                    "triangle %zu has a bad corner", i / 3);
    }
    qsort(sides, count, sizeof *sides, by_ends);
    facts->bad_vertices = mesh->vertex_count;
    for (size_t i = 0, first = 0; i < count; i++) {
        side back = {.from = sides[i].to, .to = sides[i].from};
        facts->rim_edges += !bsearch(&back, sides, count, sizeof back, by_ends);
        facts->bad_edges += i > 0 && by_ends(&sides[i - 1], &sides[i]) == 0;
        if (i + 1 == count || sides[i + 1].from != sides[i].from) {
            facts->bad_vertices -= is_one_fan(sides + first, i + 1 - first);
            first = i + 1;
        }
    }
    facts->euler =
        (long)(mesh->vertex_count + mesh->triangle_count) - (long)(count + facts->rim_edges) / 2;
    free(sides);
}

static void measure_vertices(const fw_mesh *mesh, mesh_facts *facts) {
    float(*places)[3] = calloc(mesh->vertex_count + 1, sizeof *places);
    assert_that(places, "out of memory");
    for (int axis = 0; axis < 3; axis++) {
        facts->bounds.min[axis] = INFINITY;
        facts->bounds.max[axis] = -INFINITY;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            double place = mesh->positions[i][axis];
            assert_that(isfinite(place), "vertex %zu is at %g", i, place);
            places[i][axis] = (float)(place - mesh->positions[0][axis]);
            facts->bounds.min[axis] = fmin(facts->bounds.min[axis], place);
            facts->bounds.max[axis] = fmax(facts->bounds.max[axis], place);
        }
    }
    qsort(places, mesh->vertex_count, sizeof *places, by_bytes);
    for (size_t i = 1; i < mesh->vertex_count; i++) {
        facts->twins += by_bytes(places[i - 1], places[i]) == 0;
    }
    free(places);
}

mesh_facts mesh_facts_of(const fw_mesh *mesh) {
    mesh_facts facts = {0};
    count_topology(mesh, &facts);
    measure_vertices(mesh, &facts);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i];
        fw_vec area = fw_mesh_area(mesh, corners);
        fw_vec arm =
            fw_vec_sub(fw_vec_of(mesh->positions[corners[0]]), fw_vec_of(mesh->positions[0]));
        facts.area += fw_vec_length(area);
        facts.volume += fw_vec_dot(area, arm) / 3;
    }
    return facts;
}

mesh_facts assert_closed(const fw_mesh *mesh) {
    assert_that(mesh->triangle_count > 0, "the mesh is empty");
    mesh_facts facts = mesh_facts_of(mesh);
    assert_that(facts.rim_edges + facts.bad_edges + facts.bad_vertices + facts.twins == 0,
                "%zu open edges, %zu bad edges, %zu bad vertices and %zu twins, in %zu triangles",
                facts.rim_edges, facts.bad_edges, facts.bad_vertices, facts.twins,
                mesh->triangle_count);
    return facts;
}

double mesh_gap_to_vertex(const fw_mesh *mesh, const double point[3]) {
    double gap = INFINITY;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const double *p = mesh->positions[i];
        gap = fmin(gap, hypot(hypot(p[0] - point[0], p[1] - point[1]), p[2] - point[2]));
    }
    return gap;
}

fw_mesh *surface_of(fw_field *field, fw_extract_params params) {
    fw_error error;
    fw_mesh *mesh = fw_field_extract(test_gpu(), field, &params, &error);
    assert_ok(mesh, error);
    fw_field_destroy(field);
    return mesh;
}
