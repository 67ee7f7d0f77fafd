/* registry.h: clips by id, for code that names an animation by a string and has no file for it.
 * Every call counts as changing the registry. */
#ifndef SINEW_REGISTRY_H
#define SINEW_REGISTRY_H

#include "clip.h"

typedef struct sinew_registry sinew_registry;

SINEW_API sinew_result sinew_registry_create(sinew_context *context, sinew_registry **out_registry, sinew_error *error);
SINEW_API void sinew_registry_release(sinew_registry *registry);

/* Keeps a copy of the clip as it is now. The id is 32 hexadecimal digits that depend only on the
 * clip's content, and it lives as long as the registry. */
SINEW_API sinew_result sinew_registry_add(sinew_registry *registry, const sinew_clip *clip, const char **out_id,
                                          sinew_error *error);

/* Gives an id of your choosing to the clip itself, in place of any that had it. NULL frees the id. */
SINEW_API sinew_result sinew_registry_set(sinew_registry *registry, const char *id, sinew_clip *clip,
                                          sinew_error *error);

/* The clip, borrowed until its id is set again; or NULL, with the reason in `error`. Unless it has
 * been set, "rbxassetid://NAME" is R15's stock clip of that name. Nothing is ever fetched. */
SINEW_API sinew_clip *sinew_registry_find(sinew_registry *registry, const char *id, sinew_error *error);

/* Every id so far, in the order that they were first used; NULL past the last. */
SINEW_API const char *sinew_registry_id(const sinew_registry *registry, int32_t index);

#endif
