/* binary_write.c: the tree, as a binary model. Classes and properties go in order of name. */
#include "base/sort.h"
#include "formats/roblox/chunks.h"
#include "formats/roblox/containers.h"
#include "formats/roblox/layouts.h"

typedef struct group {
    const sinewi_class *class;
    const sinewi_instance **instances; /* In order of creation, which is that of the class's columns. */
    size_t count;
} group;

/* One property of one instance of a group, in a list of all those with its name. */
typedef struct cell {
    const sinewi_property *property;
    struct cell *next;
    size_t row;
} cell;

typedef struct binary_writer {
    sinewi_sink *sink;
    const sinewi_tree *tree;
    sinewi_outfile body;
    const int32_t *places;
    uint32_t *shared_places; /* From 1, by a shared string's number. */
    sinewi_bytes *values;    /* Room for the largest group, as the next two have. */
    uint64_t *words;
    uint8_t *plane;
    sinewi_table told;
} binary_writer;

static void write_string(binary_writer *w, const void *bytes, size_t size)
{
    sinewi_outfile_u32(&w->body, (uint32_t)size);
    sinewi_outfile_write(&w->body, bytes, size);
}

static void write_byte(binary_writer *w, uint8_t byte)
{
    sinewi_outfile_write(&w->body, &byte, 1);
}

/* Writes w->words as one field. */
static void write_planes(binary_writer *w, size_t count, char field)
{
    const size_t size = sinewi_field_size(field);
    for (size_t i = 0; i < count && field != 'u' && field != 'b'; i++) {
        const uint64_t bits = w->words[i], sign = bits >> (8 * size - 1) & 1;
        w->words[i] = field == 'i' || field == 'l' ? bits << 1 ^ (0 - sign) : bits << 1 | sign;
    }
    for (size_t k = size; k-- > 0;) {
        for (size_t i = 0; i < count; i++) {
            w->plane[i] = (uint8_t)(w->words[i] >> 8 * k);
        }
        sinewi_outfile_write(&w->body, w->plane, count);
    }
}

static uint64_t referent_of(const binary_writer *w, const sinewi_instance *instance)
{
    return (uint64_t)(instance ? w->places[instance->number] : 0) - 1;
}

static void write_referents(binary_writer *w, size_t count)
{
    for (size_t i = count; i-- > 1;) {
        w->words[i] -= w->words[i - 1];
    }
    write_planes(w, count, 'i');
}

/* A value that is too short, as an absent one is, reads as zeros. */
static uint64_t word_in(sinewi_bytes value, size_t offset, size_t size)
{
    uint64_t word = 0;
    if (offset + size <= value.size) {
        memcpy(&word, value.data + offset, size);
    }
    return word;
}

static void *pointer_in(sinewi_bytes value)
{
    void *pointer = NULL;
    if (value.size == sizeof pointer) {
        memcpy(&pointer, value.data, sizeof pointer);
    }
    return pointer;
}

static void write_fields(binary_writer *w, size_t count, sinewi_type type, const char *fields)
{
    for (size_t place = 0; fields[0] >= 'a' && fields[place] != '\0'; place++) {
        const size_t field = sinewi_field_at(type, place), offset = sinewi_fields_size(fields, field);
        for (size_t i = 0; i < count; i++) {
            w->words[i] = word_in(w->values[i], offset, sinewi_field_size(fields[field]));
        }
        write_planes(w, count, fields[field]);
    }
    for (size_t i = 0; fields[0] < 'a' && i < count; i++) {
        for (size_t field = 0; fields[field] != '\0'; field++) {
            const size_t size = sinewi_field_size(fields[field]);
            const uint64_t word = word_in(w->values[i], sinewi_fields_size(fields, field), size);
            sinewi_outfile_write(&w->body, &word, size);
        }
    }
}

static void write_cframes(binary_writer *w, size_t count)
{
    enum { IDENTITY_ID = 2 };
    const size_t at = offsetof(sinewi_cframe, rotation), size = sizeof sinewi_cframe_identity.rotation;
    const uint8_t *identity = (const uint8_t *)&sinewi_cframe_identity;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *cframe = w->values[i].size == sizeof(sinewi_cframe) ? w->values[i].data : identity;
        const bool turned = memcmp(cframe + at, identity + at, size) != 0;
        write_byte(w, turned ? 0 : IDENTITY_ID);
        sinewi_outfile_write(&w->body, cframe + at, turned ? size : 0);
    }
    write_fields(w, count, SINEWI_TYPE_VECTOR3, "fff");
}

