#include "script/budget.h"

#include "base/shortage.h"
#include "script/failure.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#define MEBIBYTE (1024.0 * 1024)
#define INSTRUCTIONS_PER_HOOK 200
/** Building a long string is one instruction, so new memory counts as work. */
#define BYTES_PER_INSTRUCTION 16
#define LEAST_SECONDS 1
#define SECONDS_PER_INSPECTION 0.02
/** The most that one file counts against the limit of seconds. */
#define SECONDS_PER_FILE 0.25
/** Meshes and maps are larger than anything that a script builds by itself. */
#define RESIDENT_PER_COUNTED_BYTE 4
/** The collector cannot see what fields hold, so it is run whenever the process grows by this. */
#define GROWTH_PER_COLLECTION (256 * MEBIBYTE)
/** Lua's own heap stays small while a tree grows, so each little step would sweep much of it. */
#define BYTES_PER_STEP MEBIBYTE
#define RAISE_THE_LIMIT "or raise --script-limit"

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double peak_resident_bytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? 1024.0 * (double)usage.ru_maxrss : 0;
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
    fw_budget *budget = user;
    // For a new block, `old_size` is the kind of object.
    double growth = (double)size - (block ? (double)old_size : 0);
    if (size == 0) {
        free(block);
        budget->bytes -= growth;
        return NULL;
    }
    bool allowed = growth <= 0 || growth <= budget->bytes;
    void *resized = allowed ? realloc(block, size) : NULL;
    // Otherwise the script's limit, or its stack, would get the blame.
    if (allowed && !resized) {
        fw_count_shortage();
    }
    budget->bytes -= resized ? growth : 0;
    budget->instructions -= resized && growth > 0 ? growth / BYTES_PER_INSTRUCTION : 0;
    return resized;
}

static void count_instructions(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    fw_budget_spend(lua, lua_gethookcount(lua));
}

lua_State *fw_budget_create_state(fw_script *script) {
    fw_budget *budget = &script->budget;
    budget->scale = script->given.limit_scale > 0 ? script->given.limit_scale : 1;
    budget->bytes = floor(FW_MAX_SCRIPT_BYTES * budget->scale);
    lua_State *lua = lua_newstate(allocate, budget);
    if (lua) {
        // Every coroutine inherits both.
        *(fw_script **)lua_getextraspace(lua) = script;
        lua_sethook(lua, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_PER_HOOK);
    }
    return lua;
}

/** The watched limits also count the allocator's and the system's work, so they stay above that. */
static double seconds_allowed(const fw_budget *budget) {
    return fmax(FW_MAX_SCRIPT_CPU_SECONDS * budget->scale, LEAST_SECONDS);
}

static double growth_allowed(const fw_budget *budget) {
    return FW_MAX_SCRIPT_BYTES * fmax(RESIDENT_PER_COUNTED_BYTE * budget->scale, 1);
}

void fw_budget_renew(fw_budget *budget) {
    budget->instructions = FW_MAX_SCRIPT_INSTRUCTIONS * budget->scale;
    budget->cpu_deadline = seconds_on(CLOCK_THREAD_CPUTIME_ID) + seconds_allowed(budget);
    budget->peak_at_start = budget->peak_at_collection = peak_resident_bytes();
}

static void explain_bytes(double limit, fw_error *error) {
    fw_error_set(error, FW_ERROR_INPUT,
                 "the script needs more than %.0f MiB of memory; keep less, " RAISE_THE_LIMIT,
                 limit / MEBIBYTE);
}

void fw_budget_explain_memory(const fw_budget *budget, fw_error *error) {
    explain_bytes(FW_MAX_SCRIPT_BYTES * budget->scale, error);
}

static _Noreturn void stop_for_memory(lua_State *lua, double limit) {
    fw_error error;
    explain_bytes(limit, &error);
    fw_script_stop(lua, error.status, "%s", error.message);
}

static void inspect_process(lua_State *lua, fw_budget *budget) {
    fw_error error;
    if (!fw_progress_report(&fw_script_of(lua)->given.progress, 0, &error)) {
        fw_script_stop(lua, error.status, "%s", error.message);
    }
    if (seconds_on(CLOCK_THREAD_CPUTIME_ID) > budget->cpu_deadline) {
        fw_script_stop(lua, FW_ERROR_INPUT,
                       "the script is still running after %.3g seconds of CPU; end its "
                       "loop, " RAISE_THE_LIMIT,
                       seconds_allowed(budget));
    }
    double peak = peak_resident_bytes();
    double limit = growth_allowed(budget);
    if (peak - budget->peak_at_start > limit) {
        stop_for_memory(lua, limit);
    }
    if (peak - budget->peak_at_collection > GROWTH_PER_COLLECTION) {
        budget->peak_at_collection = peak;
        lua_gc(lua, LUA_GCCOLLECT);
    }
}

void fw_budget_spend(lua_State *lua, double instructions) {
    fw_script *script = fw_script_of(lua);
    fw_budget *budget = &script->budget;
    budget->instructions -= fmax(instructions, 0);
    if (budget->instructions < 0 || script->stop.status != FW_OK) {
        fw_script_stop(lua, FW_ERROR_INPUT,
                       "the script needs more than %.6g million instructions; end its "
                       "loop, " RAISE_THE_LIMIT,
                       FW_MAX_SCRIPT_INSTRUCTIONS * budget->scale / 1e6);
    }
    double now = seconds_on(CLOCK_MONOTONIC_COARSE);
    if (now >= budget->next_inspection) {
        budget->next_inspection = now + SECONDS_PER_INSPECTION;
        inspect_process(lua, budget);
    }
}

void fw_budget_hold(lua_State *lua, double *account, double bytes) {
    fw_budget *budget = &fw_script_of(lua)->budget;
    *account += bytes;
    budget->bytes -= bytes;
    budget->untold_bytes += bytes;
    if (budget->untold_bytes >= BYTES_PER_STEP) {
        lua_gc(lua, LUA_GCSTEP, (int)fmin(budget->untold_bytes / 1024, 1e6));
        budget->untold_bytes = 0;
    }
    if (budget->bytes < 0) {
        lua_gc(lua, LUA_GCCOLLECT);
    }
    if (budget->bytes < 0) {
        stop_for_memory(lua, FW_MAX_SCRIPT_BYTES * budget->scale);
    }
}

void fw_budget_release(lua_State *lua, double *account) {
    fw_script_of(lua)->budget.bytes += *account;
    *account = 0;
}

double fw_budget_begin_reading(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void fw_budget_end_reading(lua_State *lua, double began) {
    double seconds = seconds_on(CLOCK_THREAD_CPUTIME_ID) - began;
    fw_script_of(lua)->budget.cpu_deadline += fmax(seconds - SECONDS_PER_FILE, 0);
}
