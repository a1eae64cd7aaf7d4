#include "io/assimp_scene.h"

#include "base/error.h"
#include "base/vector.h"

#include <stdlib.h>
#include <string.h>

#define METRES_PER_FBX_UNIT 0.01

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

bool fw_assimp_add_scene(const struct aiScene *scene, const char *fbx_path, fw_polygons *polygons,
                         const fw_notes *notes, fw_error *error) {
    return add_scene(scene, fbx_path ? fbx_space(scene, fbx_path, notes) : identity, polygons,
                     error);
}
