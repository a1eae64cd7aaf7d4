/** Reads glTF, GLB and FBX through assimp. It is opened when first needed, since loading it takes
 *  longer than many a whole command. */
#include "base/error.h"
#include "base/vector.h"
#include "io/assimp_files.h"
#include "io/format.h"
#include "io/library.h"
#include "io/scalar.h"
#include "io/scene_limits.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LIBRARY "libassimp.so.5"
#define METRES_PER_FBX_UNIT 0.01

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
};

/** Rows of three factors and an offset. */
typedef struct placement {
    double rows[3][4];
} placement;

static const placement identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

/** The map that applies `inner`, then `outer`. */
static placement compose(const placement *outer, const struct aiMatrix4x4 *inner) {
    ai_real rows[4][4];
    _Static_assert(sizeof rows == sizeof *inner, "a matrix is its sixteen numbers, row by row");
    memcpy(rows, inner, sizeof rows);
    placement both;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 4; j++) {
            both.rows[i][j] = outer->rows[i][0] * rows[0][j] + outer->rows[i][1] * rows[1][j] +
                              outer->rows[i][2] * rows[2][j] + (j == 3 ? outer->rows[i][3] : 0);
        }
    }
    return both;
}

static fw_vec place(const placement *map, const struct aiVector3D *p) {
    fw_vec moved;
    for (int i = 0; i < 3; i++) {
        const double *row = map->rows[i];
        moved.at[i] = row[0] * p->x + row[1] * p->y + row[2] * p->z + row[3];
    }
    return moved;
}

static bool mirrors(const placement *map) {
    return fw_vec_dot(fw_vec_cross(fw_vec_of(map->rows[0]), fw_vec_of(map->rows[1])),
                      fw_vec_of(map->rows[2])) < 0;
}

typedef struct placed_node {
    const struct aiNode *node;
    placement to_world;
} placed_node;

/** Every node of a scene, parents first. */
typedef struct node_list {
    placed_node *items;
    size_t count, capacity;
} node_list;

static bool list_node(node_list *nodes, const struct aiNode *node, placement parent,
                      fw_error *error) {
    placed_node *items =
        fw_grow(nodes->items, &nodes->capacity, nodes->count + 1, sizeof *items, error);
    if (items) {
        nodes->items = items;
        items[nodes->count++] = (placed_node){node, compose(&parent, &node->mTransformation)};
    }
    return items != NULL;
}

static bool list_nodes(const struct aiScene *scene, placement space, node_list *nodes,
                       fw_error *error) {
    bool listed = !scene->mRootNode || list_node(nodes, scene->mRootNode, space, error);
    for (size_t i = 0; listed && i < nodes->count; i++) {
        const struct aiNode *node = nodes->items[i].node;
        for (unsigned child = 0; listed && child < node->mNumChildren; child++) {
            listed = list_node(nodes, node->mChildren[child], nodes->items[i].to_world, error);
        }
    }
    return listed;
}

typedef struct skinned_vertex {
    fw_vec sum;
    double weight;
} skinned_vertex;

/** A skinned vertex follows its bones as the file poses them, and not its own node. Returns whether
 *  most of their weight mirrors the mesh or, with no bones, `mirrored`. */
static bool apply_bones(const struct aiMesh *mesh, const node_list *nodes, bool mirrored,
                        skinned_vertex *skin) {
    double mirrored_weight = 0;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const placed_node *joint = nodes->items;
        const placed_node *end = joint + nodes->count;
        while (joint < end && strcmp(joint->node->mName.data, bone->mName.data) != 0) {
            joint++;
        }
        if (joint == end) {
            continue;
        }
        placement map = compose(&joint->to_world, &bone->mOffsetMatrix);
        double vote = mirrors(&map) ? 1 : -1;
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight pull = bone->mWeights[j];
            fw_vec moved = place(&map, &mesh->mVertices[pull.mVertexId]);
            skinned_vertex *vertex = &skin[pull.mVertexId];
            vertex->sum = fw_vec_add(vertex->sum, fw_vec_scale(moved, pull.mWeight));
            vertex->weight += pull.mWeight;
            mirrored_weight += vote * pull.mWeight;
        }
    }
    return mirrored_weight != 0 ? mirrored_weight > 0 : mirrored;
}

