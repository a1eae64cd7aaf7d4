// The compiled evaluator has one cell. The host writes tree_formula().

#include "field/tree/cell.glsl"

const bool TREE_HAS_CELLS = false;

layout(std140) uniform TreeNumbers {
    vec4 tree_numbers[TREE_NUMBERS];
};

vec4 tree_number(int index) {
    return tree_numbers[index];
}

Cell tree_whole() {
    return Cell(0, 1, 0.0, vec3(-1e30), vec3(1e30));
}

Cell tree_cell(vec3 p) {
    return tree_whole();
}
