#include "field/user/rewrite.h"

#include "base/error.h"
#include "base/memory.h"
#include "field/glsl_tokens.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_NESTING = 256
};

/** Each list has a space on both sides of each word. */
static const char shared_words[] =
    " const in out inout struct void if else for while do switch case default break continue return"
    " true false precision highp mediump lowp precise defined"
    " float int uint bool double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3"
    " bvec4 dvec2 dvec3 dvec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2"
    " mat4x3 mat4x4 dmat2 dmat3 dmat4"
    " radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2"
    " log2 sqrt inversesqrt abs sign floor trunc round roundEven ceil fract mod modf min max clamp"
    " mix step smoothstep isnan isinf fma frexp ldexp length distance dot cross normalize"
    " faceforward reflect refract matrixCompMult outerProduct transpose determinant inverse"
    " lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all not"
    " floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat packUnorm2x16 packSnorm2x16"
    " packUnorm4x8 packSnorm4x8 packHalf2x16 unpackUnorm2x16 unpackSnorm2x16 unpackUnorm4x8"
    " unpackSnorm4x8 unpackHalf2x16 uaddCarry usubBorrow umulExtended imulExtended bitfieldExtract"
    " bitfieldInsert bitfieldReverse bitCount findLSB findMSB"
    " noise1 noise2 noise3 Noise NOISE_DEFAULTS NOISE_GRADIENT NOISE_VALUE NOISE_CELLULAR ";
static const char outside_words[] = " uniform layout buffer shared varying attribute discard ";
static const char loop_words[] = " for while do ";
static const char directives[] = " define undef if ifdef ifndef elif else endif ";

/** Where the word is in the list, or zero. */
static size_t find_word(const char *list, fw_token word) {
    char spaced[32];
    int length = snprintf(spaced, sizeof spaced, " %.*s ", word.length, word.start);
    const char *found = length < (int)sizeof spaced ? strstr(list, spaced) : NULL;
    return found ? (size_t)(found - list) + 1 : 0;
}

bool fw_user_code_may_declare(const char *name) {
    fw_token word = fw_token_first(name);
    return word.kind == FW_TOKEN_WORD && word.start == name && !name[word.length] &&
           !find_word(shared_words, word) && !find_word(outside_words, word) &&
           !fw_token_is(word, "field");
}

typedef struct rewriter {
    const fw_user_code *code;
    fw_text *glsl;
    fw_token before, at, next;
    /** By their places in shared_words: those that the code defines for itself. */
    bool own[sizeof shared_words];
    bool has_field;

    fw_token open[MAX_NESTING]; /**< Brackets. */
    int depth;
    int struct_depth;  /**< Of the members of the struct that is being declared, or zero. */
    bool initialising; /**< A global. */
    int conditions, condition_line; /**< Open #ifs, and the outermost's line. */
    int open_dos[MAX_NESTING + 1];  /**< At each depth, those whose `while` is still to come. */
    int head_depth;                 /**< Inside the ( ) of a `for` or a `while`, or zero. */
    fw_token loop;                  /**< That word. */
} rewriter;

static void start(rewriter *work) {
    work->at = (fw_token){0};
    work->next = fw_token_first(work->code->text);
    work->depth = 0;
}

static bool advance(rewriter *work) {
    work->before = work->at;
    work->at = work->next;
    work->next = fw_token_after(work->at);
    return work->at.kind != FW_TOKEN_END;
}

/** Fails with the token, then the message. */
static bool refuse(const rewriter *work, fw_token token, const char *message, fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT, "%s:%d: \"%.*s\" %s", work->code->source,
                   work->code->line + token.line - 1, FW_MIN(token.length, 60), token.start,
                   message);
}