static bool add_mesh(const struct aiMesh *mesh, const placement *to_world, const node_list *nodes,
                     fw_polygons *polygons, fw_error *error) {
    skinned_vertex *skin = fw_alloc(mesh->mNumVertices, sizeof *skin, error);
    if (!skin) {
        return false;
    }
    bool mirrored = apply_bones(mesh, nodes, mirrors(to_world), skin);
    uint32_t first_vertex = (uint32_t)polygons->vertex_count;
    uint32_t first_uv = (uint32_t)polygons->uv_count;
    const struct aiVector3D *uvs = mesh->mTextureCoords[0];
    const struct aiColor4D *colours = mesh->mColors[0];
    bool added = true;
    for (unsigned i = 0; added && i < mesh->mNumVertices; i++) {
        fw_vec position = skin[i].weight > 0 ? fw_vec_scale(skin[i].sum, 1 / skin[i].weight)
                                             : place(to_world, &mesh->mVertices[i]);
        struct aiColor4D own = colours ? colours[i] : (struct aiColor4D){0};
        const double colour[3] = {own.r, own.g, own.b};
        added = fw_polygons_add_vertex(polygons, position.at, colours ? colour : NULL, error) &&
                (!uvs || fw_polygons_add_uv(polygons, uvs[i].x, uvs[i].y, error));
    }
    free(skin);
    for (unsigned i = 0; added && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned j = 0; added && j < face->mNumIndices; j++) {
            unsigned index = face->mIndices[mirrored ? face->mNumIndices - 1 - j : j];
            added = fw_polygons_add_corner(polygons, first_vertex + index,
                                           uvs ? first_uv + index : FW_NO_UV, error);
        }
        added = added && fw_polygons_close(polygons, error);
    }
    return added;
}

/** A small file can place one mesh many times. */
static bool check_faces(const struct aiScene *scene, const node_list *nodes, fw_error *error) {
    size_t faces = 0;
    size_t vertices = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        const struct aiNode *node = nodes->items[i].node;
        for (unsigned j = 0; j < node->mNumMeshes; j++) {
            faces += scene->mMeshes[node->mMeshes[j]]->mNumFaces;
            vertices += scene->mMeshes[node->mMeshes[j]]->mNumVertices;
        }
    }
    return (faces <= FW_MAX_MESH_TRIANGLES && vertices <= 3 * FW_MAX_MESH_TRIANGLES) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "its nodes place %zu faces on %zu vertices, past the limit of %zu triangles; "
                   "export fewer",
                   faces, vertices, FW_MAX_MESH_TRIANGLES);
}

static bool add_scene(const struct aiScene *scene, placement space, fw_polygons *polygons,
                      fw_error *error) {
    node_list nodes = {0};
    bool added = list_nodes(scene, space, &nodes, error) && check_faces(scene, &nodes, error);
    for (size_t i = 0; added && i < nodes.count; i++) {
        const placed_node *placed = &nodes.items[i];
        for (unsigned j = 0; added && j < placed->node->mNumMeshes; j++) {
            added = add_mesh(scene->mMeshes[placed->node->mMeshes[j]], &placed->to_world, &nodes,
                             polygons, error);
        }
    }
    free(nodes.items);
    return added;
}

static double setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : fallback;
        }
    }
    return fallback;
}

/** An FBX states its unit, in centimetres, and which of its axes point right, up and forwards. */
static placement fbx_space(const struct aiScene *scene, const char *path, const fw_notes *notes) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double metres = METRES_PER_FBX_UNIT * setting(scene, "UnitScaleFactor", 1);
    metres = metres > 0 ? metres : METRES_PER_FBX_UNIT;
    double axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = setting(scene, keys[i][0], i);
    }
    bool permutes = exp2(axes[0]) + exp2(axes[1]) + exp2(axes[2]) == 7;
    placement space = {0};
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 3; axis++) {
            bool chosen = axis == (permutes ? axes[i] : i);
            space.rows[i][axis] = chosen ? copysign(metres, setting(scene, keys[i][1], 1)) : 0;
        }
    }
    if (metres != 1 || space.rows[1][1] <= 0) {
        fw_note(notes, "%s: its unit is %g m and its %c is up; it is read as metres with Y up",
                path, metres,
                space.rows[1][0] != 0   ? 'X'
                : space.rows[1][1] != 0 ? 'Y'
                                        : 'Z');
    }
    return space;
}

