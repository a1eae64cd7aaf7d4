#include "io/scalar.h"

#include "data/table.h"

#include <endian.h>
#include <string.h>

static const fw_scalar types[] = {
    {{"char", "int8", "signed_char", "vtktypeint8"}, FW_SCALAR_SIGNED, 1},
    {{"uchar", "uint8", "unsigned_char", "vtktypeuint8"}, FW_SCALAR_UNSIGNED, 1},
    {{"short", "int16", "vtktypeint16"}, FW_SCALAR_SIGNED, 2},
    {{"ushort", "uint16", "unsigned_short", "vtktypeuint16"}, FW_SCALAR_UNSIGNED, 2},
    {{"int", "int32", "vtkidtype", "vtktypeint32"}, FW_SCALAR_SIGNED, 4},
    {{"uint", "uint32", "unsigned_int", "vtktypeuint32"}, FW_SCALAR_UNSIGNED, 4},
    {{"int64", "long", "vtktypeint64"}, FW_SCALAR_SIGNED, 8},
    {{"uint64", "unsigned_long", "vtktypeuint64"}, FW_SCALAR_UNSIGNED, 8},
    {{"float", "float32"}, FW_SCALAR_FLOAT, 4},
    {{"double", "float64"}, FW_SCALAR_FLOAT, 8},
};

const fw_scalar *fw_scalar_find(fw_span name) {
    for (size_t i = 0; i < FW_COUNT_OF(types); i++) {
        for (const char *const *known = types[i].names; *known; known++) {
            if (fw_span_is(name, *known)) {
                return &types[i];
            }
        }
    }
    return NULL;
}

const fw_scalar *fw_scalar_named(const char *name) {
    return fw_scalar_find((fw_span){name, strlen(name)});
}

typedef union punned {
    uint32_t bits32;
    uint64_t bits64;
    float float32;
    double float64;
} punned;

double fw_scalar_load(const fw_scalar *type, const char *bytes, bool big_endian) {
    if (type->kind == FW_SCALAR_FLOAT && type->size == sizeof(float)) {
        uint32_t word;
        memcpy(&word, bytes, sizeof word);
        return (punned){.bits32 = big_endian ? be32toh(word) : le32toh(word)}.float32;
    }
    unsigned char top = (unsigned char)bytes[big_endian ? 0 : type->size - 1];
    uint64_t bits = type->kind == FW_SCALAR_SIGNED && top > INT8_MAX ? UINT64_MAX : 0;
    for (size_t i = 0; i < type->size; i++) {
        bits = bits << 8 | (unsigned char)bytes[big_endian ? i : type->size - 1 - i];
    }
    if (type->kind == FW_SCALAR_FLOAT) {
        return (punned){.bits64 = bits}.float64;
    }
    return type->kind == FW_SCALAR_SIGNED ? (double)(int64_t)bits : (double)bits;
}

void fw_scalar_store(const fw_scalar *type, double value, char *bytes) {
    uint64_t bits = type->kind != FW_SCALAR_FLOAT ? (uint64_t)(int64_t)value
                    : type->size == sizeof(float) ? (punned){.float32 = (float)value}.bits32
                                                  : (punned){.float64 = value}.bits64;
    for (size_t i = 0; i < type->size; i++) {
        bytes[i] = (char)(bits >> 8 * i);
    }
}

double *fw_scalar_append_column(fw_table *table, const char *name, const fw_scalar *type,
                                bool binary, fw_error *error) {
    bool single = binary && type->kind == FW_SCALAR_FLOAT && type->size == sizeof(float);
    double *values = fw_table_append_numbers(table, name,
                                             single                          ? FW_COLUMN_FLOAT32
                                             : type->kind == FW_SCALAR_FLOAT ? FW_COLUMN_FLOAT64
                                                                             : FW_COLUMN_INTEGER,
                                             error);
    if (!values) {
        fw_error_prefix(error, "%s: ", fw_table_source(table));
    } else if (type->kind == FW_SCALAR_UNSIGNED && type->size <= 2) {
        fw_table_set_white(table, fw_table_columns(table) - 1,
                           type->size == 1 ? UINT8_MAX : UINT16_MAX);
    }
    return values;
}
