#include "io/csv.h"

#include "io/encoding.h"

static fw_table *read_delimited(fw_source *source, const fw_notes *notes, fw_error *error) {
    fw_arena arena = {0};
    fw_table *table = fw_encoding_to_utf8(source, &arena, error)
                          ? fw_csv_read(source, FW_CSV_SPHERES, notes, error)
                          : NULL;
    fw_arena_clear(&arena);
    return table;
}

static bool write_csv(const fw_table *table, fw_output *output, fw_error *error) {
    return fw_csv_write(table, ',', output, error);
}

static bool write_tsv(const fw_table *table, fw_output *output, fw_error *error) {
    return fw_csv_write(table, '\t', output, error);
}

const fw_format fw_csv_format = {
    .extensions = ".csv",
    .read_table = read_delimited,
    .write_table = write_csv,
};

const fw_format fw_tsv_format = {
    .extensions = ".tsv .txt",
    .read_table = read_delimited,
    .write_table = write_tsv,
};