static void write_presence(binary_writer *w, size_t count, char field)
{
    for (size_t i = 0; i < count; i++) {
        w->words[i] = w->values[i].size > 0;
    }
    write_planes(w, count, field);
}

static void write_content(binary_writer *w, size_t count)
{
    write_presence(w, count, 'i');
    uint32_t address_count = 0;
    for (size_t i = 0; i < count; i++) {
        address_count += w->values[i].size > 0;
    }
    sinewi_outfile_u32(&w->body, address_count);
    for (size_t i = 0; i < count; i++) {
        if (w->values[i].size > 0) {
            write_string(w, w->values[i].data, w->values[i].size);
        }
    }
    const uint32_t no_objects[2] = {0, 0};
    sinewi_outfile_write(&w->body, no_objects, sizeof no_objects);
}

static void write_value(binary_writer *w, sinewi_type type, sinewi_bytes value)
{
    static const uint8_t no_physics[] = {0}, no_font[] = {0, 0, 0, 0, 400 & 0xff, 400 >> 8, 0, 0, 0, 0, 0};
    if (type == SINEWI_TYPE_PHYSICAL) {
        value = value.size > 0 ? value : (sinewi_bytes){no_physics, sizeof no_physics};
    } else if (type == SINEWI_TYPE_FONT) {
        value = value.size > 0 ? value : (sinewi_bytes){no_font, sizeof no_font};
    } else {
        const bool points = type == SINEWI_TYPE_NUMBER_SEQUENCE || type == SINEWI_TYPE_COLOR_SEQUENCE;
        sinewi_outfile_u32(&w->body, (uint32_t)(value.size / (points ? sinewi_point_size(type) : 1)));
    }
    sinewi_outfile_write(&w->body, value.data, value.size);
}

static void write_values(binary_writer *w, size_t count, sinewi_type type)
{
    if (type == SINEWI_TYPE_CFRAME) {
        write_cframes(w, count);
    } else if (type == SINEWI_TYPE_OPTIONAL_CFRAME) {
        write_byte(w, sinewi_layouts[SINEWI_TYPE_CFRAME].id);
        write_cframes(w, count);
        write_byte(w, sinewi_layouts[SINEWI_TYPE_BOOL].id);
        write_presence(w, count, 'b');
    } else if (type == SINEWI_TYPE_REFERENCE) {
        for (size_t i = 0; i < count; i++) {
            w->words[i] = referent_of(w, pointer_in(w->values[i]));
        }
        write_referents(w, count);
    } else if (type == SINEWI_TYPE_SHARED || type == SINEWI_TYPE_NET_ASSET) {
        for (size_t i = 0; i < count; i++) {
            const sinewi_shared *shared = pointer_in(w->values[i]);
            w->words[i] = shared ? w->shared_places[shared->number] : 0;
        }
        write_planes(w, count, 'u');
    } else if (type == SINEWI_TYPE_CONTENT) {
        write_content(w, count);
    } else if (sinewi_layouts[type].fields != NULL) {
        write_fields(w, count, type, sinewi_layouts[type].fields);
    } else {
        for (size_t i = 0; i < count; i++) {
            write_value(w, type, w->values[i]);
        }
    }
}

/* Studio saves the others on every instance. Animation needs none, so the class table lacks them. */
static const sinewi_member *known_member(const group *g, const char *name)
{
    static const sinewi_member universal[] = {{"Archivable", SINEWI_TYPE_BOOL, .initial = {1}},
                                              {"Capabilities", SINEWI_TYPE_CAPABILITIES, .initial = {0}},
                                              {"DefinesCapabilities", SINEWI_TYPE_BOOL, .initial = {0}},
                                              {"HistoryId", SINEWI_TYPE_UNIQUE_ID, .initial = {0}},
                                              {"SourceAssetId", SINEWI_TYPE_INT64, .initial = {-1}},
                                              {"Tags", SINEWI_TYPE_BLOB, .initial = {0}},
                                              {"UniqueId", SINEWI_TYPE_UNIQUE_ID, .initial = {0}}};
    for (size_t i = 0; i < SINEWI_COUNT(universal); i++) {
        if (strcmp(universal[i].name, name) == 0) {
            return &universal[i];
        }
    }
    return sinewi_kind_member(g->class->kind, name);
}

