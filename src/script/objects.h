/** The library's own kinds of Lua value. None can be changed once it is made. */
#ifndef FW_SCRIPT_OBJECTS_H
#define FW_SCRIPT_OBJECTS_H

#include "script/state.h"

/* The names of their metatables, which also describe them in messages. */
#define FW_LUA_FIELD "a field"
#define FW_LUA_POINTS "a table of points"
#define FW_LUA_SCENE "a scene"
#define FW_LUA_VECTOR "a vector"

/** Its user value holds its children, so that their memory is counted for as long as it lives. */
typedef struct fw_lua_field {
    fw_field *field;
    double bytes;
} fw_lua_field;

typedef struct fw_lua_points {
    fw_table *table;
    double bytes;
} fw_lua_points;

/** Makes the metatable of a kind. Indexing a value looks in `methods`, and then calls `index`,
 *  which may be NULL, and returns 0 for a key that it lacks. Leaves the table of methods pushed. */
void fw_define_object(lua_State *lua, const char *kind, const luaL_Reg *metamethods,
                      const luaL_Reg *methods, lua_CFunction index);

/** Pushes a value of a kind, with zeros in its memory and one user value. */
void *fw_push_object(lua_State *lua, const char *kind, size_t size);

/** The memory of the value at index 1, which a method was called on. */
void *fw_check_self(lua_State *lua, const char *kind);

/** Pushes a table of the registry that does not keep its keys, "k", or its values, "v", alive. */
void fw_push_weak_table(lua_State *lua, const char *name, const char *mode);

/* Each kind's file defines it. */
void fw_define_fields(lua_State *lua);
void fw_define_scenes(lua_State *lua);
void fw_define_vectors(lua_State *lua);

/** Pushes the function of a node, whatever the script has done with its name. */
void fw_push_node(lua_State *lua, const char *name);

/** Reads a vector, or a table of two or three numbers, or one with x, y and perhaps z. */
bool fw_read_vector(lua_State *lua, int index, double vector[3]);
void fw_push_vector(lua_State *lua, const double vector[3]);

/** Pushes `from + (to - from) * share`, for numbers, vectors and colours. */
void fw_push_mix(lua_State *lua, int from, int to, double share);

#endif
