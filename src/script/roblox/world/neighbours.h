/* neighbours.h: the files beside a script, as ModuleScripts and Folders in ReplicatedStorage.
 *
 * Each is made when it is first asked for by name, so a script that requires nothing sees nothing. The storage
 * services, the script itself and the character that holds it all answer for the script's own folder. */
#ifndef SINEWI_ROBLOX_NEIGHBOURS_H
#define SINEWI_ROBLOX_NEIGHBOURS_H

#include "script/roblox/roblox.h"

/* The child of that name, from the tree or else from a file; or NULL. */
sinewi_instance *sinewi_child_or_neighbour(lua_State *L, const sinewi_instance *parent, const char *name);
/* Before its children are listed: gives a Folder or a ModuleScript that stands for a folder all that is in there. */
void sinewi_fill_folder(lua_State *L, const sinewi_instance *parent, bool with_descendants);

/* Pushes what `script` is in that file. */
void sinewi_push_script_of_file(lua_State *L, const char *path, bool is_main);
/* Pushes the path of the file that a ModuleScript stands for, or nil. */
const char *sinewi_push_file_of_module(lua_State *L, const sinewi_instance *module);

#endif
