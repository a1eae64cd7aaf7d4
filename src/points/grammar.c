/** fw_grammar_fill(). Each part of the rule is given some room, no less than its least length, and
 *  returns a run of modules that fits there, so nothing is ever tried twice. */
#include "base/error.h"
#include "base/random.h"
#include "data/table.h"
#include "points/along.h"
#include "points/grammar_rule.h"

#include <stdlib.h>

/** Of the length. It lets ten modules of 0.1 fill a metre. */
#define ROUNDING 1e-9
/** Parts of the rule that may be looked at for each module. */
#define STEPS_EACH 40
#define MAX_STEPS (STEPS_EACH * FW_MAX_GRAMMAR_MODULES)
/** How often parts may give nothing on one length, before its modules have earned them more. */
#define MAX_BARREN 1000000

/** A module, in a list. Items are numbered from 1, so zero is none. */
typedef struct item {
    uint32_t module, next;
} item;

typedef struct run {
    uint32_t first, last;
    double length;
} run;

typedef struct filling {
    const fw_grammar_params *how;
    item *items;
    size_t count, capacity, steps;
    size_t barren_left; /**< On this length. */
    double slack;
    bool failed;
    fw_error *error;
} filling;

static void append(filling *work, run *to, run more) {
    if (more.first) {
        *(to->last ? &work->items[to->last].next : &to->first) = more.first;
        to->last = more.last;
        to->length += more.length;
    }
}

static run give_up(filling *work) {
    fw_error_set(work->error, FW_ERROR_INPUT,
                 "the rule makes over %zu modules, or takes as long; give them greater sizes",
                 FW_MAX_GRAMMAR_MODULES);
    work->failed = true;
    return (run){0};
}

static run add_module(filling *work, const fw_rule *rule) {
    if (work->count == FW_MAX_GRAMMAR_MODULES) {
        return give_up(work);
    }
    item *items =
        fw_grow(work->items, &work->capacity, work->count + 2, sizeof *items, work->error);
    if (!items) {
        work->failed = true;
        return (run){0};
    }
    work->items = items;
    work->barren_left += STEPS_EACH;
    uint32_t number = (uint32_t)++work->count;
    items[number] = (item){(uint32_t)rule->module, 0};
    return (run){number, number, rule->least};
}

static run expand(filling *work, const fw_rule *rule, double room);

/** The parts that do not fill choose first. Then those that do share what is left, evenly. */
static run expand_sequence(filling *work, const fw_rule *rule, double room) {
    size_t count = 0;
    size_t fillers = 0;
    for (const fw_rule *child = rule->child; child; child = child->next) {
        count++;
        fillers += child->fills;
    }
    run *runs = fw_alloc(count, sizeof *runs, work->error);
    work->failed |= !runs;
    double spare = room - rule->least;
    run whole = {0};
    for (int fills = 0; runs && fills < 2; fills++) {
        run *part = runs;
        for (const fw_rule *child = rule->child; child; child = child->next, part++) {
            if (child->fills == fills) {
                *part = expand(work, child, child->least + spare / (fills ? (double)fillers-- : 1));
                spare -= part->length - child->least;
            }
            if (fills) {
                append(work, &whole, *part);
            }
        }
    }
    free(runs);
    return whole;
}

static bool fits(const filling *work, const fw_rule *rule, double room) {
    return rule->least <= room + work->slack;
}

static run expand_choice(filling *work, const fw_rule *rule, double room) {
    double total = 0;
    for (const fw_rule *child = rule->child; child; child = child->next, work->steps++) {
        total += fits(work, child, room) ? child->weight : 0;
    }
    double left =
        rule->kind == FW_RULE_WEIGHTED ? total * fw_random_unit(work->how->seed, work->steps) : 0;
    const fw_rule *chosen = NULL;
    for (const fw_rule *child = rule->child; child && left >= 0; child = child->next) {
        if (child->weight > 0 && fits(work, child, room)) {
            chosen = child;
            left -= child->weight;
        }
    }
    return chosen ? expand(work, chosen, room) : (run){0};
}

static run expand_repeat(filling *work, const fw_rule *rule, double room) {
    const fw_rule *child = rule->child;
    run whole = {0};
    for (size_t left = rule->times; left > 0 && !work->failed; left--) {
        double spare = room - whole.length - (double)left * child->least;
        append(work, &whole,
               expand(work, child, child->least + spare / (child->fills ? (double)left : 1)));
    }
    for (bool grew = rule->kind == FW_RULE_FILL; grew && fits(work, child, room - whole.length);) {
        run more = expand(work, child, room - whole.length);
        append(work, &whole, more);
        grew = more.first != 0;
    }
    return whole;
}

static run expand_by_kind(filling *work, const fw_rule *rule, double room) {
    switch (rule->kind) {
    case FW_RULE_MODULE:
        return add_module(work, rule);
    case FW_RULE_SEQUENCE:
        return expand_sequence(work, rule, room);
    case FW_RULE_TIMES:
    case FW_RULE_FILL:
        return expand_repeat(work, rule, room);
    default:
        return expand_choice(work, rule, room);
    }
}

static run expand(filling *work, const fw_rule *rule, double room) {
    if (work->failed || ++work->steps > MAX_STEPS) {
        return work->failed ? (run){0} : give_up(work);
    }
    run made = expand_by_kind(work, rule, room);
    if (!made.first && !work->failed && work->barren_left-- == 0) {
        fw_error_set(work->error, FW_ERROR_INPUT,
                     "the rule repeats a part that gives no module over %d times; lower its count",
                     MAX_BARREN);
        work->failed = true;
    }
    return made;
}

