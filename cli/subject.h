/* subject.h: what a command works on: a file, and the rig and clip that its options choose. */
#ifndef CLI_SUBJECT_H
#define CLI_SUBJECT_H

#include "command.h"
#include "platform.h"

#include <sinew/load.h>
#include <sinew/sinew.h>

extern const option load_options[]; /* For open_subject(). */
extern const option clip_options[]; /* For choose_clip(). */
extern const option json_options[];

/* What a subject had before its clip was adapted. */
typedef struct unadapted {
    sinew_asset *body; /* NULL when it has not been. */
    int32_t rig_index;
    sinew_clip *clip;
} unadapted;

typedef struct subject {
    sinew_context *context;
    const char *path;
    sinew_asset *asset;
    /* The asset whose rig and shapes are posed: the same one, or what --rig names, or for a clip
     * with no rig in its file, a built-in or a bare one. These three change when a clip is chosen. */
    sinew_asset *body;
    int32_t rig_index;
    sinew_rig *rig;   /* NULL, until a clip is chosen, for a file with no rig and no clip. */
    sinew_clip *clip; /* NULL for the rest pose. */
    int32_t clip_index;
    sinew_asset *target; /* What --to names, once it has been needed. */
    unadapted own;
    sinew_block *block; /* When the body is a skin or `block`: the live one that its asset was made from. */
} subject;

/* Each prints its own errors and warnings. Close the subject whatever they return. */
exit_status open_subject(subject *s, const arguments *args, const sinew_context_desc *context_desc);
exit_status choose_clip(subject *s, const arguments *args);
/* choose_clip() does this for the clip that it chooses: finds its rig, and adapts it. It may be NULL. */
exit_status use_clip(subject *s, const arguments *args, sinew_clip *clip);
exit_status choose_rig(subject *s, const arguments *args, const sinew_clip *clip);
void close_subject(subject *s);

/* The clip as its file has it. */
static inline sinew_clip *own_clip(const subject *s)
{
    return s->own.body != NULL ? s->own.clip : s->clip;
}

/* A file or a built-in. */
exit_status load_asset(const subject *s, const arguments *args, const char *path, sinew_asset **out_asset);
void warn_of_unmatched(const char *path, const sinew_clip *clip, const sinew_rig *rig);
sinew_load_desc load_settings(const arguments *args);
bool has_format(const sinew_asset *asset, const char *format);
bool has_warning(const sinew_asset *asset, const char *message);

/* The command line, as if `file` were its only one. Free its items with free_block(). */
arguments arguments_for_file(const arguments *args, const char *file);

/* Prints the error, if it is one. */
exit_status report(sinew_result result, const sinew_error *error);
exit_status refuse(const char *path, const char *cause);

/* Zeroed and aligned to 64, to be freed with free_block(). It ends the program when memory runs out. */
void *allocate_block(size_t count, size_t item_size);
void free_block(void *block);
/* A block of the first characters of a text. */
char *copy_part(const char *text, size_t length);

#endif
