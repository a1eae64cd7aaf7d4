#include "io/csv.h"

#include "io/encoding.h"

static fw_table *read_text(const fw_source *text, const fw_notes *notes, fw_error *error) {
    return fw_csv_read(text, FW_CSV_SPHERES, notes, error);
}

static fw_table *read_delimited(fw_source *source, const fw_notes *notes, fw_error *error) {
    return fw_encoding_read(source, read_text, notes, error);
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