/** A part of the spline, and what fills it. */
typedef struct reach {
    double from, length;
    run modules;
} reach;

typedef struct layout {
    const fw_spline *spline;
    fw_path_columns path;
    double *length, *scale[3];
    const char **names;
    size_t row;
} layout;

static void place_module(layout *out, const fw_grammar_module *module, double from, double to) {
    fw_vec a = fw_vec_of(fw_spline_at(out->spline, from).position);
    fw_vec b = fw_vec_of(fw_spline_at(out->spline, to).position);
    double chord = fw_vec_length(fw_vec_sub(b, a));
    fw_vec forward = chord > ROUNDING * (to - from)
                         ? fw_vec_unit(fw_vec_sub(b, a))
                         : fw_vec_of(fw_spline_at(out->spline, from).forward);
    size_t row = out->row++;
    fw_path_columns_write(&out->path, row, fw_vec_scale(fw_vec_add(a, b), 0.5), forward,
                          (from + to) / 2);
    out->names[row] = module->name;
    out->length[row] = chord;
    if (out->scale[0]) {
        out->scale[0][row] = module->fixed ? 1 : chord / module->size;
        out->scale[1][row] = out->scale[2][row] = 1;
    }
}

static void lay_out(const filling *work, const reach *part, layout *out) {
    const fw_grammar_module *modules = work->how->modules;
    double stretchy = 0;
    double gaps = fw_spline_is_closed(out->spline) && !work->how->corners ? 0 : -1;
    for (uint32_t i = part->modules.first; i; i = work->items[i].next) {
        const fw_grammar_module *module = &modules[work->items[i].module];
        stretchy += module->fixed ? 0 : module->size;
        gaps++;
    }
    fw_grammar_fit fit = work->how->fit;
    double spare = part->length - part->modules.length;
    double stretch = fit == FW_FIT_STRETCH && stretchy > 0 ? 1 + spare / stretchy : 1;
    double gap = fit == FW_FIT_SPREAD && gaps > 0 ? spare / gaps : 0;
    bool centred = fit == FW_FIT_CENTRE || (fit == FW_FIT_SPREAD && gaps <= 0);
    double at = part->from + (centred ? spare / 2 : fit == FW_FIT_END ? spare : 0);
    for (uint32_t i = part->modules.first; i; i = work->items[i].next) {
        const fw_grammar_module *module = &modules[work->items[i].module];
        double end = at + module->size * (module->fixed ? 1 : stretch);
        place_module(out, module, at, end);
        at = end + gap;
    }
}

static bool write_table(const filling *work, const fw_spline *spline, const reach *parts,
                        size_t count, fw_table *table, fw_error *error) {
    layout out = {spline,
                  {.offset = work->how->offset, .upright = work->how->upright},
                  .names = fw_alloc(work->count, sizeof(char *), error)};
    bool written = out.names && fw_path_columns_add(&out.path, table, error) &&
                   fw_table_set_new(table, "length", FW_KIND_FLOAT, &out.length, error) &&
                   (work->how->fit != FW_FIT_STRETCH ||
                    fw_table_set_new(table, "scale", FW_KIND_VECTOR3, out.scale, error));
    for (size_t i = 0; written && work->items && i < count; i++) {
        lay_out(work, &parts[i], &out);
    }
    written = written && fw_table_set_texts(table, "module", out.names, error);
    free(out.names);
    return written;
}

static bool check_modules(const fw_grammar_params *how, fw_error *error) {
    for (size_t i = 0; i < how->module_count; i++) {
        const fw_grammar_module *module = &how->modules[i];
        if (!(module->size > 0 && isfinite(module->size))) {
            return fw_fail(error, FW_ERROR_INPUT, "the size of %s is %g; give one above 0",
                           module->name, module->size);
        }
    }
    return isfinite(how->offset) || fw_fail(error, FW_ERROR_USAGE, "give a finite offset");
}

static void fill_parts(filling *work, const fw_spline *spline, const fw_rule *rule, reach *parts,
                       size_t count) {
    size_t unfilled = 0;
    for (size_t i = 0; i < count; i++) {
        reach *part = &parts[i];
        part->from = fw_spline_span_start(spline, i);
        part->length = fw_spline_span_start(spline, count > 1 ? i + 1 : SIZE_MAX) - part->from;
        work->slack = ROUNDING * part->length;
        work->barren_left = MAX_BARREN;
        if (fits(work, rule, part->length)) {
            part->modules = expand(work, rule, part->length);
        } else if (unfilled++ == 0) {
            fw_note(&work->how->notes,
                    "a grammar's rule needs %.6g m, so a length of %.6g m is left empty",
                    rule->least, part->length);
        }
    }
}

fw_table *fw_grammar_fill(const fw_spline *spline, const fw_grammar_params *params,
                          fw_error *error) {
    fw_grammar_params how = params ? *params : (fw_grammar_params){0};
    filling work = {.how = &how, .error = error};
    fw_arena arena = {0};
    const fw_rule *rule = check_modules(&how, error) ? fw_rule_parse(&how, &arena, error) : NULL;
    size_t count = how.corners ? fw_spline_spans(spline) : 1;
    reach *parts = rule ? fw_arena_alloc(&arena, count, sizeof *parts, error) : NULL;
    if (parts) {
        fill_parts(&work, spline, rule, parts, count);
    }
    fw_table *table =
        parts && !work.failed ? fw_table_create_for("grammar", work.count, error) : NULL;
    if (table && !write_table(&work, spline, parts, count, table, error)) {
        fw_table_destroy(table);
        table = NULL;
    }
    free(work.items);
    fw_arena_clear(&arena);
    return table;
}