/* What stands in for an instance that lacks the property: a chunk must cover its whole class. */
static sinewi_bytes default_value(const group *g, const char *name, sinewi_type type,
                                  uint8_t bytes[SINEWI_LONGEST_DEFAULT])
{
    const sinewi_member *member = known_member(g, name);
    if (strcmp(name, "Name") == 0 && type == SINEWI_TYPE_STRING) {
        return (sinewi_bytes){(const uint8_t *)g->class->name, strlen(g->class->name)};
    }
    size_t size = member ? sinewi_encode_number(type, member->initial[0], bytes) : 0;
    if (member != NULL && size == 0 && type == member->type) {
        size = sinewi_default_floats(member, bytes);
    }
    for (; member != NULL && type == SINEWI_TYPE_COLOR3_UINT8 && size < 3; size++) {
        bytes[size] = (uint8_t)member->initial[size];
    }
    return (sinewi_bytes){bytes, size};
}

/* The value as `type`, which the rest of the chunk has. Its data is NULL when it cannot be. */
static sinewi_bytes value_as(binary_writer *w, const sinewi_property *property, sinewi_type type)
{
    const bool both_text = property->type <= SINEWI_TYPE_CONTENT && type <= SINEWI_TYPE_CONTENT;
    if (both_text || sinewi_layouts[property->type].id == sinewi_layouts[type].id) {
        return (sinewi_bytes){property->data, property->size};
    }
    double number;
    uint8_t *bytes = sinewi_property_number(property, &number) ? sinewi_sink_allocate(w->sink, 8, 1) : NULL;
    const size_t size = bytes ? sinewi_encode_number(type, number, bytes) : 0;
    return (sinewi_bytes){size > 0 ? bytes : NULL, size};
}

static void write_property(binary_writer *w, const group *g, uint32_t id, const cell *cells)
{
    const char *name = cells->property->name;
    sinewi_type type = SINEWI_TYPE_FOREIGN;
    for (const cell *c = cells; c != NULL && type == SINEWI_TYPE_FOREIGN; c = c->next) {
        type = c->property->type;
    }
    if (type == SINEWI_TYPE_FOREIGN) {
        sinewi_warn_of_loss(w->sink, &w->told, g->class, name, "is left out: only XML can hold its type");
        return;
    }
    memset(w->values, 0, g->count * sizeof *w->values);
    bool guessed = false;
    for (const cell *c = cells; c != NULL; c = c->next) {
        w->values[c->row] = value_as(w, c->property, type);
        guessed = guessed || w->values[c->row].data == NULL;
    }
    uint8_t bytes[SINEWI_LONGEST_DEFAULT];
    const sinewi_bytes stand_in = default_value(g, name, type, bytes);
    const bool known = known_member(g, name) != NULL || type <= SINEWI_TYPE_CONTENT;
    for (size_t i = 0; i < g->count; i++) {
        guessed = guessed || (w->values[i].data == NULL && !known);
        w->values[i] = w->values[i].data ? w->values[i] : stand_in;
    }
    if (guessed) {
        sinewi_warn_of_loss(w->sink, &w->told, g->class, name,
                            "is missing or of another type on some instances, which a binary file cannot say; "
                            "they were given zero. XML keeps them as they are");
    }
    sinewi_outfile_u32(&w->body, id);
    write_string(w, name, strlen(name));
    write_byte(w, sinewi_layouts[type].id);
    write_values(w, g->count, type);
    sinewi_chunk_write(w->sink, "PROP", &w->body, true);
}

static bool list_before(const void *first, const void *second)
{
    const cell *a = *(const cell *const *)first, *b = *(const cell *const *)second;
    return strcmp(a->property->name, b->property->name) < 0;
}

/* Of an instance's two of one name, the newer ends up later in the list, and so wins. */
static bool list_cells(const group *g, sinewi_table *lists)
{
    for (size_t row = 0; row < g->count; row++) {
        for (const sinewi_property *p = g->instances[row]->properties; p != NULL; p = p->next) {
            cell *made = SINEWI_NEW(&lists->keys, cell, 1);
            sinewi_table_entry *list = sinewi_table_enter(lists, &p->name, sizeof p->name);
            if (made == NULL || list == NULL) {
                return false;
            }
            *made = (cell){p, list->value, row};
            list->value = made;
        }
    }
    return true;
}

