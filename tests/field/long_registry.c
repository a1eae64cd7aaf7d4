/** Every node's bounds, hull and slope at many arguments, and under each evaluator. */
#include "field/node_checks.h"

int main(void) {
    return check_every_node(25, true);
}
