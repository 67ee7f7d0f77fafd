/* fbx.c: our own walk over an FBX file, binary or text. assimp does not survive damaged files, so its place is taken
 * by an importer that refuses all. Compile with FUZZ_THROUGH_ASSIMP to reach our code beyond it, and expect its
 * crashes. Dictionary: src/formats/fbx fuzz/seeds/fbx */
#include "support/assets.h"
#include "support/mutate.h"

#include <stdio.h>
#include <string.h>

#if !defined(FUZZ_THROUGH_ASSIMP)
struct aiScene;
struct aiScene *sinewi_assimp_import(const void *bytes, size_t size, char *cause, size_t cause_size);
void sinewi_assimp_free(struct aiScene *scene);

struct aiScene *sinewi_assimp_import(const void *bytes, size_t size, char *cause, size_t cause_size)
{
    /* All that it was given must be there to read. */
    (void)snprintf(cause, cause_size, "%u", choice_for(bytes, size));
    return NULL;
}

void sinewi_assimp_free(struct aiScene *scene)
{
    (void)scene;
}
#endif

typedef struct record {
    int depth;
    uint64_t value_count;
    const char *name, *values;
    size_t size;
} record;

#define VALUES(bytes) bytes, sizeof(bytes) - 1
#define ID(byte) "L" byte "\0\0\0\0\0\0\0"
#define ARRAY(type, count, deflated, size) type count "\0\0\0" deflated "\0\0\0" size "\0\0\0"

static const record records[] = {
    {0, 0, "Objects", VALUES("")},
    {1, 2, "Model", VALUES(ID("\1") "S\6\0\0\0Hip\0\1M")},
    {1, 1, "Geometry", VALUES(ID("\2"))},
    {2, 1, "Vertices", VALUES(ARRAY("f", "\3", "\0", "\x0c") "\0\0\0\0\0\0\x80\x3f\0\0\0\0")},
    {1, 1, "Deformer", VALUES(ID("\3"))},
    {2, 1, "Indexes", VALUES(ARRAY("i", "\1", "\1", "\x0f") "\x78\1\1\4\0\xfb\xff\0\0\0\0\0\4\0\1")},
    {2, 1, "DeformPercent", VALUES("D\0\0\0\0\0\0\x39\x40")},
    {1, 2, "AnimationStack", VALUES(ID("\4") "S\4\0\0\0Kick")},
    {2, 2, "P", VALUES("S\x09\0\0\0LocalStop" ID("\x7f"))},
    {1, 1, "AnimationCurve", VALUES(ID("\5"))},
    {2, 1, "KeyTime", VALUES(ARRAY("l", "\2", "\0", "\x10") "\0\0\0\0\0\0\0\0\0\0\0\0\x0a\0\0\0")},
    {2, 1, "KeyValueFloat", VALUES(ARRAY("f", "\2", "\0", "\x08") "\0\0\0\0\0\0\xb4\x42")},
    {2, 1, "KeyAttrFlags", VALUES(ARRAY("i", "\1", "\0", "\4") "\x08\0\0\0")},
    {0, 0, "Connections", VALUES("")},
    {1, 3, "C", VALUES("S\2\0\0\0OO" ID("\1") ID("\0"))},
    {1, 3, "C", VALUES("S\2\0\0\0OO" ID("\2") ID("\1"))},
    {1, 3, "C", VALUES("S\2\0\0\0OO" ID("\3") ID("\2"))},
};

/* A record starts with where it ends, how many values it has and their size, in numbers of this width. */
static void add_binary_seed(uint32_t version, size_t width)
{
    uint8_t file[2048] = "Kaydara FBX Binary  \0\x1a";
    memcpy(file + 23, &version, sizeof version);
    uint64_t at = 27, starts[3] = {0};
    for (const record *r = records; r < records + COUNT(records); r++) {
        starts[r->depth] = at;
        memcpy(file + at + width, &r->value_count, width);
        memcpy(file + at + 2 * width, &(uint64_t){r->size}, width);
        at += 3 * width;
        at += (size_t)snprintf((char *)file + at, sizeof file - at, "%c%s", (int)strlen(r->name), r->name);
        memcpy(file + at, r->values, r->size);
        at += r->size;
        for (int depth = 0; depth <= r->depth; depth++) {
            memcpy(file + starts[depth], &at, width);
        }
    }
    add_seed(file, (size_t)at + 3 * width + 1);
}

void make_seeds(void)
{
    add_binary_seed(7400, 4);
    add_binary_seed(7500, 8);
}

void try_input(const uint8_t *data, size_t size)
{
    try_file(data, size, NULL);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return (size > 0 && data[0] == 'K' ? mutate_binary : mutate_text)(data, size, room, seed);
}
