#include "script/pattern_cost.h"

#include <ctype.h>
#include <string.h>

/** Lua refuses a pattern before either of these is reached. */
#define MAX_DEPTH 256
#define MAX_CAPTURES 40
#define BYTES_PER_STEP 32.0

typedef unsigned char byte;

typedef struct rehearsal {
    const byte *subject, *subject_end, *pattern_end;
    double steps, limit;
    bool refused; /**< Lua raises an error here, which ends the search. */
    struct {
        const byte *start, *end; /**< An open capture has no end. */
    } captures[MAX_CAPTURES];
    int capture_count;
} rehearsal;

static bool is_over(const rehearsal *run) {
    return run->refused || run->steps > run->limit;
}

static const byte *refuse(rehearsal *run) {
    run->refused = true;
    return NULL;
}

static int is_nul(int letter) {
    return letter == 0;
}

/** Whether %name matches `letter`. */
static bool escape_has(byte name, byte letter) {
    static const char names[] = "acdglpsuwxz";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph,  islower, ispunct,
                                        isspace, isupper, isalnum, isxdigit, is_nul};
    const char *found = name ? strchr(names, tolower(name)) : NULL;
    return found ? !tests[found - names](letter) == !islower(name) : name == letter;
}

/** The end of the class that starts at `first`: a letter, an escape or a set. */
static const byte *skip_class(rehearsal *run, const byte *first) {
    const byte *at = first + 1;
    if (*first == '[') {
        const byte *members = at + (at < run->pattern_end && *at == '^');
        for (at = members; at < run->pattern_end && (*at != ']' || at == members);) {
            at += *at == '%' && at + 1 < run->pattern_end ? 2 : 1;
        }
        run->steps += (double)(at - first);
    }
    return *first != '[' && *first != '%' ? at : at < run->pattern_end ? at + 1 : refuse(run);
}

static bool class_has(rehearsal *run, const byte *first, const byte *end, byte letter) {
    run->steps += (double)(end - first);
    if (*first != '[') {
        return *first == '%' ? escape_has(first[1], letter) : *first == '.' || *first == letter;
    }
    bool inverted = first[1] == '^';
    bool found = false;
    for (const byte *at = first + 1 + inverted; at < end - 1 && !found;) {
        int length = *at == '%' ? 2 : at[1] == '-' && at + 3 < end ? 3 : 1;
        found = length == 2 ? escape_has(at[1], letter) : *at <= letter && letter <= at[length - 1];
        at += length;
    }
    return found != inverted;
}

static const byte *pass_balance(rehearsal *run, const byte *text, byte open, byte close) {
    if (text == run->subject_end || *text != open) {
        return NULL;
    }
    for (size_t unclosed = 1; ++text < run->subject_end; run->steps++) {
        if (*text == close && --unclosed == 0) {
            return text + 1;
        }
        unclosed += *text != close && *text == open;
    }
    return NULL;
}

/** Passes %b, %f or a back-reference, none of which can be tried in a second way. */
static const byte *pass_special(rehearsal *run, const byte *text, const byte **pattern) {
    byte kind = (*pattern)[1];
    const byte *rest = *pattern += 2;
    if (kind == 'b') {
        if (run->pattern_end - rest < 2) {
            return refuse(run);
        }
        *pattern += 2;
        return pass_balance(run, text, rest[0], rest[1]);
    }
    if (kind == 'f') {
        *pattern = rest < run->pattern_end && *rest == '[' ? skip_class(run, rest) : refuse(run);
        bool enters = *pattern &&
                      !class_has(run, rest, *pattern, text > run->subject ? text[-1] : 0) &&
                      class_has(run, rest, *pattern, text < run->subject_end ? *text : 0);
        return enters ? text : NULL;
    }
    int which = kind - '1';
    if (which < 0 || which >= run->capture_count || !run->captures[which].end) {
        return refuse(run);
    }
    const byte *start = run->captures[which].start;
    if (!start || run->captures[which].end - start > run->subject_end - text) {
        return NULL;
    }
    size_t length = (size_t)(run->captures[which].end - start);
    run->steps += (double)length / BYTES_PER_STEP;
    return memcmp(start, text, length) == 0 ? text + length : NULL;
}

static const byte *follow(rehearsal *run, const byte *text, const byte *pattern, int depth);

