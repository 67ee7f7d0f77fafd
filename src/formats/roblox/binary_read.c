/* binary_read.c: a binary model or place, into the tree. */
#include "formats/roblox/chunks.h"
#include "formats/roblox/containers.h"
#include "formats/roblox/layouts.h"

/* Enough of a PROP chunk to tell whether its name is in the class table. */
enum { PROPERTY_HEAD_SIZE = 96 };

/* The instances of one INST chunk, which are numbered one after another. */
typedef struct group {
    sinewi_class *class;
    int32_t first, count;
} group;

typedef struct binary_reader {
    sinewi_tree_reader *base;
    sinewi_source *source;
    sinewi_tree *tree;
    sinewi_arena scratch;
    sinewi_inflater inflater;
    sinewi_chunk chunk;
    sinewi_cursor in;

    sinewi_table groups;
    SINEWI_ARRAY(sinewi_instance *) instances;
    /* Referents are any keys at all, but nearly always count from 0: those need no hashing. */
    SINEWI_ARRAY(sinewi_instance *) low_referents;
    sinewi_table other_referents;
    sinewi_chunk shared_chunk; /* Read only once a property needs it. */
    SINEWI_ARRAY(sinewi_shared *) shared;
} binary_reader;

/* One PROP chunk's instances. */
typedef struct column {
    sinewi_instance **instances;
    size_t count;
    const char *name;
    sinewi_type type;
} column;

bool sinewi_is_roblox_binary(sinewi_bytes bytes)
{
    return bytes.size >= 8 && memcmp(bytes.data, SINEWI_BINARY_MAGIC, 8) == 0;
}

static bool ok(binary_reader *r)
{
    return sinewi_reader_ok(r->base) && !r->in.overran;
}

static bool enough_memory(binary_reader *r, bool allocated)
{
    r->tree->out_of_memory = r->tree->out_of_memory || !allocated;
    return sinewi_reader_ok(r->base) && allocated;
}

/* One value of a field, from its byte planes. */
static uint64_t decode_field(const uint8_t *planes, size_t count, size_t index, char field)
{
    uint64_t bits = 0;
    for (size_t k = 0, size = sinewi_field_size(field); k < size; k++) {
        bits = bits << 8 | planes[k * count + index];
    }
    switch (field) {
    case 'i':
    case 'l': return bits >> 1 ^ (0 - (bits & 1));
    case 'f': return bits >> 1 | (bits & 1) << 31;
    case 'q': return bits >> 1 | bits << 63;
    default: return bits;
    }
}

/* Referents are stored as differences, so `referent` holds the one before. */
static sinewi_instance *next_referent(const binary_reader *r, const uint8_t *planes, size_t count, size_t index,
                                      uint32_t *referent)
{
    *referent += (uint32_t)decode_field(planes, count, index, 'i');
    sinewi_instance *low = *referent < (uint32_t)r->low_referents.capacity ? r->low_referents.items[*referent] : NULL;
    return low ? low : sinewi_table_find(&r->other_referents, referent, sizeof *referent);
}

static void remember_referent(binary_reader *r, uint32_t referent, sinewi_instance *instance)
{
    if (referent / 4 <= r->source->bytes.size / 16 + (size_t)r->instances.capacity) {
        if (enough_memory(r, SINEWI_RESERVE(r->source->context, r->low_referents, (int64_t)referent + 1))) {
            r->low_referents.items[referent] = instance;
        }
        return;
    }
    sinewi_table_entry *entry = sinewi_table_enter(&r->other_referents, &referent, sizeof referent);
    if (enough_memory(r, entry != NULL)) {
        entry->value = instance;
    }
}

