// The value and the surface of one `instances` leaf. The host defines EACH_SHAPE, which gives each
// shape's number, whether it has textures, and its functions.

#include "field/instances/march.glsl"
#include "field/instances/tree.glsl"

// An instance's value is its shape's, or the distance to its box if that is more. Neither overstates,
// and so a box that is further than the best value hides nothing.
void placed_find_nearest(Instances set, vec3 p, int turns, inout Walk walk) {
    bool was_marching = field_marching;
    field_marching = false;
    int count = set.count;
    bool going = loop_starts() && walk.node != 0;
    do if (going) {
        bool descending = walk_is_at_branch(walk, count);
        do if (descending) {
            mat4x3 boxes = instances_boxes(set, walk.node);
            walk_choose_child(vec2(instances_box_distance(boxes[0], boxes[1], p),
                                   instances_box_distance(boxes[2], boxes[3], p)),
                              walk);
            turns--;
            descending = walk_is_at_branch(walk, count);
        } while (descending);

        mat2x3 box = instances_box(set, walk.node);
        float to_box = instances_box_distance(box[0], box[1], p);
        Instance one = instance_at(set, walk.node);
        int shape = walk.node != 0 && to_box < walk.best ? one.shape : -1;
        vec3 local = instance_enter(one, p - one.position);
        float value = INSTANCES_FAR;
        field_floor = -1e38;
#define VALUE_OF(k, textured, value_of, sample_of, search_of, march_of, material_of)               \
    if (shape == k) {                                                                              \
        value = max(value_of(local) / instance_stretch(one), to_box);                              \
    }
        EACH_SHAPE(VALUE_OF)
        walk.found = value < walk.best ? walk.node : walk.found;
        walk.best = min(walk.best, value);
        walk_back_up(walk);
        turns -= SHAPE_COUNT + 1;
        going = walk.node != 0 && turns > 0;
    } while (going);
    field_marching = was_marching;
}

Walk placed_nearest(Instances set, vec3 p) {
    Walk walk = instances_start(set, set.band);
    placed_find_nearest(set, p, 0x7fffffff, walk);
    return walk;
}

float placed_value(Instances set, vec3 p) {
    return placed_nearest(set, p).best;
}

// The compiler drops whichever of the results is not read.
FieldSample placed_describe(Instances set, vec3 p, bool coated, out FieldMaterial material) {
    Walk walk = placed_nearest(set, p);
    Instance one = instance_at(set, walk.found);
    int shape = walk.found != 0 ? one.shape : -1;
    vec3 local = instance_enter(one, p - one.position);
    float footprint = field_footprint;
    vec3 view = field_view;
    field_footprint *= instance_stretch(one);
    field_view = normalize(instance_enter(one, view));
#ifdef ROWS_HAVE_COLOURS
    field_paint = one.colour;
#endif
    FieldSample result = FieldSample(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    material = field_no_material(vec3(0.0));
#ifdef SHAPES_HAVE_MATERIALS
#define SAMPLE_OF(k, textured, value_of, sample_of, search_of, march_of, material_of)              \
    if (shape == k) {                                                                              \
        result = sample_of(local);                                                                 \
        if (coated || textured) {                                                                  \
            material = material_of(local, result);                                                 \
            result.colour = material.colour;                                                       \
        }                                                                                          \
    }
#else
#define SAMPLE_OF(k, textured, value_of, sample_of, search_of, march_of, material_of)              \
    if (shape == k) {                                                                              \
        result = sample_of(local);                                                                 \
    }
#endif
    EACH_SHAPE(SAMPLE_OF)
    field_footprint = footprint;
    field_view = view;
    return FieldSample(walk.best, shape < 0 ? vec3(0.0) : instance_gradient(one, result.gradient),
                       shape < 0 ? vec3(0.0) : instance_gradient(one, result.shading_normal),
                       result.colour);
}

FieldSample placed_sample(Instances set, vec3 p) {
    FieldMaterial unused;
    return placed_describe(set, p, false, unused);
}

#ifdef SHAPES_HAVE_MATERIALS
// `coat` is what was put on the whole leaf, and shows where the shape has no material.
Coat placed_coat(Instances set, vec3 p, Coat coat) {
    FieldMaterial own;
    placed_describe(set, p, true, own);
    mat4 parts = mat4(own.colour, own.roughness, own.emission, own.metallic, own.absorption,
                      own.transmission, own.ior, own.dispersion, own.quick, own.id);
    coat.heaviest.y = coat.parts[3].x > 0.0 ? coat.heaviest.y : 0.0;
    if (own.given > 0.5) {
        coat.parts = parts;
        coat.heaviest.y = own.id;
    }
    return coat;
}
#endif

bool placed_search(Instances set, vec3 p, inout FieldSearch search, out FieldSample result) {
    Walk walk = instances_start(set, 1e18);
    if (search.b.x != 0u) {
        walk = Walk(int(search.a.x), int(search.a.y), uintBitsToFloat(search.a.z), int(search.a.w));
    }
    placed_find_nearest(set, p, INSTANCES_TURNS_PER_PASS, walk);
    if (!loops_were_cut()) {
        search.a = uvec4(walk.node, walk.trail, floatBitsToUint(walk.best), walk.found);
        search.b.x = 1u;
    }

    Instance one = instance_at(set, walk.found);
    int shape = walk.node == 0 && walk.found != 0 ? one.shape : -1;
    vec3 local = instance_enter(one, p - one.position);
    FieldSearch fresh = FieldSearch(uvec4(0u), uvec4(0u), uvec4(0u), uvec4(0u));
    FieldSample own = FieldSample(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    bool done = walk.node == 0;
#define SEARCH_OF(k, textured, value_of, sample_of, search_of, march_of, material_of)              \
    if (shape == k) {                                                                              \
        done = search_of(local, fresh, own);                                                       \
    }
    EACH_SHAPE(SEARCH_OF)
    mat2x3 box = instances_box(set, walk.found);
    vec3 from_box = p - clamp(p, box[0], box[1]);
    float to_box = length(from_box);
    bool boxed = to_box > 0.0 && to_box > 1.0001 * own.value / instance_stretch(one);
    vec3 gradient = shape < 0 ? vec3(0.0) : boxed ? from_box / to_box : instance_gradient(one, own.gradient);
    result = FieldSample(walk.best, gradient, gradient, own.colour);
    return done && !loops_were_cut();
}

void placed_march(Instances set, inout Ray ray) {
#ifdef SHAPES_ARE_ENTERED
    bool going = loop_starts();
    do if (going) {
        placed_march_each(set, ray);
        Walk walk = instances_start(set, 0.0);
        walk.node = ray.status == RAY_HIT ? walk.node : 0;
        placed_find_nearest(set, ray_hit_or_origin(ray), 0x7fffffff, walk);
        going = ray_pass_buried(ray, walk.best);
    } while (going);
#else
    placed_march_each(set, ray);
#endif
}
