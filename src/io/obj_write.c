/** Wavefront OBJ. A vertex's colour follows its position, in sRGB. */
#include "base/number.h"
#include "io/mesh_write.h"

/** Has room for a vertex, or for a corner of a face. */
typedef struct line {
    char text[8 * FW_NUMBER_TEXT_SIZE];
    size_t length;
} line;

static void add_text(line *l, const char *text) {
    for (; *text; text++) {
        l->text[l->length++] = *text;
    }
}

static void add_float(line *l, float number) {
    add_text(l, " ");
    l->length += fw_number_format_float(number + 0.0f, l->text + l->length);
}

static void add_digits(line *l, size_t number, int least) {
    char digits[24];
    int count = 0;
    for (; number > 0 || count < least; number /= 10) {
        digits[count++] = (char)('0' + number % 10);
    }
    while (count > 0) {
        l->text[l->length++] = digits[--count];
    }
}

static void send(line *l, const char *ending, FILE *file) {
    add_text(l, ending);
    fwrite(l->text, 1, l->length, file);
    l->length = 0;
}

static void write_positions(const fw_mesh *mesh, size_t count, FILE *file) {
    bool remote = fw_mesh_is_remote(mesh);
    line l = {0};
    for (size_t i = 0; i < count && !ferror(file); i++) {
        add_text(&l, "v");
        for (int axis = 0; axis < 3; axis++) {
            if (remote) {
                add_text(&l, " ");
                l.length += fw_number_format(mesh->positions[i][axis], l.text + l.length);
            } else {
                add_float(&l, (float)mesh->positions[i][axis]);
            }
        }
        for (int part = 0; part < 3 && mesh->colours; part++) {
            size_t thousandths = (fw_mesh_colour_byte(mesh->colours[i][part]) * 1000u + 127) / 255;
            add_text(&l, thousandths == 1000 ? " 1." : " 0.");
            add_digits(&l, thousandths % 1000, 3);
        }
        send(&l, "\n", file);
    }
}

static void write_vectors(const char *word, const float *parts, size_t width, size_t count,
                          FILE *file) {
    line l = {0};
    for (size_t i = 0; parts && i < count && !ferror(file); i++) {
        add_text(&l, word);
        for (size_t part = 0; part < width; part++) {
            add_float(&l, parts[width * i + part]);
        }
        send(&l, "\n", file);
    }
}

/** A copy of a vertex on a seam has its own UV, and shares all else. */
static void add_corner(line *l, const fw_mesh *mesh, size_t vertex) {
    size_t originals = mesh->vertex_count - mesh->seam_count;
    size_t source = vertex < originals ? vertex : mesh->seam_sources[vertex - originals];
    add_text(l, " ");
    add_digits(l, source + 1, 1);
    add_text(l, mesh->uvs || mesh->normals ? "/" : "");
    if (mesh->uvs) {
        add_digits(l, vertex + 1, 1);
    }
    if (mesh->normals) {
        add_text(l, "/");
        add_digits(l, source + 1, 1);
    }
}

bool fw_obj_write(const fw_mesh *mesh, fw_output *output, fw_error *error) {
    (void)error;
    FILE *file = output->file;
    size_t originals = mesh->vertex_count - mesh->seam_count;
    fputs("# fieldwork\n", file);
    write_positions(mesh, originals, file);
    write_vectors("vt", (const float *)mesh->uvs, 2, mesh->vertex_count, file);
    write_vectors("vn", (const float *)mesh->normals, 3, originals, file);
    line l = {0};
    fw_faces faces = fw_mesh_faces(mesh);
    for (size_t i = 0; i < faces.count && !ferror(file); i++) {
        add_text(&l, "f");
        for (uint32_t left = faces.sizes ? faces.sizes[i] : 3; left > 0; left--) {
            if (l.length > sizeof l.text / 2) {
                send(&l, "", file);
            }
            add_corner(&l, mesh, *faces.corners++);
        }
        send(&l, "\n", file);
    }
    return true;
}