static void read_instances(binary_reader *r)
{
    const uint32_t id = sinewi_take_u32(&r->in);
    const sinewi_bytes name = sinewi_take_counted(&r->in, 1);
    const bool is_service = sinewi_take_u8(&r->in) != 0;
    const sinewi_bytes referents = sinewi_take_counted(&r->in, 4);
    const size_t count = referents.size / 4;
    if (!ok(r) || !sinewi_source_spend(r->source, count, 2 * sizeof(void *))) {
        return;
    }
    sinewi_table_entry *entry = sinewi_table_enter(&r->groups, &id, sizeof id);
    sinewi_class *class = sinewi_tree_class(r->tree, (const char *)name.data, name.size);
    group *made = SINEWI_NEW(&r->scratch, group, 1);
    const int64_t total = r->instances.count + (int64_t)count;
    if (!enough_memory(r, entry && class && made && SINEWI_RESERVE(r->source->context, r->instances, total + 1))) {
        return;
    }
    if (entry->value != NULL) {
        sinewi_chunk_fail(r->source, &r->chunk, "repeats the class id %u", id);
    }
    *made = (group){class, r->instances.count, (int32_t)count};
    entry->value = made;
    class->is_service = is_service;
    uint32_t referent = 0;
    for (size_t i = 0; i < count && ok(r); i++) {
        if (next_referent(r, referents.data, count, i, &referent) != NULL || referent == UINT32_MAX) {
            sinewi_chunk_fail(r->source, &r->chunk, "gives a %s the referent %d, which is nil or already taken",
                              class->name, (int32_t)referent);
        }
        r->instances.items[r->instances.count] = sinewi_reader_create(r->base, class);
        remember_referent(r, referent, r->instances.items[r->instances.count++]);
    }
}

static void push(binary_reader *r, const column *c, size_t index, const void *data, size_t size)
{
    if (ok(r)) {
        sinewi_reader_push(r->base, c->instances[index], c->name, c->type, data, size);
    }
}

static void read_fields(binary_reader *r, const column *c)
{
    const char *fields = sinewi_layouts[c->type].fields;
    const size_t size = sinewi_fields_size(fields, SIZE_MAX);
    const uint8_t *data = sinewi_take(&r->in, c->count, size);
    for (size_t i = 0; data != NULL && i < c->count && ok(r); i++) {
        uint8_t value[sizeof(sinewi_cframe)];
        const bool in_planes = fields[0] >= 'a';
        const uint8_t *planes = data;
        for (size_t place = 0; in_planes && fields[place] != '\0'; place++) {
            const size_t field = sinewi_field_at(c->type, place), width = sinewi_field_size(fields[field]);
            const uint64_t bits = decode_field(planes, c->count, i, fields[field]);
            memcpy(value + sinewi_fields_size(fields, field), &bits, width);
            planes += width * c->count;
        }
        push(r, c, i, in_planes ? value : data + i * size, size);
    }
}

static void read_cframes(binary_reader *r, const column *c)
{
    const bool optional = c->type == SINEWI_TYPE_OPTIONAL_CFRAME;
    sinewi_take(&r->in, optional, 1);
    sinewi_cursor rotations = r->in;
    for (size_t i = 0; i < c->count; i++) {
        sinewi_take(&r->in, sinewi_take_u8(&r->in) == 0, 9 * sizeof(float));
    }
    const uint8_t *positions = sinewi_take(&r->in, c->count, 3 * sizeof(float));
    const uint8_t *present = sinewi_take(&r->in, optional ? 1 + c->count : 0, 1);
    for (size_t i = 0; positions != NULL && present != NULL && i < c->count && ok(r); i++) {
        sinewi_cframe cframe;
        const uint8_t id = sinewi_take_u8(&rotations);
        for (int k = 0; id == 0 && k < 9; k++) {
            cframe.rotation[k] = sinewi_take_float(&rotations);
        }
        if (id != 0 && !sinewi_rotation_of_id(id, cframe.rotation)) {
            sinewi_chunk_fail(r->source, &r->chunk, "gives %s the unknown rotation id 0x%02x", c->name, id);
        }
        for (size_t axis = 0; axis < 3; axis++) {
            const uint32_t bits = (uint32_t)decode_field(positions + 4 * axis * c->count, c->count, i, 'f');
            memcpy(&cframe.position[axis], &bits, sizeof bits);
        }
        push(r, c, i, &cframe, optional && !present[1 + i] ? 0 : sizeof cframe);
    }
}

static void read_references(binary_reader *r, const column *c)
{
    const uint8_t *planes = sinewi_take(&r->in, c->count, 4);
    uint32_t referent = 0;
    for (size_t i = 0; planes != NULL && i < c->count; i++) {
        const sinewi_instance *target = next_referent(r, planes, c->count, i, &referent);
        r->base->dangling_count += target == NULL && referent != UINT32_MAX;
        push(r, c, i, &target, sizeof target);
    }
}

