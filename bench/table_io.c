/** CPU seconds to write and read a table of spheres: bench_table_io PATH [ROWS]. */
#include "base/random.h"
#include "fieldwork/io.h"

#include <stdio.h>
#include <stdlib.h>

static fw_table *random_spheres(size_t rows, fw_error *error) {
    static const char *const names[] = {"x", "y", "z", "radius"};
    fw_table *table = fw_table_create(rows, error);
    for (size_t i = 0; table && i < 4; i++) {
        double *values = fw_table_set_numbers(table, names[i], FW_COLUMN_FLOAT32, error);
        if (!values) {
            fw_table_destroy(table);
            return NULL;
        }
        for (size_t row = 0; row < rows; row++) {
            values[row] = (float)fw_random_unit(i, row);
        }
    }
    return table;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: bench_table_io PATH [ROWS]\n", stderr);
        return 2;
    }
    fw_error error;
    fw_table *table = random_spheres(argc > 2 ? strtoul(argv[2], NULL, 10) : 1000000, &error);
    double start = fw_seconds_now().cpu;
    bool written = table && fw_table_write(table, argv[1], &error);
    fw_table_destroy(table);
    double middle = fw_seconds_now().cpu;
    table = written ? fw_table_read(argv[1], NULL, &error) : NULL;
    if (!table) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("write %.3f\nread %.3f\n", middle - start, fw_seconds_now().cpu - middle);
    fw_table_destroy(table);
    return 0;
}
