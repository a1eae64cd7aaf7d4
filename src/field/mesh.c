/** The `mesh` leaf. shaders/field/mesh/tree.glsl describes what it puts on the GPU. */
#include "field/mesh.h"

#include "base/colour.h"
#include "base/error.h"
#include "data/corner_normals.h"
#include "data/mesh_measure.h"
#include "field/node.h"
#include "fieldwork/io.h"

#include <stdlib.h>
#include <string.h>

enum {
    PARAM_FILE,
    PARAM_MESH,
    PARAM_COLOUR,
    PARAM_UP,
};

enum {
    TEXEL_BYTES = 16,
    STRIP_BYTES = 1 << 16,
    LEAF_COUNT_BITS = 3,
    /** However large the triangles, the detail is no more than this part of the whole. */
    LEAST_FEATURES = 64,
};

static const fw_param params[] = {
    [PARAM_FILE] = {"file", FW_TYPE_PATH, .help = "An OBJ, STL, PLY, glTF, GLB or FBX file."},
    [PARAM_MESH] = {"mesh", FW_TYPE_MESH, .help = "Triangles in memory, in place of a file."},
    [PARAM_COLOUR] = {"colour",
                      FW_TYPE_COLOUR,
                      {FW_TYPE_COLOUR, .vector = {0.7, 0.67, 0.62}},
                      .help = "The colour, where the vertices have none."},
    [PARAM_UP] = {"up",
                  FW_TYPE_CHOICE,
                  {FW_TYPE_CHOICE, .text = "y"},
                  .choices = (const char *const[]){"y", "z", NULL},
                  .help = "The axis that is up in the file."},
    {0},
};

static bool check_mesh(const fw_mesh *mesh, fw_error *error) {
    if (mesh->triangle_count == 0) {
        return fw_fail(error, FW_ERROR_INPUT, "it has no triangles; give it some");
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t vertex = mesh->triangles[i / 3][i % 3];
        if (vertex >= mesh->vertex_count) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "triangle %zu uses vertex %u, and there are %zu; number them from 0",
                           i / 3, vertex, mesh->vertex_count);
        }
        for (int axis = 0; axis < 3; axis++) {
            if (!(fabs(mesh->positions[vertex][axis]) <= FW_MAX_LENGTH)) {
                return fw_fail(error, FW_ERROR_INPUT,
                               "a vertex has %c = %g, past the limit of %g m; remove it, or scale "
                               "the mesh down",
                               'x' + axis, mesh->positions[vertex][axis], FW_MAX_LENGTH);
            }
        }
    }
    fw_box bounds = fw_mesh_bounds(mesh);
    return fw_box_longest_side(&bounds) >= FW_MIN_LENGTH ||
           fw_fail(error, FW_ERROR_INPUT, "it is %g m across, below the limit of %g; scale it up",
                   fw_box_longest_side(&bounds), FW_MIN_LENGTH);
}

