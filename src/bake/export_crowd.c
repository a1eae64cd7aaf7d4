/** What is too long to write as statements, as tables that a loop searches. */
#include "bake/export.h"

#include "base/vector.h"

#include <stdlib.h>
#include <string.h>

/** As shaders/bake/export.glsl steps through a table. */
enum {
    SMALL_GROUP = 8,
    LARGE_GROUP = 64,
};

static int by_key(const void *first, const void *second) {
    const fw_export_row *a = first;
    const fw_export_row *b = second;
    double lead = a->key - b->key;
    for (int i = 0; lead == 0 && i < FW_ROW_NUMBERS; i++) {
        lead = a->numbers[i] - b->numbers[i];
    }
    return (lead > 0) - (lead < 0);
}

static fw_box box_of(const fw_export_row *rows, size_t count) {
    fw_box box = rows[0].box;
    for (size_t i = 1; i < count; i++) {
        box = fw_box_join(&box, &rows[i].box);
    }
    return box;
}

/** Halves them along their longest side, again and again, so that each group is compact. */
static void put_in_groups(fw_export_row *rows, size_t count) {
    if (count <= SMALL_GROUP) {
        return;
    }
    fw_box box = box_of(rows, count);
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        longest =
            box.max[axis] - box.min[axis] > box.max[longest] - box.min[longest] ? axis : longest;
    }
    for (size_t i = 0; i < count; i++) {
        rows[i].key = rows[i].box.min[longest] + rows[i].box.max[longest];
    }
    qsort(rows, count, sizeof *rows, by_key);
    size_t group = count > LARGE_GROUP ? LARGE_GROUP : SMALL_GROUP;
    size_t half = (count / 2 + group - 1) / group * group;
    put_in_groups(rows, half);
    put_in_groups(rows + half, count - half);
}

static void add_vector(fw_export *work, const double numbers[4]) {
    fw_text_printf(&work->table, work->table_length++ % 2 ? " " : "\n");
    fw_export_write_fixed(&work->table, numbers, 4);
    fw_text_printf(&work->table, ",");
}

/** Adds a ball around each group, or for an outline a rectangle. Returns where they start. */
static size_t add_bounds(fw_export *work, const fw_export_row *rows, size_t count, size_t group,
                         bool flat) {
    size_t start = work->table_length;
    for (size_t first = 0; first < count; first += group) {
        size_t members = FW_MIN(group, count - first);
        fw_box box = box_of(rows + first, members);
        fw_vec centre = fw_vec_of(fw_hull_of_box(box).centre);
        double radius = 0;
        for (size_t i = first; i < first + members; i++) {
            fw_hull own = fw_hull_of_box(rows[i].box);
            radius =
                fmax(radius, own.radius + fw_vec_length(fw_vec_sub(fw_vec_of(own.centre), centre)));
        }
        add_vector(work, flat ? (double[]){box.min[0], box.min[1], box.max[0], box.max[1]}
                              : (double[]){centre.at[0], centre.at[1], centre.at[2], radius});
    }
    return start;
}

/** Appends the arguments that say where a table's parts are. The rows come next. */
static void add_groups(fw_export *work, fw_export_row *rows, size_t count, bool flat,
                       fw_text *glsl) {
    put_in_groups(rows, count);
    size_t large = add_bounds(work, rows, count, LARGE_GROUP, flat);
    size_t small = add_bounds(work, rows, count, SMALL_GROUP, flat);
    fw_text_printf(glsl, "ivec4(%zu, %zu, %zu, %zu)", large, small, work->table_length, count);
}

/** The node's own grid lists an edge in every cell that is near it. */
bool fw_export_outline(fw_export *work, const fw_field *field, fw_text *glsl, fw_error *error) {
    size_t cells = (size_t)field->call.numbers[0][2] * (size_t)field->call.numbers[0][3];
    fw_export_row *rows =
        fw_arena_alloc(&work->arena, field->call.list_length, sizeof *rows, error);
    if (!rows) {
        return false;
    }
    size_t listed = 0;
    for (size_t i = cells; i < field->call.list_length; i++) {
        const float *edge = field->call.list[i];
        if (edge[0] != edge[2] || edge[1] != edge[3]) {
            rows[listed++] = (fw_export_row){{{fminf(edge[0], edge[2]), fminf(edge[1], edge[3])},
                                              {fmaxf(edge[0], edge[2]), fmaxf(edge[1], edge[3])}},
                                             .numbers = {edge[0], edge[1], edge[2], edge[3]}};
        }
    }
    qsort(rows, listed, sizeof *rows, by_key);
    size_t count = 0;
    for (size_t i = 0; i < listed; i++) {
        if (count == 0 || by_key(&rows[count - 1], &rows[i]) != 0) {
            rows[count++] = rows[i];
        }
    }
    add_groups(work, rows, count, true, glsl);
    for (size_t i = 0; i < count; i++) {
        add_vector(work, rows[i].numbers);
    }
    // A group is always read whole, and an edge of no length is never crossed.
    for (; count % SMALL_GROUP; count++) {
        const double *corner = rows[0].numbers;
        add_vector(work, (double[]){corner[0], corner[1], corner[0], corner[1]});
    }
    return true;
}

