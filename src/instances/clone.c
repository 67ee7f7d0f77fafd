/* clone.c: copying instances, within a tree or from another. Nothing recurses, since a tree can be of any depth. */
#include "instances/tree.h"

#include <string.h>

typedef struct cloner {
    sinewi_tree *tree;
    bool same_tree;
    sinewi_table copies; /* From the address of an instance or a shared string to its copy. */
} cloner;

bool sinewi_is_archivable(const sinewi_instance *instance)
{
    double archivable;
    return !sinewi_property_number(sinewi_get(instance, "Archivable"), &archivable) || archivable != 0;
}

static void *copy_of(const cloner *c, const void *original)
{
    return sinewi_table_find(&c->copies, &original, sizeof original);
}

static void *remember(cloner *c, const void *original, void *copy)
{
    sinewi_table_entry *entry = copy ? sinewi_table_enter(&c->copies, &original, sizeof original) : NULL;
    c->tree->out_of_memory = c->tree->out_of_memory || entry == NULL;
    return entry ? entry->value = copy : NULL;
}

static void copy_properties(cloner *c, const sinewi_instance *original, sinewi_instance *copy)
{
    for (const sinewi_property *p = original->properties; p != NULL; p = p->next) {
        /* Two instances of a place may not share one. */
        if (p->type != SINEWI_TYPE_UNIQUE_ID) {
            const char *name = c->same_tree ? p->name : sinewi_tree_intern(c->tree, p->name, strlen(p->name));
            sinewi_push(c->tree, copy, name, p->type, p->data, p->size);
        }
    }
    /* Pushing turned them round. */
    sinewi_property *ordered = NULL;
    while (copy->properties != NULL) {
        sinewi_property *moved = copy->properties;
        copy->properties = moved->next;
        moved->next = ordered;
        ordered = moved;
    }
    copy->properties = ordered;
}

static void repoint(cloner *c, sinewi_property *property)
{
    const bool is_shared = property->type == SINEWI_TYPE_SHARED || property->type == SINEWI_TYPE_NET_ASSET;
    void *target = NULL;
    if ((!is_shared && property->type != SINEWI_TYPE_REFERENCE) || property->size != sizeof target) {
        return;
    }
    memcpy(&target, property->data, sizeof target);
    void *copy = copy_of(c, target);
    if (copy == NULL && c->same_tree) {
        return;
    }
    if (copy == NULL && is_shared && target != NULL) {
        const sinewi_shared *shared = target;
        copy = remember(c, shared, sinewi_tree_share(c->tree, shared->data, shared->size));
    }
    memcpy(property->data, &copy, sizeof copy);
}

static sinewi_instance *copy_branch(cloner *c, const sinewi_instance *top, bool only_archivable,
                                    sinewi_clone_watcher watcher)
{
    sinewi_tree *tree = c->tree;
    for (const sinewi_instance *at = top; at != NULL && !tree->out_of_memory;) {
        if (at != top && only_archivable && !sinewi_is_archivable(at)) {
            at = sinewi_instance_skip(top, at, NULL);
            continue;
        }
        sinewi_class *class =
            c->same_tree ? at->class : sinewi_tree_class(tree, at->class->name, strlen(at->class->name));
        sinewi_instance *copy = remember(c, at, sinewi_instance_create(tree, class));
        if (copy != NULL) {
            copy_properties(c, at, copy);
            if (at != top) {
                sinewi_instance_append(copy_of(c, at->parent), copy);
            }
            if (watcher.copied != NULL) {
                watcher.copied(watcher.user, at, copy);
            }
        }
        at = sinewi_instance_walk(top, at, NULL);
    }
    return tree->out_of_memory ? NULL : copy_of(c, top);
}

static bool finish(cloner *c, sinewi_instance *top)
{
    for (sinewi_instance *at = top; at != NULL; at = sinewi_instance_walk(top, at, NULL)) {
        for (sinewi_property *p = at->properties; p != NULL; p = p->next) {
            repoint(c, p);
        }
    }
    sinewi_table_free(&c->copies);
    return !c->tree->out_of_memory;
}

sinewi_instance *sinewi_instance_clone(sinewi_tree *tree, const sinewi_tree *from, const sinewi_instance *top,
                                       bool only_archivable, sinewi_clone_watcher watcher)
{
    cloner c = {tree, tree == from, .copies.keys.context = tree->arena.context};
    sinewi_instance *clone = copy_branch(&c, top, only_archivable, watcher);
    return finish(&c, clone) ? clone : NULL;
}

bool sinewi_tree_adopt(sinewi_tree *tree, sinewi_instance *const *tops, int32_t count)
{
    cloner c = {tree, false, .copies.keys.context = tree->arena.context};
    for (int32_t i = 0; i < count; i++) {
        sinewi_instance *copy = copy_branch(&c, tops[i], true, (sinewi_clone_watcher){0});
        if (copy != NULL) {
            sinewi_instance_append(tree->root, copy);
        }
    }
    return finish(&c, tree->root);
}
