/** Seeded mutations of a file of each format. FIELDWORK_FUZZ_SEED picks another set of them. */
#include "base/memory.h"
#include "data/spheres.h"
#include "fieldwork/field.h"
#include "io/mesh_samples.h"
#include "io/raster_check.h"
#include "io/raster_samples.h"
#include "io/table_check.h"
#include "io/volume_samples.h"

#include <arpa/inet.h>
#include <libdeflate.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    TRIALS = 3000,
    MAX_BYTES = 1 << 13,
    /** A read that takes longer has hung, and the alarm ends the program. */
    MAX_SECONDS = 30,
};

#ifdef __SANITIZE_ADDRESS__
/** A damaged header may claim a size that is within the limits, and still gigabytes. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "allocator_may_return_null=1:max_allocation_size_mb=128";
}
static void limit_memory(void) {
}
#else
static void limit_memory(void) {
    setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 30, 1 << 30});
}
#endif

typedef struct mutant {
    uint8_t bytes[MAX_BYTES];
    size_t size;
    uint64_t seed;
} mutant;

static size_t draw(mutant *file, size_t count) {
    return (size_t)test_random(&file->seed, 0, (double)count);
}

static void splice(mutant *file, size_t at, size_t removed, const void *added, size_t count) {
    removed = FW_MIN(removed, file->size - at);
    if (file->size - removed + count <= MAX_BYTES) {
        memmove(file->bytes + at + count, file->bytes + at + removed, file->size - at - removed);
        memcpy(file->bytes + at, added, count);
        file->size = file->size - removed + count;
    }
}

static void mutate(mutant *file) {
    static const char *const words[] = {
        "\n", "\r",  "\"",           ",",       ";",  "\t", " ",          "#",
        "-",  "nan", "1e999",        "1e-60",   "-1", "0",  "4294967296", "18446744073709551615",
        "'=", "(",   "\xe2\x88\x92", "\xff\xfe"};
    static const uint32_t integers[] = {0, 1, 3, 0x80, 0xffff, 0x7fffffff, 0x80000000, UINT32_MAX};
    size_t at = draw(file, file->size);
    size_t kind = draw(file, 6);
    uint8_t piece[48];
    if (kind <= 1) {
        file->bytes[at] ^= (uint8_t)(kind ? 1U << draw(file, 8) : draw(file, 256));
    } else if (kind == 2) {
        size_t width = (size_t)1 << draw(file, 3);
        splice(file, at, width, &integers[draw(file, FW_COUNT_OF(integers))], width);
    } else if (kind == 3) {
        const char *word = words[draw(file, FW_COUNT_OF(words))];
        splice(file, at, draw(file, 3), word, strlen(word));
    } else if (kind == 4) {
        splice(file, at, draw(file, sizeof piece), "", 0);
    } else {
        size_t from = draw(file, file->size);
        size_t count = draw(file, FW_MIN(sizeof piece, file->size - from));
        memcpy(piece, file->bytes + from, count);
        splice(file, at, draw(file, 2) * count, piece, count);
    }
}

/** Without this, libpng would stop at a checksum before it met the damage. */
static void mend_png_checksums(mutant *file) {
    for (size_t at = 8; at + 12 <= file->size;) {
        uint32_t length;
        memcpy(&length, file->bytes + at, sizeof length);
        size_t covered = (size_t)ntohl(length) + 4;
        if (covered + 8 > file->size - at) {
            return;
        }
        uint32_t check = htonl(libdeflate_crc32(0, file->bytes + at + 4, covered));
        memcpy(file->bytes + at + 4 + covered, &check, sizeof check);
        at += covered + 8;
    }
}

static bool read_raster(const char *path, fw_error *error) {
    fw_image_destroy(fw_image_read(path, NULL));
    fw_heightmap *map = fw_heightmap_read(path, NULL, error);
    if (!map) {
        return false;
    }
    float lowest;
    float highest;
    assert_true(fw_heightmap_range(map, &lowest, &highest));
    assert_true(isfinite(lowest) && isfinite(highest) && map->black <= map->white);
    assert_true(map->cell_x > 0 && map->cell_z > 0 && isfinite(map->cell_x + map->cell_z));
    fw_heightmap_destroy(map);
    return true;
}

