/** The limits on a script's work and memory.
 *
 *  Instructions and bytes are counted, so those limits fall at the same place on every run. One
 *  instruction can call C for any length of time, and a node can hold any amount of memory, so CPU
 *  seconds and resident memory are watched as well. */
#ifndef FW_SCRIPT_BUDGET_H
#define FW_SCRIPT_BUDGET_H

#include "script/state.h"

/** A Lua state whose memory and instructions are counted, or NULL. */
lua_State *fw_budget_create_state(fw_script *script);

/** Gives the next run its instructions and seconds. */
void fw_budget_renew(fw_budget *budget);

/** Counts work done in C as so many instructions, and stops the script if it is past a limit. */
void fw_budget_spend(lua_State *lua, double instructions);

/** Counts memory outside Lua's heap, and stops the script if it is past the limit. `*account`
 *  grows by `bytes`; its owner gives that to fw_budget_release() in the end. */
void fw_budget_hold(lua_State *lua, double *account, double bytes);
void fw_budget_release(lua_State *lua, double *account);

/** These go round the reading of a file, which may rightly be slow. Give the second what the first
 *  returned. */
double fw_budget_begin_reading(void);
void fw_budget_end_reading(lua_State *lua, double began);

void fw_budget_explain_memory(const fw_budget *budget, fw_error *error);

#endif