/** Only the positions are turned, since a solid takes no normals from its mesh. */
static bool create_from_z_up(const fw_mesh *mesh, fw_field *field, fw_error *error) {
    fw_mesh turned = *mesh;
    turned.positions = fw_alloc(mesh->vertex_count, sizeof *turned.positions, error);
    for (size_t i = 0; turned.positions && i < mesh->vertex_count; i++) {
        const double *given = mesh->positions[i];
        memcpy(turned.positions[i], (double[]){given[0], given[2], 0 - given[1]},
               sizeof(double[3]));
    }
    bool made = turned.positions && fw_solid_create(&turned, &field->arena, field->data, error);
    free(turned.positions);
    return made;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    const fw_value *values = field->values;
    if (!values[PARAM_FILE].type == !values[PARAM_MESH].type) {
        return fw_fail(error, FW_ERROR_USAGE, "mesh: give either `file` or `mesh`");
    }
    const char *name = values[PARAM_FILE].type ? values[PARAM_FILE].text : "mesh";
    fw_solid *solid = field->data = fw_arena_alloc(&field->arena, 1, sizeof *solid, error);
    fw_mesh *read = solid && values[PARAM_FILE].type ? fw_mesh_read(name, notes, error) : NULL;
    const fw_mesh *mesh = values[PARAM_FILE].type ? read : values[PARAM_MESH].mesh;
    if (!solid || !mesh) {
        return false;
    }
    bool made =
        check_mesh(mesh, error) && (strcmp(values[PARAM_UP].text, "z") == 0
                                        ? create_from_z_up(mesh, field, error)
                                        : fw_solid_create(mesh, &field->arena, solid, error));
    field->painted = mesh->colours != NULL;
    for (int part = 0; part < 3; part++) {
        field->painted |=
            values[PARAM_COLOUR].vector[part] != params[PARAM_COLOUR].fallback.vector[part];
    }
    fw_mesh_destroy(read);
    if (!made) {
        fw_error_prefix(error, "%s: ", name);
        return false;
    }
    fw_solid_tell(solid, name, notes);
    const fw_triangle_tree *tree = solid->tree;
    double edge =
        tree->unit * sqrt(2.0 * tree->dipoles[1].total_area / (double)tree->triangle_count);
    field->bounds = tree->bounds;
    field->feature_size = fmin(edge, fw_box_longest_side(&tree->bounds) / LEAST_FEATURES);
    return true;
}

static double extent(const fw_field *field, const double direction[3]) {
    const fw_solid *solid = field->data;
    return fw_triangle_tree_extent(solid->tree, solid->patches.mesh, direction);
}

typedef struct gpu_node {
    float axis[3][4], half[3];
    uint32_t triangles;
    fw_tree_dipole dipole;
} gpu_node;

typedef struct gpu_triangle {
    struct {
        float position[3];
        uint32_t normal;
    } corners[3];
    uint32_t colours[3], coloured;
} gpu_triangle;

_Static_assert(sizeof(gpu_node) / TEXEL_BYTES == 6, "MESH_NODE_TEXELS");
_Static_assert(sizeof(gpu_triangle) / TEXEL_BYTES == 4, "MESH_TRIANGLE_TEXELS");

typedef struct packer {
    const fw_solid *solid;
    fw_fans fans;
} packer;

static void pack_node(const packer *from, size_t index, void *to) {
    const fw_triangle_tree *tree = from->solid->tree;
    gpu_node node = {.dipole = tree->dipoles[index]};
    memcpy(node.axis, tree->boxes[index].axis, sizeof node.axis);
    memcpy(node.half, tree->boxes[index].half, sizeof node.half);
    if (index >> tree->depth) {
        size_t leaf = index - ((size_t)1 << tree->depth);
        size_t first = fw_triangle_tree_leaf_start(tree, leaf);
        size_t count = fw_triangle_tree_leaf_start(tree, leaf + 1) - first;
        node.triangles = (uint32_t)(first << LEAF_COUNT_BITS | count);
    }
    memcpy(to, &node, sizeof node);
}

static uint32_t ten_bits(double fraction) {
    return (uint32_t)(1022 * fmin(fmax(fraction, 0), 1) + 0.5);
}

static void pack_triangle(const packer *from, size_t index, void *to) {
    const fw_mesh *mesh = from->solid->patches.mesh;
    const fw_tree_triangle *placed = &from->solid->tree->triangles[index];
    uint32_t first = fw_triangle_tree_first_corner(mesh, placed->source);
    gpu_triangle triangle = {.coloured = mesh->colours != NULL};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t vertex = mesh->triangles[placed->source][(first + i) % 3];
        double normal[3];
        fw_corner_normal(&from->fans, placed->source, vertex, normal);
        for (int axis = 0; axis < 3; axis++) {
            triangle.corners[i].position[axis] = placed->corners[i][axis];
            triangle.corners[i].normal |= ten_bits((normal[axis] + 1) / 2) << 10 * axis;
            if (mesh->colours) {
                triangle.colours[i] |= ten_bits(sqrtf(mesh->colours[vertex][axis])) << 10 * axis;
            }
        }
    }
    memcpy(to, &triangle, sizeof triangle);
}

