#include "field/lone_leaf.h"

#include "field/material_store.h"

#define ROOT_UNIFORM "root"

/** What lies between a field and its leaf. */
typedef struct descent {
    const fw_field *leaf;
    fw_finish finish;
    fw_affine to_leaf, to_material; /**< From metres about the origin. */
    double least, most;             /**< That lengths are stretched by, from the leaf up. */
    bool moved;
} descent;

const fw_field *fw_field_core(const fw_field *field, bool moves) {
    while (field->node->role == FW_NODE_PAINT || (moves && field->node->role == FW_NODE_AFFINE)) {
        field = field->children[0];
    }
    return field;
}

const fw_field *fw_field_placed_core(const fw_field *field, fw_affine *to_world) {
    *to_world = fw_affine_translation(0, 0, 0);
    while (field->node->role == FW_NODE_AFFINE || field->node->role == FW_NODE_PAINT) {
        if (field->node->role == FW_NODE_AFFINE) {
            *to_world = fw_affine_then(&field->affine.to_parent, to_world);
        }
        field = field->children[0];
    }
    return field;
}

bool fw_lone_leaf_suits(const fw_field *field, const fw_gpu_field_params *params) {
    bool pictured = (params->rendered || params->whole) && !params->placed && !params->searched;
    bool unwrapped = params->evaluator == FW_EVALUATOR_AUTO &&
                     (pictured || params->whole || (field->material_uses & FW_USES_MATERIAL));
    return (unwrapped ? fw_field_core(field, pictured) : field)->node->role == FW_NODE_LEAF;
}

static descent descend(const fw_field *field, const double origin[3]) {
    descent way = {
        .to_leaf = fw_affine_translation(origin[0], origin[1], origin[2]), .least = 1, .most = 1};
    for (; !way.leaf; field = way.leaf ? field : field->children[0]) {
        if (field->node->role == FW_NODE_AFFINE) {
            fw_affine to_child = fw_affine_inverse(&field->affine.to_parent);
            way.to_leaf = fw_affine_then(&way.to_leaf, &to_child);
            way.least *= field->affine.least_stretch;
            way.most *= field->affine.most_stretch;
            way.moved = true;
            continue;
        }
        const fw_material_layer *around = way.finish.material;
        way.finish = fw_finish_within(way.finish, field);
        way.to_material = way.finish.material == around ? way.to_material : way.to_leaf;
        way.leaf = field->node->role == FW_NODE_LEAF ? field : NULL;
    }
    return way;
}

/** Defines the functions of a field, with `prefix` for "field". It comes after the upload, which
 *  may add defines for the leaf's shader. */
static void write_glue(const descent *way, const char *prefix, fw_text *glsl) {
    const fw_node *node = way->leaf->node;
    const char *name = node->info.name;
    fw_text_printf(glsl,
                   "#include \"%s\"\nuniform %s " ROOT_UNIFORM ";\nuniform vec3 root_paint;\n",
                   node->shader, node->glsl_struct);
    fw_text_printf(glsl, "float %s_value(vec3 p) { return %s_value(" ROOT_UNIFORM ", p); }\n",
                   prefix, name);
    fw_text_printf(glsl,
                   "FieldSample %s_sample(vec3 p) {\n"
                   "    FieldSample result = %s_sample(" ROOT_UNIFORM ", p);\n%s"
                   "    return result;\n"
                   "}\n",
                   prefix, name,
                   way->finish.colour ? "    result.colour = field_resolve_paint(root_paint);\n"
                                      : "");
    fw_text_printf(glsl,
                   "bool %s_search(vec3 p, inout FieldSearch search, out FieldSample result) {\n"
                   "    return %s_search(" ROOT_UNIFORM ", p, search, result);\n"
                   "}\n"
                   "void %s_march(inout Ray ray) { %s_march(" ROOT_UNIFORM ", ray); }\n",
                   prefix, name, prefix, name);
}

static void write_coat(const descent *way, fw_text *glsl) {
    fw_text_printf(glsl, "Coat field_coat(vec3 p, bool coloured) {\n"
                         "    Coat coat = coat_of_call(0);\n");
    if (way->leaf->material && way->leaf->material->has_rows) {
        fw_text_printf(glsl, "    coat = %s_coat(" ROOT_UNIFORM ", %s, coat);\n",
                       way->leaf->node->info.name, way->moved ? "moved_turn * p" : "p");
    }
    fw_text_printf(glsl, "    return coat_sift(coat, coat_surface_colour);\n}\n");
}

/** The leaf gets a field space of its own, about the same origin. */
static bool upload_moved(fw_gpu_field *target, const descent *way,
                         const fw_gpu_field_params *params, fw_error *error) {
    const double(*rows)[4] = way->to_leaf.rows;
    fw_gpu_field_params own = *params;
    own.band /= way->least;
    own.span /= way->least;
    for (int axis = 0; axis < 3; axis++) {
        own.origin[axis] = rows[axis][3];
    }
    fw_gpu_field *leaf = fw_gpu_field_own(&target->arena, fw_alloc(1, sizeof *leaf, error), error);
    if (!leaf ||
        !fw_gpu_field_upload_leaf(leaf, target->gpu, way->leaf, &own, ROOT_UNIFORM, error)) {
        return false;
    }
    fw_text_printf(&target->glsl, "%s", fw_text_string(&leaf->glsl));
    write_glue(way, "unmoved", &target->glsl);
    fw_text_printf(&target->glsl, "#include \"field/moved_leaf.glsl\"\n");
    double units = target->unit / leaf->unit;
    fw_binding move[5] = {{.name = "moved_x"},
                          {.name = "moved_y"},
                          {.name = "moved_z"},
                          {"moved_stretch", .value = {way->least / units, way->most / units}}};
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            move[column].value[row] = rows[row][column] * units;
        }
    }
    return fw_gpu_field_add(target, leaf->bindings, error) && fw_gpu_field_add(target, move, error);
}

bool fw_lone_leaf_upload(fw_gpu_field *target, const fw_field *field,
                         const fw_gpu_field_params *params, fw_error *error) {
    const descent way = descend(field, params->origin);
    const fw_material_layer *material = way.finish.material;
    bool coated = params->store->layers != NULL;
    if (coated) {
        fw_store_add_call(
            params->store, material,
            material && material->uses & FW_USES_TEXTURE
                ? fw_store_add_placement(params->store, material, &way.to_material, -1)
                : 0);
    }
    if (way.moved ? !upload_moved(target, &way, params, error)
                  : !fw_gpu_field_upload_leaf(target, target->gpu, way.leaf, params, ROOT_UNIFORM,
                                              error)) {
        return false;
    }
    if (!way.moved) {
        write_glue(&way, "field", &target->glsl);
    }
    if (coated) {
        write_coat(&way, &target->glsl);
    }
    const double *paint = way.finish.colour;
    return !paint ||
           fw_gpu_field_add(
               target, (fw_binding[]){{"root_paint", .value = {paint[0], paint[1], paint[2]}}, {0}},
               error);
}