static void load_shared_strings(binary_reader *r)
{
    sinewi_inflater inflater = {0};
    sinewi_cursor in = sinewi_chunk_open(r->source, &inflater, &r->shared_chunk, SIZE_MAX);
    sinewi_take_u32(&in);
    for (uint32_t left = sinewi_take_u32(&in); left > 0 && !in.overran && ok(r); left--) {
        sinewi_take(&in, 16, 1);
        const sinewi_bytes text = sinewi_take_counted(&in, 1);
        if (sinewi_source_spend(r->source, sizeof(sinewi_shared) + text.size, 1)) {
            sinewi_shared *shared = sinewi_tree_share(r->tree, text.data, text.size);
            enough_memory(r, SINEWI_PUSH(r->source->context, r->shared, shared));
        }
    }
    if (in.overran) {
        sinewi_chunk_fail(r->source, &r->shared_chunk, "ends before all the strings that it counts");
    }
    sinewi_inflater_free(&inflater, r->source->context);
    r->shared_chunk.raw_size = 0;
}

static void read_shared(binary_reader *r, const column *c)
{
    if (r->shared_chunk.raw_size > 0) {
        load_shared_strings(r);
    }
    const uint8_t *planes = sinewi_take(&r->in, c->count, 4);
    for (size_t i = 0; planes != NULL && i < c->count && ok(r); i++) {
        const uint64_t index = decode_field(planes, c->count, i, 'u');
        if (index >= (uint64_t)r->shared.count) {
            sinewi_chunk_fail(r->source, &r->chunk, "gives %s shared string %u, and the file has %d", c->name,
                              (unsigned)index, r->shared.count);
            return;
        }
        push(r, c, i, &r->shared.items[index], sizeof(sinewi_shared *));
    }
}

static void read_content(binary_reader *r, const column *c)
{
    enum { NONE, ADDRESS };
    const uint8_t *kinds = sinewi_take(&r->in, c->count, 4);
    sinewi_take_u32(&r->in);
    for (size_t i = 0; kinds != NULL && i < c->count && ok(r); i++) {
        const uint64_t kind = decode_field(kinds, c->count, i, 'i');
        const sinewi_bytes address = kind == ADDRESS ? sinewi_take_counted(&r->in, 1) : (sinewi_bytes){kinds, 0};
        if (kind != NONE && kind != ADDRESS) {
            sinewi_source_warn(r->source, "%s.%s holds an object, which cannot be kept", c->instances[i]->class->name,
                               c->name);
        }
        push(r, c, i, address.data, address.size);
    }
}

/* The types whose values differ in length, and follow one another. */
static sinewi_bytes take_value(sinewi_cursor *in, sinewi_type type)
{
    const sinewi_cursor start = *in;
    switch (type) {
    case SINEWI_TYPE_NUMBER_SEQUENCE:
    case SINEWI_TYPE_COLOR_SEQUENCE: return sinewi_take_counted(in, sinewi_point_size(type));
    case SINEWI_TYPE_PHYSICAL: sinewi_take(in, sinewi_physical_size(sinewi_take_u8(in)), 1); break;
    case SINEWI_TYPE_FONT:
        sinewi_take_counted(in, 1);
        sinewi_take(in, 3, 1);
        sinewi_take_counted(in, 1);
        break;
    default: return sinewi_take_counted(in, 1);
    }
    return (sinewi_bytes){start.at, start.left - in->left};
}

static void read_values(binary_reader *r, const column *c)
{
    if (c->type == SINEWI_TYPE_CFRAME || c->type == SINEWI_TYPE_OPTIONAL_CFRAME) {
        read_cframes(r, c);
    } else if (c->type == SINEWI_TYPE_REFERENCE) {
        read_references(r, c);
    } else if (c->type == SINEWI_TYPE_SHARED || c->type == SINEWI_TYPE_NET_ASSET) {
        read_shared(r, c);
    } else if (c->type == SINEWI_TYPE_CONTENT) {
        read_content(r, c);
    } else if (sinewi_layouts[c->type].fields != NULL) {
        read_fields(r, c);
    } else {
        for (size_t i = 0; i < c->count && ok(r); i++) {
            const sinewi_bytes value = take_value(&r->in, c->type);
            push(r, c, i, value.data, value.size);
        }
    }
}