static bool import(const char *path, bool fbx, fw_polygons *polygons, const fw_notes *notes,
                   fw_error *error) {
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: this format cannot be read from a pipe; save it as a file", path);
    }
    fw_assimp_files files = fw_assimp_files_for(path);
    const struct aiScene *(*import_file)(const char *, unsigned, struct aiFileIO *);
    void (*release)(const struct aiScene *);
    const char *(*last_error)(void);
    const fw_library_function functions[] = {{"aiImportFileEx", (void *)&import_file},
                                             {"aiReleaseImport", (void *)&release},
                                             {"aiGetErrorString", (void *)&last_error},
                                             {0}};
    const char *failure = fw_library_open(LIBRARY, functions);
    if (failure) {
        return fw_fail(error, FW_ERROR_SYSTEM,
                       "%s: reading it needs assimp (%s); install libassimp5, or export it as OBJ",
                       path, failure);
    }
    // An FBX's importer gives every corner a vertex of its own.
    const struct aiScene *scene = import_file(
        path, aiProcess_ValidateDataStructure | (fbx ? aiProcess_JoinIdenticalVertices : 0U),
        &files.calls);
    if (!scene) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: it cannot be read (%.300s); export it again",
                       path, last_error());
    }
    bool added = add_scene(scene, fbx ? fbx_space(scene, path, notes) : identity, polygons, error);
    release(scene);
    if (!added) {
        fw_error_prefix(error, "%s: ", path);
    }
    return added;
}

/** assimp would fill as much memory as a chunk states, before it found the file too short. */
static bool check_chunks(const fw_source *source, fw_error *error) {
    size_t at = GLB_HEADER_BYTES;
    for (int chunk = 0; chunk < 2 && at + CHUNK_HEADER_BYTES <= source->size; chunk++) {
        at += CHUNK_HEADER_BYTES +
              (size_t)fw_scalar_load(fw_scalar_named("uint"), source->bytes + at, false);
    }
    return at <= source->size ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it is cut off, at %zu of its %zu bytes; export it again", source->path,
                   source->size, at);
}

static bool check_glb(fw_source *source, fw_error *error) {
    size_t start = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
    if (!check_chunks(source, error)) {
        return false;
    }
    if (source->size < start) {
        return true;
    }
    size_t size =
        (size_t)fw_scalar_load(fw_scalar_named("uint"), source->bytes + GLB_HEADER_BYTES, false);
    source->bytes[start + size] = '\0';
    return fw_gltf_check_limits(
        &(fw_source){.path = source->path, .bytes = source->bytes + start, .size = size}, error);
}

/** Of text that is not JSON, assimp says only that it has no reader for it. */
static void explain_json(const fw_source *source, const char *start, fw_error *error) {
    json_error_t fault;
    json_t *json = json_loads(start, 0, &fault);
    if (!json && json_error_code(&fault) != json_error_stack_overflow) {
        fw_error_set(error, FW_ERROR_INPUT, "%s:%d: it is not JSON (%s); export it again",
                     source->path, fault.line, fault.text);
    }
    json_decref(json);
}

static bool read_gltf(fw_source *source, fw_polygons *polygons, const fw_notes *notes,
                      fw_error *error) {
    if (source->whole_size) {
        return false;
    }
    if (strncmp(source->bytes, "glTF", 4) == 0) {
        return check_glb(source, error) && import(source->path, false, polygons, notes, error);
    }
    char *start = source->bytes + strspn(source->bytes, "\xef\xbb\xbf");
    if (start[strspn(start, " \t\r\n")] != '{') {
        return fw_fail(error, FW_ERROR_INPUT, "%s: it is no glTF or GLB; check its extension",
                       source->path);
    }
    fw_source json = {.path = source->path,
                      .bytes = start,
                      .size = source->size - (size_t)(start - source->bytes)};
    bool read =
        fw_gltf_check_limits(&json, error) && import(source->path, false, polygons, notes, error);
    if (!read) {
        explain_json(source, start, error);
    }
    return read;
}

static bool read_fbx(fw_source *source, fw_polygons *polygons, const fw_notes *notes,
                     fw_error *error) {
    if (!strstr(source->bytes, "FBX")) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: it is no FBX; check its extension",
                       source->path);
    }
    return !source->whole_size && fw_fbx_check_limits(source, error) &&
           import(source->path, true, polygons, notes, error);
}

const fw_format fw_gltf_read_format = {.extensions = ".gltf .glb", .read_polygons = read_gltf};

const fw_format fw_fbx_read_format = {.extensions = ".fbx", .read_polygons = read_fbx};
