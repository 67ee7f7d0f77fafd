#include "instances/tree.h"

#include <string.h>

static void *checked(sinewi_tree *tree, void *memory)
{
    tree->out_of_memory = tree->out_of_memory || memory == NULL;
    return memory;
}

bool sinewi_tree_init(sinewi_tree *tree, sinew_context *context)
{
    const sinewi_arena arena = {context, NULL};
    *tree = (sinewi_tree){.arena = arena, .names.keys = arena, .classes.keys = arena};
    tree->root = sinewi_instance_create(tree, sinewi_tree_class(tree, "DataModel", strlen("DataModel")));
    return tree->root != NULL;
}

void sinewi_tree_free(sinewi_tree *tree)
{
    sinewi_table_free(&tree->names);
    sinewi_table_free(&tree->classes);
    sinewi_arena_free(&tree->arena);
}

const char *sinewi_tree_intern(sinewi_tree *tree, const char *name, size_t size)
{
    const sinewi_table_entry *entry = checked(tree, sinewi_table_enter(&tree->names, name, size));
    return entry ? entry->key : NULL;
}

sinewi_class *sinewi_tree_class(sinewi_tree *tree, const char *name, size_t size)
{
    sinewi_table_entry *entry = checked(tree, sinewi_table_enter(&tree->classes, name, size));
    if (entry != NULL && entry->value == NULL) {
        sinewi_class *class = entry->value = checked(tree, SINEWI_NEW(&tree->arena, sinewi_class, 1));
        if (class != NULL) {
            *class = (sinewi_class){entry->key, sinewi_kind_named(entry->key), tree->class_count++, false, NULL};
        }
    }
    return entry ? entry->value : NULL;
}

sinewi_shared *sinewi_tree_share(sinewi_tree *tree, const void *bytes, size_t size)
{
    sinewi_shared *shared = checked(tree, sinewi_arena_allocate(&tree->arena, sizeof *shared + size + 1, 1));
    if (shared != NULL) {
        *shared = (sinewi_shared){memcpy(shared + 1, bytes, size), size, tree->shared_count++};
    }
    return shared;
}

sinewi_instance *sinewi_instance_create(sinewi_tree *tree, sinewi_class *class)
{
    const bool possible = class != NULL && tree->instance_count < INT32_MAX;
    sinewi_instance *instance = checked(tree, possible ? SINEWI_NEW(&tree->arena, sinewi_instance, 1) : NULL);
    if (instance != NULL) {
        instance->class = class;
        instance->number = tree->instance_count++;
    }
    return instance;
}

sinewi_instance *sinewi_instance_add(sinewi_tree *tree, sinewi_instance *parent, sinewi_kind kind, const char *name)
{
    const char *class_name = sinewi_kinds[kind].name;
    sinewi_instance *instance = sinewi_instance_create(tree, sinewi_tree_class(tree, class_name, strlen(class_name)));
    if (parent == NULL || !sinewi_set(tree, instance, "Name", SINEWI_TYPE_STRING, name, strlen(name))) {
        return NULL;
    }
    sinewi_instance_append(parent, instance);
    return instance;
}

void sinewi_instance_append(sinewi_instance *parent, sinewi_instance *child)
{
    child->parent = parent;
    if (parent->first_child == NULL) {
        parent->first_child = child->previous = child;
        return;
    }
    child->previous = parent->first_child->previous;
    child->previous->next = child;
    parent->first_child->previous = child;
}

bool sinewi_instance_within(const sinewi_instance *instance, const sinewi_instance *top)
{
    while (instance != NULL && instance != top) {
        instance = instance->parent;
    }
    return instance != NULL;
}

bool sinewi_instance_move(sinewi_instance *instance, sinewi_instance *parent)
{
    if (sinewi_instance_within(parent, instance)) {
        return false;
    }
    sinewi_instance *old = instance->parent;
    if (old != NULL) {
        (instance->next ? instance->next : old->first_child)->previous = instance->previous;
        *(old->first_child == instance ? &old->first_child : &instance->previous->next) = instance->next;
        instance->parent = instance->next = instance->previous = NULL;
    }
    if (parent != NULL) {
        sinewi_instance_append(parent, instance);
    }
    return true;
}

sinewi_instance *sinewi_instance_skip(const sinewi_instance *top, const sinewi_instance *at, int32_t *depth)
{
    for (; at != top && at->next == NULL; at = at->parent) {
        if (depth != NULL) {
            --*depth;
        }
    }
    return at == top ? NULL : at->next;
}

sinewi_instance *sinewi_instance_walk(const sinewi_instance *top, const sinewi_instance *at, int32_t *depth)
{
    if (at->first_child == NULL) {
        return sinewi_instance_skip(top, at, depth);
    }
    if (depth != NULL) {
        ++*depth;
    }
    return at->first_child;
}

sinewi_instance *sinewi_instance_child(const sinewi_instance *parent, sinewi_kind kind, const char *name)
{
    sinewi_instance *child = parent ? parent->first_child : NULL;
    while (child != NULL && !(sinewi_is_a(child, kind) && (name == NULL || strcmp(sinewi_name_of(child), name) == 0))) {
        child = child->next;
    }
    return child;
}