/** Only the numbers that differ between rows are in the table. */
typedef struct columns {
    const fw_export_row *first;
    int places[FW_ROW_NUMBERS]; /**< In a row of the table, or -1. */
    int count;
} columns;

static void write_columns(const columns *kept, int first, int count, fw_text *glsl) {
    fw_text_printf(glsl, "%s(",
                   count == 1   ? ""
                   : count == 3 ? "vec3"
                   : count == 4 ? "vec4"
                                : "mat3");
    for (int i = first; i < first + count; i++) {
        fw_text_printf(glsl, "%s", i > first ? ", " : "");
        if (kept->places[i] < 0) {
            fw_export_write_fixed(glsl, &kept->first->numbers[i], 1);
        } else {
            fw_text_printf(glsl, "r%d.%c", kept->places[i] / 4, "xyzw"[kept->places[i] % 4]);
        }
    }
    fw_text_printf(glsl, ")");
}

static void write_row_function(const columns *kept, size_t name, const char *shape, fw_text *glsl) {
    int vectors = (kept->count + 3) / 4;
    fw_text_printf(glsl, "Value row%zu(vec4 ball, int first, int row) {\n", name);
    for (int i = 0; i < vectors; i++) {
        fw_text_printf(glsl, "vec4 r%d = table_data[first + %d * row + %d];\n", i, vectors, i);
    }
    fw_text_printf(glsl, "return term(vec2(%s_distance(ball.xyz * ", shape);
    write_columns(kept, FW_ROW_TURN, 9, glsl);
    fw_text_printf(glsl, " + ");
    write_columns(kept, FW_ROW_SHIFT, 3, glsl);
    for (int i = 0; i < 4; i++) {
        fw_text_printf(glsl, i ? ", " : ", Numbers(");
        write_columns(kept, FW_ROW_SHAPE + 4 * i, 4, glsl);
    }
    static const int last[][2] = {{FW_ROW_STRETCH, 1},
                                  {FW_ROW_SCALE, 1},
                                  {FW_ROW_OFFSET, 1},
                                  {FW_ROW_COLOUR, 3},
                                  {FW_ROW_FINISH, 1}};
    static const char *const before[] = {")), ball.w * ", "), ", ", ", ", paint(", ", int"};
    for (size_t i = 0; i < FW_COUNT_OF(last); i++) {
        fw_text_printf(glsl, "%s", before[i]);
        write_columns(kept, last[i][0], last[i][1], glsl);
    }
    fw_text_printf(glsl, "));\n}\n");
}

void fw_export_crowd(fw_export *work, fw_export_row *rows, size_t count, const char *shape,
                     double blend, fw_text *functions, fw_text *call) {
    size_t name = work->table_length;
    fw_text_printf(call, "crowd%zu(ball, ", name);
    add_groups(work, rows, count, false, call);
    fw_text_printf(call, ", ");
    fw_export_write_blend(call, blend);
    fw_text_printf(call, ")");
    columns kept = {.first = rows};
    for (int column = 0; column < FW_ROW_NUMBERS; column++) {
        bool varies = false;
        for (size_t i = 1; i < count; i++) {
            varies |= (float)rows[i].numbers[column] != (float)rows[0].numbers[column];
        }
        kept.places[column] = varies ? kept.count++ : -1;
    }
    for (size_t i = 0; i < count; i++) {
        double packed[FW_ROW_NUMBERS + 4] = {0};
        for (int column = 0; column < FW_ROW_NUMBERS; column++) {
            if (kept.places[column] >= 0) {
                packed[kept.places[column]] = rows[i].numbers[column];
            }
        }
        for (int at = 0; at < kept.count; at += 4) {
            add_vector(work, packed + at);
        }
    }
    write_row_function(&kept, name, shape, functions);
    fw_text_printf(functions, "CROWD(crowd%zu, row%zu)\n", name, name);
}
