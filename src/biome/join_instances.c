/** Shuffles the bands' instances back into the order of a whole planting. A format of lines is
 *  written as they come, and any other once they are all there. */
#include "biome/joining.h"

#include "base/error.h"
#include "points/export.h"

#include <string.h>

enum {
    /** Read ahead among all the bands, and written at once as lines. */
    ROWS_AT_ONCE = 1 << 15
};

/** What is left of one species in one band. */
typedef struct queue {
    fw_kept_instance *read;
    size_t next, held;
    uint64_t unread;
} queue;

typedef struct shuffle {
    const fw_joining *work;
    queue *queues;
    size_t room;      /**< In each. */
    size_t northmost; /**< Those before it are empty. */
    uint64_t left;
} shuffle;

typedef struct kept_species {
    const char *name;
    const char **assets;
    size_t asset_count;
} kept_species;

static bool refill(const shuffle *deck, size_t band, fw_error *error) {
    queue *each = &deck->queues[band];
    if (each->next < each->held || each->unread == 0) {
        return true;
    }
    each->next = 0;
    each->held = FW_MIN(each->unread, deck->room);
    each->unread -= each->held;
    return fw_joining_read(deck->work, band, each->read, each->held * sizeof *each->read, error);
}

static bool begin_species(shuffle *deck, fw_error *error) {
    deck->northmost = deck->left = 0;
    for (size_t band = 0; band < deck->work->bands; band++) {
        uint64_t *count = &deck->queues[band].unread;
        if (!fw_joining_read(deck->work, band, count, sizeof *count, error)) {
            return false;
        }
        if (*count > FW_MAX_TABLE_ROWS) {
            return fw_ledger_fail_plan(deck->work->ledger, error);
        }
        deck->left += *count;
        if (!refill(deck, band, error)) {
            return false;
        }
    }
    return true;
}

static bool comes_before(const fw_rank *a, const fw_rank *b) {
    return a->row != b->row         ? a->row < b->row
           : a->column != b->column ? a->column < b->column
                                    : a->arrival < b->arrival;
}

/** Only neighbouring bands share a row of the sowing's cells. */
static bool draw_next(shuffle *deck, fw_kept_instance *drawn, fw_error *error) {
    queue *queues = deck->queues;
    while (queues[deck->northmost].next == queues[deck->northmost].held) {
        deck->northmost++;
    }
    size_t first = deck->northmost;
    for (size_t band = first + 1; band < deck->work->bands; band++) {
        if (queues[band].next == queues[band].held) {
            continue;
        }
        const fw_rank *best = &queues[first].read[queues[first].next].rank;
        const fw_rank *own = &queues[band].read[queues[band].next].rank;
        if (own->row > best->row) {
            break;
        }
        first = comes_before(own, best) ? band : first;
    }
    *drawn = queues[first].read[queues[first].next++];
    deck->left--;
    return refill(deck, first, error);
}

/** Replaces a table of the group with the next `count` instances. */
static bool draw_table(shuffle *deck, const kept_species *species, size_t count, fw_table **table,
                       fw_error *error) {
    fw_arena arena = {0};
    fw_table_destroy(*table);
    *table = fw_table_create(count, error);
    uint32_t *chosen = *table ? fw_arena_alloc(&arena, count, sizeof *chosen, error) : NULL;
    double *columns[FW_INSTANCE_NUMBERS];
    bool drawn = chosen && fw_instances_add_columns(*table, species->name, columns, error);
    for (size_t row = 0; drawn && row < count; row++) {
        fw_kept_instance kept;
        drawn = draw_next(deck, &kept, error);
        chosen[row] = (uint32_t)FW_MIN(kept.asset, species->asset_count - 1);
        for (int i = 0; i < FW_INSTANCE_NUMBERS; i++) {
            columns[i][row] = kept.numbers[i];
        }
    }
    drawn = drawn &&
            fw_instances_set_assets(*table, species->assets, species->asset_count, chosen, error);
    fw_arena_clear(&arena);
    return drawn;
}

