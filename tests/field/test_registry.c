/** Every node's bounds, hull and slope. A node is tested by being in the registry. */
#include "field/node_checks.h"

int main(void) {
    return check_every_node(3, false);
}