static void keep_unknown(binary_reader *r, const group *owners, const char *name)
{
    sinewi_column *kept = SINEWI_NEW(&r->tree->arena, sinewi_column, 1);
    const uint8_t *data = sinewi_arena_copy(&r->tree->arena, r->in.at, r->in.left, 1);
    if (enough_memory(r, kept != NULL && data != NULL)) {
        const int32_t first = r->instances.items[owners->first]->number;
        *kept = (sinewi_column){owners->class->columns, name, data, r->in.left, first, owners->count};
        owners->class->columns = kept;
    }
}

static void read_property(binary_reader *r)
{
    const uint32_t id = sinewi_take_u32(&r->in);
    const group *owners = sinewi_table_find(&r->groups, &id, sizeof id);
    if (owners == NULL) {
        sinewi_chunk_fail(r->source, &r->chunk, "is for class %u, which no INST chunk before it declares", id);
        return;
    }
    const size_t length = sinewi_take_u32(&r->in);
    char head[PROPERTY_HEAD_SIZE] = "";
    if (ok(r) && length <= r->in.left && length < sizeof head) {
        memcpy(head, r->in.at, length);
    }
    r->in.overran = r->in.overran || length > r->chunk.raw_size - 8;
    if (!ok(r) || owners->count == 0 || !sinewi_reader_wants(r->base, owners->class, head)) {
        return;
    }
    r->in = sinewi_chunk_open(r->source, &r->inflater, &r->chunk, SIZE_MAX);
    sinewi_take_u32(&r->in);
    const sinewi_bytes spelled = sinewi_take_counted(&r->in, 1);
    const char *name = sinewi_tree_intern(r->tree, (const char *)spelled.data, spelled.size);
    if (!ok(r) || r->in.left == 0) {
        return;
    }
    const column c = {r->instances.items + owners->first, (size_t)owners->count, name,
                      sinewi_type_of_id(r->in.at[0], owners->class->name, name)};
    if (c.type != SINEWI_TYPE_FOREIGN) {
        sinewi_take_u8(&r->in);
        read_values(r, &c);
    } else if (r->base->keep_all) {
        keep_unknown(r, owners, name);
    } else {
        sinewi_source_warn(r->source, "%s.%s has the unknown type 0x%02x, so its default was used", owners->class->name,
                           name, r->in.at[0]);
    }
}

static void read_parents(binary_reader *r)
{
    sinewi_take_u8(&r->in);
    const sinewi_bytes children = sinewi_take_counted(&r->in, 4);
    const size_t count = children.size / 4;
    const uint8_t *parents = sinewi_take(&r->in, count, 4);
    uint32_t child_referent = 0, parent_referent = 0;
    for (size_t i = 0; parents != NULL && i < count && ok(r); i++) {
        sinewi_instance *child = next_referent(r, children.data, count, i, &child_referent);
        sinewi_instance *parent = next_referent(r, parents, count, i, &parent_referent);
        parent = parent_referent == UINT32_MAX ? r->tree->root : parent;
        if (child == NULL || parent == NULL) {
            sinewi_chunk_fail(r->source, &r->chunk, "refers to instance %d, which is not in the file",
                              (int32_t)(child ? parent_referent : child_referent));
        } else if (child->parent != NULL) {
            sinewi_chunk_fail(r->source, &r->chunk, "gives instance %d two parents", (int32_t)child_referent);
        } else {
            sinewi_instance_append(parent, child);
        }
    }
}

static void read_metadata(binary_reader *r)
{
    for (uint32_t left = sinewi_take_u32(&r->in); left > 0 && ok(r); left--) {
        const sinewi_bytes key = sinewi_take_counted(&r->in, 1);
        const sinewi_bytes value = sinewi_take_counted(&r->in, 1);
        sinewi_reader_push(r->base, r->tree->root, sinewi_tree_intern(r->tree, (const char *)key.data, key.size),
                           SINEWI_TYPE_STRING, value.data, value.size);
    }
}