static kept_species *list_species(const fw_ledger *ledger, size_t *count, fw_arena *arena,
                                  fw_error *error) {
    const fw_record *plan = &ledger->record;
    kept_species *all = fw_arena_alloc(arena, plan->count, sizeof *all, error);
    const char **assets = all ? fw_arena_alloc(arena, plan->count, sizeof *assets, error) : NULL;
    *count = 0;
    for (size_t i = 0; assets && i < plan->count; i++) {
        assets[i] = plan->lines[i].value;
        if (strcmp(plan->lines[i].key, "species") != 0) {
            continue;
        }
        kept_species *species = &all[(*count)++];
        *species = (kept_species){plan->lines[i].value, &assets[i + 1], 0};
        for (size_t j = i + 1; j < plan->count && strcmp(plan->lines[j].key, "asset") == 0; j++) {
            species->asset_count++;
        }
        if (species->asset_count == 0) {
            fw_ledger_fail_plan(ledger, error);
            return NULL;
        }
    }
    return assets ? all : NULL;
}

static bool lay_out_deck(shuffle *deck, fw_arena *arena, fw_error *error) {
    size_t bands = deck->work->bands;
    deck->room = FW_MAX(ROWS_AT_ONCE / bands, 1);
    deck->queues = fw_arena_alloc(arena, bands, sizeof *deck->queues, error);
    fw_kept_instance *read =
        deck->queues ? fw_arena_alloc(arena, bands * deck->room, sizeof *read, error) : NULL;
    for (size_t band = 0; read && band < bands; band++) {
        deck->queues[band].read = read + band * deck->room;
    }
    return read != NULL;
}

static bool write_whole(shuffle *deck, const kept_species *species, fw_group *group,
                        const char *path, const fw_export_params *params, fw_error *error) {
    bool going = true;
    for (size_t i = 0; going && i < group->count; i++) {
        going = begin_species(deck, error) &&
                (deck->left <= FW_MAX_TABLE_ROWS ||
                 fw_fail(error, FW_ERROR_INPUT,
                         "%s: a species has over %zu instances, a table's limit; write a .csv",
                         path, FW_MAX_TABLE_ROWS)) &&
                draw_table(deck, &species[i], deck->left, &group->tables[i], error);
    }
    return going && fw_group_export_in(deck->work->files, group, path, params, error);
}

/** All of the group's tables are empty, but for the rows in hand. */
static bool write_lines(shuffle *deck, const kept_species *species, fw_group *group,
                        const char *path, const fw_export_params *params, fw_error *error) {
    fw_output output;
    if (!fw_output_open_in(deck->work->files, &output, path, error)) {
        return false;
    }
    bool going = fw_group_export_lines(group, params, true, &output, error);
    for (size_t i = 0; going && i < group->count; i++) {
        going = begin_species(deck, error);
        for (size_t rows = 1; going && rows > 0;) {
            rows = FW_MIN(deck->left, ROWS_AT_ONCE);
            going = draw_table(deck, &species[i], rows, &group->tables[i], error) &&
                    fw_group_export_lines(group, params, false, &output, error) &&
                    !ferror(output.file);
        }
    }
    return fw_output_close(&output, going, error);
}

bool fw_join_instances(const fw_joining *work, const char *path, const fw_export_params *params,
                       fw_error *error) {
    fw_arena arena = {0};
    shuffle deck = {.work = work};
    size_t count;
    const kept_species *species = list_species(work->ledger, &count, &arena, error);
    fw_group *group =
        species && lay_out_deck(&deck, &arena, error) ? fw_group_create(count, error) : NULL;
    bool going = group != NULL;
    for (size_t i = 0; going && i < count; i++) {
        fw_table *empty = NULL;
        going = draw_table(&deck, &species[i], 0, &empty, error) &&
                fw_group_put(group, i, empty, species[i].name, error);
        fw_table_destroy(empty);
    }
    going = going && (fw_export_is_lines(path) ? write_lines : write_whole)(&deck, species, group,
                                                                            path, params, error);
    fw_group_destroy(group);
    fw_arena_clear(&arena);
    return going;
}