static bool read_spheres(const char *path, fw_error *error) {
    fw_table *table = fw_table_read(path, NULL, error);
    fw_arena arena = {0};
    fw_spheres spheres;
    bool read = table && fw_spheres_from_table(table, &arena, &spheres, error);
    if (read) {
        const char *copy_path = test_path("copy.csv");
        assert_ok(fw_table_write(table, copy_path, error), *error);
        fw_table *copy = test_table_read(copy_path, NULL);
        assert_that(fw_table_rows(copy) == spheres.count, "its copy has %zu rows:\n%s",
                    fw_table_rows(copy), test_read(copy_path, NULL));
        fw_table_destroy(copy);
    }
    fw_arena_clear(&arena);
    fw_table_destroy(table);
    return read;
}

static void damage(const char *name, bool (*read_file)(const char *path, fw_error *error)) {
    const char *path = test_path(name);
    fw_error error;
    assert_ok(read_file(path, &error), error);
    size_t size;
    const char *whole = test_read(path, &size);
    assert_in_range(size, 1, MAX_BYTES);
    const char *chosen = getenv("FIELDWORK_FUZZ_SEED");
    uint64_t first = chosen ? strtoull(chosen, NULL, 10) * TRIALS : 0;
    size_t refused = 0;
    for (uint64_t trial = first; trial < first + TRIALS; trial++) {
        mutant file = {.size = size, .seed = trial};
        memcpy(file.bytes, whole, size);
        for (size_t left = 1 + draw(&file, 4); left > 0; left--) {
            mutate(&file);
        }
        if (strstr(name, ".png")) {
            mend_png_checksums(&file);
        }
        test_write_bytes(name, file.bytes, file.size);
        alarm(MAX_SECONDS);
        if (!read_file(path, &error)) {
            refused++;
            assert_that((strstr(error.message, name) || error.status == FW_ERROR_SYSTEM) &&
                            !strpbrk(error.message, "\r\n\x1b"),
                        "%s, trial %llu: \"%s\" is not one line that names the file", name,
                        (unsigned long long)trial, error.message);
        }
        alarm(0);
    }
    print_message("%s: %zu of %d refused\n", name, refused, TRIALS);
    assert_in_range(refused, 1, TRIALS - 1);
}

static void damaged_rasters_are_read_or_refused_in_one_line(void **state) {
    (void)state;
    const char *const *names = test_raster_samples();
    limit_memory();
    for (; *names; names++) {
        damage(*names, read_raster);
    }
}

static bool read_volume(const char *path, fw_error *error) {
    fw_volume *volume = fw_volume_read(path, NULL, error);
    bool read = volume != NULL;
    assert_true(!read ||
                (fw_grid_check(&volume->grid, NULL) && fw_volume_check_finite(volume, NULL)));
    fw_volume_destroy(volume);
    return read;
}

static bool read_volume_beside(const char *sidecar, fw_error *error) {
    (void)sidecar;
    bool read = read_volume(test_path("described.png"), error);
    // A sidecar that is sound in itself may still be at odds with its file.
    fw_error_prefix(error, "described.png.json or ");
    return read;
}

static void damaged_volumes_are_read_or_refused_in_one_line(void **state) {
    (void)state;
    fw_volume *volume = sampled_volume((fw_grid){{4, 3, 2}, {1, -2, 5}, 0.5}, lopsided_distance);
    for (const char *const *extension = volume_extensions; *extension; extension++) {
        const char *path = write_volume(volume, "volume", *extension, (fw_volume_write_params){0});
        unlink(sidecar_of(path));
        // A level set's checksum would refuse every mutation, and it is too large to be a sample.
        if (strcmp(*extension, ".vdb") != 0) {
            damage(strrchr(path, '/') + 1, read_volume);
        }
    }
    write_volume(volume, "described", ".png", (fw_volume_write_params){0});
    damage("described.png.json", read_volume_beside);
    fw_volume_destroy(volume);
}

#define SAMPLE(name, bytes)                                                                        \
    { name, bytes, sizeof(bytes) - 1 }