static void read_chunk(binary_reader *r)
{
    const char *name = r->chunk.name;
    void (*read)(binary_reader *) = strcmp(name, "INST") == 0   ? read_instances
                                    : strcmp(name, "PROP") == 0 ? read_property
                                    : strcmp(name, "PRNT") == 0 ? read_parents
                                    : strcmp(name, "META") == 0 ? read_metadata
                                                                : NULL;
    if (read != NULL) {
        const size_t most = read == read_property ? PROPERTY_HEAD_SIZE : SIZE_MAX;
        r->in = sinewi_chunk_open(r->source, &r->inflater, &r->chunk, most);
        read(r);
        if (r->in.overran) {
            sinewi_chunk_fail(r->source, &r->chunk, "ends before all the values that it counts");
        }
    } else if (strcmp(name, "SSTR") == 0) {
        r->shared_chunk = r->chunk;
    } else if (r->base->keep_all) {
        sinewi_source_warn(r->source, "its %s chunk is of an unknown kind, and cannot be kept", name);
    }
}

/* Every instance has one parent, so those that the root does not reach hang from a loop. */
static void check_hierarchy(binary_reader *r)
{
    for (int32_t i = 0; i < r->instances.count; i++) {
        if (r->instances.items[i]->parent == NULL) {
            sinewi_source_fail(r->source, SINEW_ERROR_DATA, "no PRNT chunk says where its %s \"%s\" belongs",
                               r->instances.items[i]->class->name, sinewi_name_of(r->instances.items[i]));
            return;
        }
    }
    int32_t reached = 0, depth = 0;
    for (const sinewi_instance *at = r->tree->root; (at = sinewi_instance_walk(r->tree->root, at, &depth)); reached++) {
        if (depth > SINEWI_DEEPEST_INSTANCE) {
            sinewi_reader_too_deep(r->base);
            return;
        }
    }
    if (reached < r->instances.count) {
        sinewi_source_fail(r->source, SINEW_ERROR_DATA, "its parents are circular: an instance is its own ancestor");
    }
}

static void read_file(binary_reader *r)
{
    const size_t magic_size = sizeof SINEWI_BINARY_MAGIC - 1;
    sinewi_cursor file = {r->source->bytes.data, r->source->bytes.size, false};
    const uint8_t *header = sinewi_take(&file, 32, 1);
    if (header == NULL || memcmp(header, SINEWI_BINARY_MAGIC, magic_size) != 0) {
        sinewi_source_fail(r->source, SINEW_ERROR_DATA, "%s",
                           header ? "its signature is damaged, as when a binary file is copied or committed as text"
                                  : "the file is cut off inside its header");
        return;
    }
    if (header[14] != 0 || header[15] != 0) {
        sinewi_source_fail(r->source, SINEW_ERROR_UNSUPPORTED, "it is in version %d of Roblox's binary format, not 0",
                           header[14] | header[15] << 8);
    }
    while (ok(r) && sinewi_chunk_next(r->source, &file, &r->chunk) && strcmp(r->chunk.name, "END") != 0) {
        read_chunk(r);
    }
    const uint32_t class_count = sinewi_read_u32(header + 16), instance_count = sinewi_read_u32(header + 20);
    if (class_count != r->groups.count || instance_count != (uint32_t)r->instances.count) {
        sinewi_source_fail(r->source, SINEW_ERROR_DATA,
                           "its header counts %u classes and %u instances, but it holds %zu and %d", class_count,
                           instance_count, r->groups.count, r->instances.count);
    }
    if (ok(r)) {
        check_hierarchy(r);
    }
}

void sinewi_read_binary_tree(sinewi_tree_reader *reader)
{
    sinew_context *context = reader->source->context;
    const sinewi_arena arena = {context, NULL};
    binary_reader r = {.base = reader,
                       .source = reader->source,
                       .tree = reader->tree,
                       .scratch = arena,
                       .groups.keys = arena,
                       .other_referents.keys = arena};
    read_file(&r);
    sinewi_inflater_free(&r.inflater, context);
    sinewi_table_free(&r.groups);
    sinewi_table_free(&r.other_referents);
    SINEWI_FREE_ARRAY(context, r.instances);
    SINEWI_FREE_ARRAY(context, r.low_referents);
    SINEWI_FREE_ARRAY(context, r.shared);
    sinewi_arena_free(&r.scratch);
}
