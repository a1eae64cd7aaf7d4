// The first surface of any instance that a ray meets. Each shape has its own marcher.

#include "field/instances/tree.glsl"

// Marches one instance from `start`, and gives the ray back in the leaf's space. Starting close by
// keeps the digits that a distant eye would lose.
Ray placed_march_one(Instance one, int shape, Ray ray, float start) {
    vec3 along = instance_enter(one, ray.direction);
    float pace = length(along);
    vec3 sizes = abs(one.inverse_scale);
    float tolerance = ray_tolerance(ray, start) * min(sizes.x, min(sizes.y, sizes.z));
    Ray local = Ray(instance_enter(one, ray.origin - one.position + start * ray.direction), along / pace,
                    0.0, tolerance, ray.steps_left, RAY_MARCHING, 0.0);
#define MARCH_OF(k, textured, value_of, sample_of, search_of, march_of, material_of)               \
    if (shape == k) {                                                                              \
        march_of(local);                                                                           \
    }
    EACH_SHAPE(MARCH_OF)
    // A ray of a picture that has crept along a surface for all its steps is as good as on it.
    bool tired = local.status == RAY_MARCHING && local.steps_left <= 0 && ray.spread > 0.0;
    ray.t = start + local.t / pace;
    ray.status = shape < 0 ? RAY_MISS : tired ? RAY_HIT : local.status;
    ray.steps_left = local.steps_left;
    return ray;
}

// How far a ray is sure to be clear of the nodes that a walk has still to visit.
float placed_clear_of_rest(Instances set, Ray ray, vec3 inverse, Walk walk) {
    float clear = INSTANCES_FAR;
    bool going = walk.node != 0;
    do if (going) {
        mat2x3 box = instances_box(set, walk.node);
        clear = min(clear, instances_box_entry(box[0], box[1], ray, inverse));
        walk_back_up(walk);
        going = walk.node != 0;
    } while (going);
    return clear;
}

void placed_march_each(Instances set, inout Ray ray) {
    float far = field_far;
    field_far = 1e38;
    vec3 inverse = ray_inverse(ray);
    Walk walk = instances_start(set, min(far, INSTANCES_FAR));
    int count = set.count;
    int status = RAY_MISS;
    int steps_left = ray.steps_left;
    int turns = INSTANCES_TURNS_PER_PASS;
    bool wanted = ray.status == RAY_MARCHING && ray.steps_left > 0;
    walk.node = wanted ? walk.node : 0;
    bool going = loop_starts() && walk.node != 0;
    do if (going) {
        bool descending = walk_is_at_branch(walk, count);
        do if (descending) {
            mat4x3 boxes = instances_boxes(set, walk.node);
            walk_choose_child(vec2(instances_box_entry(boxes[0], boxes[1], ray, inverse),
                                   instances_box_entry(boxes[2], boxes[3], ray, inverse)),
                              walk);
            turns--;
            descending = walk_is_at_branch(walk, count);
        } while (descending);

        mat2x3 box = instances_box(set, walk.node);
        float start = instances_box_entry(box[0], box[1], ray, inverse);
        Instance one = instance_at(set, walk.node);
        bool met = walk.node != 0 && start < walk.best;
        Ray own = placed_march_one(one, met ? one.shape : -1, ray, start);
        if (own.status != RAY_MISS && own.t < walk.best) {
            walk.best = own.t;
            status = own.status;
            steps_left = own.steps_left;
        }
        walk_back_up(walk);
        turns -= SHAPE_COUNT + ray.steps_left - own.steps_left;
        going = walk.node != 0 && turns > 0;
    } while (going);

    float clear = placed_clear_of_rest(set, ray, inverse, walk);
    if (wanted && !loops_were_cut()) {
        ray.status = clear < walk.best ? RAY_MARCHING : status;
        ray.steps_left = clear < walk.best ? ray.steps_left - 1 : steps_left;
        ray.t = ray.status == RAY_MISS ? ray.t : min(clear, walk.best);
    }
    field_far = far;
}