#define PLY_HEADER(format)                                                                         \
    "ply\nformat " format " 1.0\nelement vertex 2\nproperty short x\nproperty uchar y\n"           \
    "property float z\nproperty list uchar uchar links\nelement face 0\nend_header\n"

static void damaged_tables_are_read_or_refused_in_one_line(void **state) {
    (void)state;
    static const struct {
        const char *name, *bytes;
        size_t size;
    } samples[] = {
        SAMPLE("commas.csv", "Drops\n\nid,x (m),y,z,r,color,note\n007,1.5,-2,3e1,0.25,#ff0080,"
                             "\"a, \"\"b\"\"\nc\"\n# out\n8,4,5,6,1,102030,'=1+1\n"),
        SAMPLE("semicolons.csv",
               "\xef\xbb\xbfsep=;\r\nx;y;z;r;g;b;n\r\n1,5;2;3;0;9;255;\xc3\xa9\r\n"),
        SAMPLE("wide.tsv", "\xff\xfex\0\t\0y\0\t\0z\0\n\0001\0\t\0002\0\t\0003\0\n\0"),
        SAMPLE("spaces.txt", "# x (m) y [m] z (m) radius\n1 2 3 4\n  5.5\t6 7 8\n// end\n"),
        SAMPLE("scan.xyz", "2\n1.5 2 3 255 0 0\n4 5 6 0 128 0\n"),
        SAMPLE("atoms.xyz", "2\nProperties=species:S:1:pos:R:3:radius:R:1\nO 0 0 0 1\n"
                            "1 0.9 0 0 0.5\n1\n\nC 0 0 0\n"),
        SAMPLE("atoms.pdb",
               "HEADER\nMODEL        1\n"
               "ATOM      1  CA AGLY A   1       1.000   2.000   3.000  1.00  0.00           C\n"
               "ATOM      2  CA BGLY A   1       1.500   2.000   3.000\n"
               "HETATM    3 FE   HEM A   2      -4.000   5.000   6.000\nENDMDL\nEND\n"),
        SAMPLE("text.ply", PLY_HEADER("ascii") "1 2 0.5 2 7 8\n4 5 6 0\n"),
        SAMPLE("binary.ply", PLY_HEADER("binary_big_endian") "\0\1\2\x3f\0\0\0\2\7\7"
                                                             "\0\4\5\x40\0\0\0\0"),
        SAMPLE("text.vtk", "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n"
                           "1 2 3 4 5 6\nVERTICES 1 2\n1 0\nPOINT_DATA 2\nSCALARS radius double 1\n"
                           "LOOKUP_TABLE default\n1 2\nVECTORS v%20w float\n1 0 0 0 1 0\n"),
        SAMPLE("binary.vtk",
               "# vtk DataFile Version 5.1\n\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS 1 short\n"
               "\0\1\0\2\0\3\nMETADATA\nINFORMATION 0\n\nCELLS 2 1\nOFFSETS int\n\0\0\0\0\0\0\0\1\n"
               "CONNECTIVITY int\n\0\0\0\0\nPOINT_DATA 1\nCOLOR_SCALARS paint 3\n\1\2\3\n"
               "FIELD FieldData 1\nid 2 1 unsigned_char\n\4\5\n"),
    };
    for (size_t i = 0; i < FW_COUNT_OF(samples); i++) {
        test_write_bytes(samples[i].name, samples[i].bytes, samples[i].size);
        damage(samples[i].name, read_spheres);
    }
}

static bool read_solid(const char *path, fw_error *error) {
    fw_field *field = fw_field_create(
        "mesh", (fw_arg[]){{"file", {FW_TYPE_PATH, .text = path}}, {0}}, NULL, error);
    fw_field_destroy(field);
    return field != NULL;
}

static void damaged_meshes_are_read_or_refused_in_one_line(void **state) {
    (void)state;
    for (const char *const *name = test_mesh_samples(); *name; name++) {
        damage(*name, read_solid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_tables_are_read_or_refused_in_one_line),
        cmocka_unit_test(damaged_meshes_are_read_or_refused_in_one_line),
        cmocka_unit_test(damaged_rasters_are_read_or_refused_in_one_line),
        cmocka_unit_test(damaged_volumes_are_read_or_refused_in_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
