/** Every node's bounds, hull and slope at many arguments, and under each evaluator. */
#include "field/node_checks.h"
#include "support/testing.h"

/** An argument names the one node to check. */
int main(int count, char **words) {
    cmocka_set_test_filter(count > 1 ? words[1] : "*");
    return check_every_node(25, true);
}