/** A declaration outside any bracket is a name after another, and so is that of a macro. */
static void find_own_words(rewriter *work) {
    for (start(work); advance(work);) {
        fw_token word = work->at;
        work->depth += fw_token_is_any(word, "([{") - fw_token_is_any(word, ")]}");
        bool declares = word.in_directive
                            ? fw_token_is(work->before, "define")
                            : work->depth == 0 && work->before.kind == FW_TOKEN_WORD &&
                                  !work->before.in_directive &&
                                  !fw_token_is(work->before, "const") &&
                                  fw_token_is_any(work->next, "(={");
        if (declares && word.kind == FW_TOKEN_WORD) {
            work->own[find_word(shared_words, word)] = true;
            work->has_field |= fw_token_is(word, work->code->entry ? work->code->entry : "field");
        }
    }
}

static bool take_directive(rewriter *work, fw_error *error) {
    fw_token name = work->next;
    if (work->before.in_directive && !work->at.starts_line) {
        return refuse(work, work->at, "is not supported in a macro; write the names out", error);
    }
    if (!work->at.starts_line || name.starts_line || !find_word(directives, name)) {
        return refuse(work, name, "cannot follow # here; use only #define, #if and their kin",
                      error);
    }
    work->condition_line = work->conditions == 0 ? name.line : work->condition_line;
    bool opens = strncmp(name.start, "if", 2) == 0;
    if (work->conditions == 0 && name.start[0] == 'e') {
        return refuse(work, name, "has no #if before it; take it out", error);
    }
    work->conditions += opens - fw_token_is(name, "endif");
    fw_text_printf(work->glsl, "#%.*s", name.length, name.start);
    return advance(work);
}

static bool is_param(const rewriter *work) {
    const fw_arg *param = work->code->params;
    while (param && param->name && !fw_token_is(work->at, param->name)) {
        param++;
    }
    return param && param->name;
}

/** Goes before a loop's body. It also gives the loop a second way out, which makes what the body
 * sets a variable that merges two paths: see gpu/loop_guard.glsl. */
static void write_guard(const rewriter *work, fw_token loop) {
    fw_text_printf(work->glsl, " if (!user_turn(%d)) break; else ", loop.line);
}

/** `while (CONDITION)` becomes `for (;;) GUARD if (!(CONDITION)) break; else`, since a condition
 * may set variables too. */
static bool take_loop_word(rewriter *work, fw_error *error) {
    fw_token word = work->at;
    int *open_dos = &work->open_dos[work->depth];
    if (fw_token_is(word, "do")) {
        ++*open_dos;
        fw_text_printf(work->glsl, "do");
        write_guard(work, word);
        return true;
    }
    bool is_for = fw_token_is(word, "for");
    if (!is_for && *open_dos > 0 && fw_token_is_any(work->before, ";}")) {
        --*open_dos;
        fw_text_printf(work->glsl, "while");
        return true;
    }
    if (work->head_depth > 0 || !fw_token_is(work->next, "(")) {
        return refuse(work, word, "needs its own ( ) after it; write the loop out", error);
    }
    work->head_depth = work->depth + 1;
    work->loop = word;
    fw_text_printf(work->glsl, is_for ? "for" : "for (;;)");
    if (!is_for) {
        write_guard(work, word);
        fw_text_printf(work->glsl, "if (!");
    }
    return true;
}

static void end_loop_head(rewriter *work) {
    if (fw_token_is(work->loop, "for")) {
        write_guard(work, work->loop);
    } else {
        fw_text_printf(work->glsl, ") break; else ");
    }
    work->head_depth = 0;
}

static bool take_word(rewriter *work, fw_error *error) {
    fw_token word = work->at;
    size_t place = find_word(shared_words, word);
    bool shared = place && !work->own[place];
    // A member cannot be told from a swizzle where it is used, so it keeps its name.
    bool member = fw_token_is(work->before, ".") ||
                  (work->struct_depth > 0 && work->depth == work->struct_depth &&
                   fw_token_is_any(work->next, ";,["));
    if (find_word(outside_words, word)) {
        return refuse(work, word,
                      "has no place in a field; pass values in with params = {NAME = VALUE}",
                      error);
    }
    if (work->initialising && !word.in_directive && !member && is_param(work)) {
        return refuse(work, word, "has no value outside a function; use it in one, or in a #define",
                      error);
    }
    if (shared && find_word(loop_words, word)) {
        return take_loop_word(work, error);
    }
    if (shared && !member && word.length == 6 && strncmp(word.start, "noise", 5) == 0) {
        // GLSL has functions of these names, which return zero.
        fw_text_printf(work->glsl, "noise_%cd", word.start[5]);
    } else {
        fw_text_printf(work->glsl, "%s%.*s", shared || member ? "" : work->code->prefix,
                       word.length, word.start);
    }
    return true;
}