static void write_columns(binary_writer *w, const group *g, uint32_t id)
{
    for (const sinewi_column *column = g->class->columns; column != NULL; column = column->next) {
        if (g->count != (size_t)column->count || g->instances[0]->number != column->first_number ||
            g->instances[g->count - 1]->number != column->first_number + column->count - 1) {
            sinewi_warn_of_loss(w->sink, &w->told, g->class, column->name,
                                "is left out: its type is unknown, so it cannot follow a change of instances");
            continue;
        }
        sinewi_outfile_u32(&w->body, id);
        write_string(w, column->name, strlen(column->name));
        sinewi_outfile_write(&w->body, column->data, column->size);
        sinewi_chunk_write(w->sink, "PROP", &w->body, true);
    }
}

static void write_properties(binary_writer *w, const group *g, uint32_t id)
{
    sinewi_table lists = {.keys.context = w->sink->context};
    const cell **sorted = list_cells(g, &lists) ? SINEWI_NEW(&lists.keys, const cell *, lists.count) : NULL;
    if (sorted == NULL) {
        sinewi_outfile_fail(&w->sink->out, SINEW_ERROR_MEMORY, "out of memory");
    }
    size_t count = 0;
    for (size_t i = 0; sorted != NULL && i < lists.capacity; i++) {
        if (lists.entries[i].value != NULL) {
            sorted[count++] = lists.entries[i].value;
        }
    }
    sinewi_sort(sorted, count, sizeof *sorted, list_before);
    for (size_t i = 0; i < count && sinewi_sink_ok(w->sink); i++) {
        write_property(w, g, id, sorted[i]);
    }
    sinewi_table_free(&lists);
    write_columns(w, g, id);
}

static void write_instances(binary_writer *w, const group *g, uint32_t id)
{
    sinewi_outfile_u32(&w->body, id);
    write_string(w, g->class->name, strlen(g->class->name));
    write_byte(w, g->class->is_service);
    sinewi_outfile_u32(&w->body, (uint32_t)g->count);
    for (size_t i = 0; i < g->count; i++) {
        w->words[i] = referent_of(w, g->instances[i]);
    }
    write_referents(w, g->count);
    for (size_t i = 0; g->class->is_service && i < g->count; i++) {
        write_byte(w, 1);
    }
    sinewi_chunk_write(w->sink, "INST", &w->body, true);
}

static void write_metadata(binary_writer *w)
{
    uint32_t count = 0;
    for (const sinewi_property *p = w->tree->root->properties; p != NULL; p = p->next) {
        count++;
    }
    if (count > 0) {
        sinewi_outfile_u32(&w->body, count);
        for (const sinewi_property *p = w->tree->root->properties; p != NULL; p = p->next) {
            write_string(w, p->name, strlen(p->name));
            write_string(w, p->data, p->size);
        }
        sinewi_chunk_write(w->sink, "META", &w->body, true);
    }
}

/* The first is empty, for instances that have none. */
static void write_shared_strings(binary_writer *w)
{
    static const uint8_t no_hash[16] = {0};
    uint32_t count = 0;
    const sinewi_instance *root = w->tree->root;
    for (const sinewi_instance *at = root; (at = sinewi_instance_walk(root, at, NULL));) {
        for (const sinewi_property *p = at->properties; p != NULL; p = p->next) {
            if (p->type != SINEWI_TYPE_SHARED && p->type != SINEWI_TYPE_NET_ASSET) {
                continue;
            }
            if (count == 0) {
                sinewi_outfile_write(&w->body, no_hash, 8);
                sinewi_outfile_write(&w->body, no_hash, sizeof no_hash);
                write_string(w, "", 0);
                count = 1;
            }
            const sinewi_shared *shared = sinewi_pointer_in(p);
            if (shared != NULL && shared->size > 0 && w->shared_places[shared->number] == 0) {
                w->shared_places[shared->number] = count++;
                sinewi_outfile_write(&w->body, no_hash, sizeof no_hash);
                write_string(w, shared->data, shared->size);
            }
        }
    }
    if (count > 0) {
        if (sinewi_outfile_ok(&w->body)) {
            memcpy(w->body.memory + 4, &count, sizeof count);
        }
        sinewi_chunk_write(w->sink, "SSTR", &w->body, true);
    }
}