typedef struct section {
    size_t offset, count, item_bytes;
    void (*pack)(const packer *from, size_t index, void *to);
} section;

/** Packs a strip at a time, so that the host never holds a second copy. */
static bool write_section(const packer *from, section part, fw_buffer *buffer, fw_error *error) {
    char strip[STRIP_BYTES];
    size_t most = sizeof strip / part.item_bytes;
    for (size_t first = 0; first < part.count; first += most) {
        size_t count = FW_MIN(most, part.count - first);
        for (size_t i = 0; i < count; i++) {
            part.pack(from, first + i, strip + i * part.item_bytes);
        }
        if (!fw_buffer_write(buffer, part.offset + first * part.item_bytes, count * part.item_bytes,
                             strip, error)) {
            return false;
        }
    }
    return true;
}

static fw_buffer *upload_tree(const fw_solid *solid, fw_gpu_field *target, fw_error *error) {
    const fw_triangle_tree *tree = solid->tree;
    const fw_gpu_info *driver = fw_gpu_describe(target->gpu);
    section nodes = {0, (size_t)2 << tree->depth, sizeof(gpu_node), pack_node};
    section triangles = {nodes.count * nodes.item_bytes, tree->triangle_count, sizeof(gpu_triangle),
                         pack_triangle};
    size_t bytes = triangles.offset + triangles.count * triangles.item_bytes;
    if (bytes / TEXEL_BYTES > driver->max_buffer_texels) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "the mesh has %zu triangles, and %s is sure to hold only %zu; simplify it, or "
                     "bake it to a volume",
                     tree->triangle_count, driver->renderer, driver->max_buffer_texels / 8);
        return NULL;
    }
    fw_arena scratch = {0};
    packer from = {.solid = solid};
    fw_buffer *buffer = fw_buffer_create(target->gpu, &target->arena, bytes, NULL, error);
    bool written = buffer && fw_fans_find(&solid->patches, &scratch, &from.fans, error) &&
                   write_section(&from, nodes, buffer, error) &&
                   write_section(&from, triangles, buffer, error);
    fw_arena_clear(&scratch);
    return written ? buffer : NULL;
}

static bool upload(const fw_field *field, fw_gpu_field *target, fw_error *error) {
    const fw_solid *solid = field->data;
    const fw_triangle_tree *tree = solid->tree;
    fw_buffer *texels = upload_tree(solid, target, error);
    if (solid->patches.mesh->colours) {
        fw_text_printf(&target->glsl, "#define MESH_COLOURS\n");
    }
    double origin[3];
    double half[3];
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = fw_gpu_field_coordinate(target, axis, tree->origin[axis]);
        half[axis] = (tree->bounds.max[axis] - tree->origin[axis]) / tree->unit;
    }
    // Never zero, or every value beyond the band would be too.
    double band = fmin(fmax(target->band, field->feature_size) / tree->unit, 1e18);
    const double *srgb = field->values[PARAM_COLOUR].vector;
    const fw_binding members[] = {
        {"texels", .buffer = texels, .texel = FW_TEXEL_RGBA32UI},
        {"place", .value = {origin[0], origin[1], origin[2], tree->unit / target->unit}},
        {"reach", .value = {half[0], half[1], half[2], band}},
        {"colour", .value = {fw_linear_from_srgb(srgb[0]), fw_linear_from_srgb(srgb[1]),
                             fw_linear_from_srgb(srgb[2])}},
        {"first_leaf", .value = {ldexp(1, tree->depth)}},
        {0},
    };
    return texels && fw_gpu_field_bind(target, members, error);
}

const fw_node fw_mesh_node = {
    .info = {"mesh", "The solid that a mesh's triangles surround, holes and all.", params, "data"},
    .shader = "field/mesh.glsl",
    .glsl_struct = "Mesh",
    .prepare = prepare,
    .upload = upload,
    .extent = extent,
};

const fw_solid *fw_field_solid(const fw_field *field) {
    return field->node == &fw_mesh_node ? field->data : NULL;
}