static bool take_mark(rewriter *work, fw_error *error) {
    fw_token mark = work->at;
    if (fw_token_is_any(mark, "([{")) {
        if (work->depth == MAX_NESTING) {
            return refuse(work, mark, "is nested too deep; use functions", error);
        }
        work->open[work->depth++] = mark;
    }
    bool closes = fw_token_is_any(mark, ")]}");
    // In ASCII each closing bracket is one or two after its own.
    int apart = work->depth > 0 ? mark.start[0] - work->open[work->depth - 1].start[0] : 0;
    if (closes && apart != 1 && apart != 2) {
        return work->depth > 0 ? refuse(work, work->open[work->depth - 1],
                                        "is not closed; add its partner", error)
                               : refuse(work, mark, "closes nothing; take it out", error);
    }
    if (work->depth == 0 && !mark.in_directive && fw_token_is_any(mark, "=;")) {
        work->initialising = fw_token_is(mark, "=");
    }
    fw_text_append(work->glsl, mark.start, 1);
    if (closes && work->depth == work->head_depth) {
        end_loop_head(work);
    }
    work->struct_depth = closes && work->depth == work->struct_depth ? 0 : work->struct_depth;
    work->depth -= closes;
    return true;
}

/** Keeps the token on its own line, and apart from the one before if it was. */
static void write_space(rewriter *work) {
    int line = FW_MAX(work->before.line, 1);
    for (; line < work->at.line; line++) {
        fw_text_printf(work->glsl, work->at.in_directive && !work->at.starts_line ? " \\\n" : "\n");
    }
    if (work->before.start && work->before.start + work->before.length != work->at.start &&
        !work->at.starts_line) {
        fw_text_printf(work->glsl, " ");
    }
}

static bool take_token(rewriter *work, fw_error *error) {
    write_space(work);
    switch (work->at.kind) {
    case FW_TOKEN_WORD:
        work->struct_depth = fw_token_is(work->at, "struct") ? work->depth + 1 : work->struct_depth;
        return take_word(work, error);
    case FW_TOKEN_NUMBER:
        fw_text_append(work->glsl, work->at.start, (size_t)work->at.length);
        return true;
    case FW_TOKEN_MARK:
        return fw_token_is(work->at, "#") ? take_directive(work, error) : take_mark(work, error);
    default:
        return refuse(work, work->at,
                      work->at.start[0] == '/' ? "starts a comment that has no end; add */"
                                               : "is not GLSL; take it out",
                      error);
    }
}

bool fw_user_code_rewrite(const fw_user_code *code, fw_text *glsl, fw_error *error) {
    rewriter work = {.code = code, .glsl = glsl};
    find_own_words(&work);
    for (start(&work); advance(&work);) {
        if (!take_token(&work, error)) {
            return false;
        }
    }
    fw_text_printf(glsl, "\n");
    if (work.depth > 0) {
        return refuse(&work, work.open[work.depth - 1], "is not closed; add its partner", error);
    }
    if (work.conditions > 0) {
        return refuse(&work, (fw_token){.start = "#if", .length = 3, .line = work.condition_line},
                      "is not closed; add #endif", error);
    }
    if (work.before.start && !work.before.in_directive && !fw_token_is_any(work.before, ";}")) {
        return refuse(&work, work.before, "ends the code in mid-statement; finish it", error);
    }
    if (!work.has_field && code->entry) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s:%d: the code has no function called %s; define it", code->source,
                       code->line, code->entry);
    }
    return work.has_field ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s:%d: the code has no function called field; define `float field(vec3 p)`",
                   code->source, code->line);
}