static const sinewi_instance *deepest_first(const sinewi_instance *instance)
{
    while (instance->first_child != NULL) {
        instance = instance->first_child;
    }
    return instance;
}

/* Children before their parent, as Studio has them. */
static void write_parents(binary_writer *w, int32_t count)
{
    write_byte(w, 0);
    sinewi_outfile_u32(&w->body, (uint32_t)count);
    for (int parents = 0; parents < 2; parents++) {
        const sinewi_instance *at = deepest_first(w->tree->root);
        for (int32_t i = 0; i < count; i++) {
            w->words[i] = referent_of(w, parents ? at->parent : at);
            at = at->next ? deepest_first(at->next) : at->parent;
        }
        write_referents(w, (size_t)count);
    }
    sinewi_chunk_write(w->sink, "PRNT", &w->body, true);
}

static bool group_before(const void *first, const void *second)
{
    const group *a = first, *b = second;
    return a->count == 0 || b->count == 0 ? a->count > b->count : strcmp(a->class->name, b->class->name) < 0;
}

/* Those with instances come first. */
static group *make_groups(binary_writer *w, uint32_t *out_count)
{
    const sinewi_tree *tree = w->tree;
    group *groups = sinewi_sink_allocate(w->sink, (size_t)tree->class_count, sizeof *groups);
    const sinewi_instance **by_number = sinewi_sink_allocate(w->sink, (size_t)tree->instance_count, sizeof *by_number);
    if (groups == NULL || by_number == NULL) {
        return NULL;
    }
    for (const sinewi_instance *at = tree->root; (at = sinewi_instance_walk(tree->root, at, NULL));) {
        by_number[at->number] = at;
        groups[at->class->number].count++;
    }
    for (int32_t i = 0; i < tree->instance_count; i++) {
        group *g = by_number[i] ? &groups[by_number[i]->class->number] : NULL;
        if (g != NULL && g->instances == NULL) {
            *g = (group){by_number[i]->class, sinewi_sink_allocate(w->sink, g->count, sizeof *g->instances), 0};
            if (g->instances == NULL) {
                return NULL;
            }
            ++*out_count;
        }
        if (g != NULL) {
            g->instances[g->count++] = by_number[i];
        }
    }
    sinewi_sort(groups, (size_t)tree->class_count, sizeof *groups, group_before);
    return groups;
}

static void write_file(binary_writer *w)
{
    int32_t count;
    uint32_t group_count = 0;
    w->places = sinewi_number_instances(w->sink, w->tree, &count);
    w->shared_places = sinewi_sink_allocate(w->sink, (size_t)w->tree->shared_count, sizeof *w->shared_places);
    w->values = sinewi_sink_allocate(w->sink, (size_t)count, sizeof *w->values);
    w->words = sinewi_sink_allocate(w->sink, (size_t)count, sizeof *w->words);
    w->plane = sinewi_sink_allocate(w->sink, (size_t)count, 1);
    const group *groups = make_groups(w, &group_count);
    if (groups == NULL) {
        return;
    }
    const uint32_t counts[] = {group_count, (uint32_t)count, 0, 0};
    sinewi_outfile_write(&w->sink->out, SINEWI_BINARY_MAGIC "\0", 16);
    sinewi_outfile_write(&w->sink->out, counts, sizeof counts);
    write_metadata(w);
    write_shared_strings(w);
    for (uint32_t id = 0; id < group_count; id++) {
        write_instances(w, &groups[id], id);
    }
    for (uint32_t id = 0; id < group_count; id++) {
        write_properties(w, &groups[id], id);
    }
    write_parents(w, count);
    sinewi_outfile_text(&w->body, "</roblox>");
    sinewi_chunk_write(w->sink, "END", &w->body, false);
}

void sinewi_write_binary_tree(sinewi_sink *sink, const sinewi_tree *tree)
{
    binary_writer w = {.sink = sink, .tree = tree, .told.keys.context = sink->context};
    sinewi_outfile_open(&w.body, sink->context, NULL);
    write_file(&w);
    sinewi_outfile_discard(&w.body);
    sinewi_table_free(&w.told);
}
