/* objects.h: the file's objects and how they are connected, as far as is needed to see that assimp can follow them. */
#ifndef SINEWI_FBX_OBJECTS_H
#define SINEWI_FBX_OBJECTS_H

#include "formats/fbx/assimp/records.h"
#include "instances/table.h"

typedef struct fbx_connection {
    uint64_t parent, child;
    sinewi_bytes property; /* Empty unless it is to a property. */
} fbx_connection;

/* Set the source and by_id.keys.context, and zero the rest. */
typedef struct fbx_objects {
    sinewi_source *source;
    sinewi_table by_id;
    struct fbx_object *current;
    SINEWI_ARRAY(fbx_connection) connections;
    size_t wearer_count; /* The nodes that have a mesh, once it is finished. */
} fbx_objects;

/* For each record in turn. */
void sinewi_fbx_objects_note(fbx_objects *objects, const fbx_record *record);
/* Fails the load if they are unsound, and frees them. */
void sinewi_fbx_objects_finish(fbx_objects *objects);

#endif