static const byte *follow_bracket(rehearsal *run, const byte *text, const byte *pattern,
                                  int depth) {
    int count = run->capture_count;
    int which = count;
    bool opens = *pattern == '(';
    bool position = opens && pattern + 1 < run->pattern_end && pattern[1] == ')';
    while (!opens && --which >= 0 && run->captures[which].end) {
    }
    if (which < 0 || which == MAX_CAPTURES) {
        return refuse(run);
    }
    if (opens) {
        // A position has no text, so no back-reference matches it.
        run->captures[run->capture_count++].start = position ? NULL : text;
    }
    run->captures[which].end = opens && !position ? NULL : text;
    const byte *end = follow(run, text, pattern + 1 + position, depth + 1);
    run->captures[which].end = NULL;
    run->capture_count = count;
    return end;
}

/** Tries each number of the class `first` that the mark at `mark` allows, in Lua's order. */
static const byte *follow_repeat(rehearsal *run, const byte *text, const byte *first,
                                 const byte *mark, int depth) {
    size_t count = 0;
    size_t most = *mark == '?' ? 1 : (size_t)(run->subject_end - text);
    while (*mark != '-' && count < most && !is_over(run) &&
           class_has(run, first, mark, text[count])) {
        count++;
    }
    // The caller tries ? with none, since that adds no depth.
    size_t least = *mark == '+' || *mark == '?';
    for (;; count = *mark == '-' ? count + 1 : count - 1) {
        const byte *end = follow(run, text + count, mark + 1, depth + 1);
        bool last = *mark == '-' ? count == most || !class_has(run, first, mark, text[count])
                                 : count <= least;
        if (end || last || is_over(run)) {
            return end;
        }
    }
}

/** The end of the match of `pattern` at `text`, or NULL. */
static const byte *follow(rehearsal *run, const byte *text, const byte *pattern, int depth) {
    run->refused |= depth > MAX_DEPTH;
    run->steps++;
    while (text && !is_over(run) && pattern < run->pattern_end) {
        bool last = pattern + 1 == run->pattern_end;
        if (*pattern == '(' || *pattern == ')') {
            return follow_bracket(run, text, pattern, depth);
        }
        if (*pattern == '$' && last) {
            return text == run->subject_end ? text : NULL;
        }
        run->steps++;
        if (*pattern == '%' && !last &&
            (pattern[1] == 'b' || pattern[1] == 'f' || isdigit(pattern[1]))) {
            text = pass_special(run, text, &pattern);
            continue;
        }
        const byte *mark = skip_class(run, pattern);
        if (!mark) {
            return NULL;
        }
        bool fits = text < run->subject_end && class_has(run, pattern, mark, *text);
        bool repeats = mark < run->pattern_end && *mark && strchr("*+-?", *mark);
        if (repeats && fits) {
            const byte *end = follow_repeat(run, text, pattern, mark, depth);
            if (end || *mark != '?') {
                return end;
            }
        } else if (!repeats || *mark == '+') {
            text = fits ? text + 1 : NULL;
        }
        pattern = mark + repeats;
    }
    return is_over(run) ? NULL : text;
}

static double plain_steps(const fw_search *search, double limit) {
    size_t length = search->pattern_length;
    double steps = 0;
    for (size_t at = search->start; at + length <= search->subject_length && steps <= limit; at++) {
        bool starts = length == 0 || search->subject[at] == search->pattern[0];
        steps += starts ? 1 + (double)length / BYTES_PER_STEP : 1 / BYTES_PER_STEP;
        if (starts && memcmp(search->subject + at, search->pattern, length) == 0) {
            break;
        }
    }
    return steps;
}

double fw_search_steps(const fw_search *search, double limit) {
    if (search->plain) {
        return plain_steps(search, limit);
    }
    const byte *subject = (const byte *)search->subject;
    const byte *pattern = (const byte *)search->pattern;
    rehearsal run = {.subject = subject,
                     .subject_end = subject + search->subject_length,
                     .pattern_end = pattern + search->pattern_length,
                     .limit = limit};
    bool anchored = search->anchors && search->pattern_length > 0 && *pattern == '^';
    const byte *last_end = NULL;
    double matches = 0;
    for (size_t at = search->start;
         at <= search->subject_length && matches < search->matches && !is_over(&run);) {
        const byte *end = follow(&run, subject + at, pattern + anchored, 0);
        if (anchored) {
            break;
        }
        bool fresh = end && end != last_end;
        matches += fresh;
        at = fresh ? (size_t)(end - subject) : at + 1;
        last_end = fresh ? end : last_end;
    }
    return run.steps;
}
