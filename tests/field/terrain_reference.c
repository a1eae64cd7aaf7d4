#include "field/terrain_reference.h"

#include "base/memory.h"
#include "base/random.h"
#include "support/testing.h"

/** Barycentric slack, so that no ray slips between two triangles. */
#define SEAM 1e-10

typedef struct vector {
    double x, y, z;
} vector;

/** The corners run anticlockwise, seen from outside. */
typedef struct triangle {
    vector a, b, c;
    bool top;
} triangle;

struct terrain_reference {
    double base;
    size_t count;
    triangle triangles[];
};

static vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static vector along(vector from, vector direction, double t) {
    return (vector){from.x + t * direction.x, from.y + t * direction.y, from.z + t * direction.z};
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vector normal_of(const triangle *t) {
    return cross(minus(t->b, t->a), minus(t->c, t->a));
}

static void store(vector v, double parts[3]) {
    if (parts) {
        parts[0] = v.x;
        parts[1] = v.y;
        parts[2] = v.z;
    }
}

static vector sample(const fw_heightmap *map, int column, int row) {
    bool on_map = column >= 0 && row >= 0 && column < map->columns && row < map->rows;
    double height =
        on_map ? map->heights[(size_t)row * (size_t)map->columns + (size_t)column] : NAN;
    return (vector){column * map->cell_x, height, row * map->cell_z};
}

static vector on_base(const terrain_reference *terrain, vector v) {
    return (vector){v.x, terrain->base, v.z};
}

/** `beyond[i]` is the far corner of the neighbour across the edge from corner i to the next. */
static void add_prism(terrain_reference *terrain, const vector corners[3], const vector beyond[3]) {
    if (isnan(corners[0].y + corners[1].y + corners[2].y)) {
        return;
    }
    triangle *list = terrain->triangles;
    list[terrain->count++] = (triangle){corners[0], corners[1], corners[2], true};
    if (isnan(terrain->base)) {
        return;
    }
    list[terrain->count++] = (triangle){on_base(terrain, corners[0]), on_base(terrain, corners[2]),
                                        on_base(terrain, corners[1]), false};
    for (int i = 0; i < 3; i++) {
        vector from = corners[i];
        vector to = corners[(i + 1) % 3];
        if (isnan(beyond[i].y)) {
            list[terrain->count++] = (triangle){to, from, on_base(terrain, from), false};
            list[terrain->count++] =
                (triangle){to, on_base(terrain, from), on_base(terrain, to), false};
        }
    }
}

terrain_reference *terrain_reference_create(const fw_heightmap *map, double base) {
    size_t most = (size_t)map->columns * (size_t)map->rows * (isnan(base) ? 2 : 16);
    terrain_reference *terrain = malloc(sizeof *terrain + most * sizeof(triangle));
    assert_that(terrain, "out of memory");
    *terrain = (terrain_reference){.base = base};
    for (int row = 0; row + 1 < map->rows; row++) {
        for (int column = 0; column + 1 < map->columns; column++) {
            vector nw = sample(map, column, row);
            vector ne = sample(map, column + 1, row);
            vector sw = sample(map, column, row + 1);
            vector se = sample(map, column + 1, row + 1);
            add_prism(
                terrain, (vector[]){nw, se, ne},
                (vector[]){sw, sample(map, column + 2, row + 1), sample(map, column, row - 1)});
            add_prism(
                terrain, (vector[]){nw, sw, se},
                (vector[]){sample(map, column - 1, row), sample(map, column + 1, row + 2), ne});
        }
    }
    return terrain;
}

void terrain_reference_destroy(terrain_reference *terrain) {
    free(terrain);
}

static vector nearest_on_triangle(const triangle *t, vector p) {
    const vector corners[] = {t->a, t->b, t->c, t->a};
    vector n = normal_of(t);
    vector best = along(p, n, dot(minus(t->a, p), n) / dot(n, n));
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        vector edge = minus(corners[i + 1], corners[i]);
        vector offset = minus(p, corners[i]);
        if (dot(cross(edge, offset), n) < 0) {
            vector q =
                along(corners[i], edge, fmin(fmax(dot(offset, edge) / dot(edge, edge), 0), 1));
            double squared = dot(minus(q, p), minus(q, p));
            best = squared < least ? q : best;
            least = fmin(least, squared);
        }
    }
    return best;
}

