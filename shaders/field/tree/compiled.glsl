// The compiled evaluator has one cell. The host writes tree_number() and tree_formula().

#include "field/tree/cell.glsl"

const bool TREE_HAS_CELLS = false;

Cell tree_whole() {
    return Cell(0, 1, 0.0, vec3(-1e30), vec3(1e30));
}

Cell tree_cell(vec3 p) {
    return tree_whole();
}