/** Möller and Trumbore's test. */
static double ray_to_triangle(const triangle *t, vector origin, vector direction) {
    vector ab = minus(t->b, t->a);
    vector ac = minus(t->c, t->a);
    vector offset = minus(origin, t->a);
    vector p = cross(direction, ac);
    double determinant = dot(ab, p);
    if (determinant == 0) {
        return INFINITY;
    }
    double u = dot(offset, p) / determinant;
    if (u < -SEAM || u > 1 + SEAM) {
        return INFINITY;
    }
    vector q = cross(offset, ab);
    double v = dot(direction, q) / determinant;
    double length = dot(ac, q) / determinant;
    return v >= -SEAM && u + v <= 1 + SEAM && length >= 0 ? length : INFINITY;
}

/** How far `at` is outside the range of three numbers. */
static double outside(double at, double a, double b, double c) {
    return FW_MAX(FW_MAX(FW_MIN(FW_MIN(a, b), c) - at, at - FW_MAX(FW_MAX(a, b), c)), 0);
}

static double square_to_box(const triangle *t, vector p) {
    vector gap = {outside(p.x, t->a.x, t->b.x, t->c.x), outside(p.y, t->a.y, t->b.y, t->c.y),
                  outside(p.z, t->a.z, t->b.z, t->c.z)};
    return dot(gap, gap);
}

double terrain_reference_distance(const terrain_reference *terrain, const double point[3],
                                  double nearest[3]) {
    vector p = {point[0], point[1], point[2]};
    double least = INFINITY;
    bool under_top = false;
    for (size_t i = 0; i < terrain->count; i++) {
        const triangle *t = &terrain->triangles[i];
        if (square_to_box(t, p) < least) {
            vector q = nearest_on_triangle(t, p);
            double squared = dot(minus(q, p), minus(q, p));
            if (squared < least) {
                least = squared;
                store(q, nearest);
            }
        }
        bool may_cover = t->top && outside(p.z, t->a.z, t->b.z, t->c.z) <= fabs(t->a.z - t->b.z);
        under_top = under_top || (may_cover && isfinite(ray_to_triangle(t, p, (vector){0, 1, 0})));
    }
    return under_top && !(p.y < terrain->base) ? -sqrt(least) : sqrt(least);
}

double terrain_reference_ray(const terrain_reference *terrain, const double origin[3],
                             const double direction[3], double normal[3]) {
    double first = INFINITY;
    for (size_t i = 0; i < terrain->count; i++) {
        double length =
            ray_to_triangle(&terrain->triangles[i], (vector){origin[0], origin[1], origin[2]},
                            (vector){direction[0], direction[1], direction[2]});
        if (length < first) {
            first = length;
            vector n = normal_of(&terrain->triangles[i]);
            store(along((vector){0}, n, 1 / sqrt(dot(n, n))), normal);
        }
    }
    return first;
}

static double smooth_noise(double x, double z, uint64_t seed) {
    double sum = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        double cx = floor(x) + (corner & 1);
        double cz = floor(z) + (corner >> 1);
        double u = 1 - fabs(x - cx);
        double v = 1 - fabs(z - cz);
        sum += u * u * (3 - 2 * u) * v * v * (3 - 2 * v) *
               fw_random_unit(seed, (uint64_t)cx << 32 | (uint64_t)cz);
    }
    return sum;
}

fw_heightmap *terrain_hills(int columns, int rows, double relief, uint64_t seed) {
    fw_error error;
    fw_heightmap *map = fw_heightmap_create(columns, rows, &error);
    assert_ok(map, error);
    int side = columns > rows ? columns : rows;
    float *height = map->heights;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++, height++) {
            for (int waves = 2; waves <= side; waves *= 2) {
                double scale = (double)waves / side;
                *height +=
                    (float)(relief / waves *
                            smooth_noise(column * scale, row * scale, seed + (uint64_t)waves));
            }
        }
    }
    return map;
}
