/* sort.c: heapsort, whose worst case no input can reach for. */
#include "base/sort.h"

#include <stdint.h>
#include <string.h>

typedef struct heap {
    char *items;
    size_t item_size;
    bool (*before)(const void *a, const void *b);
} heap;

static char *item(const heap *h, size_t index)
{
    return h->items + index * h->item_size;
}

static void swap(const heap *h, size_t i, size_t j)
{
    char *a = item(h, i), *b = item(h, j);
    size_t done = 0;
    for (uint32_t word; done + sizeof word <= h->item_size; done += sizeof word) {
        memcpy(&word, a + done, sizeof word);
        memcpy(a + done, b + done, sizeof word);
        memcpy(b + done, &word, sizeof word);
    }
    for (; done < h->item_size; done++) {
        const char byte = a[done];
        a[done] = b[done];
        b[done] = byte;
    }
}

static void sift_down(const heap *h, size_t root, size_t count)
{
    for (size_t child; (child = 2 * root + 1) < count; root = child) {
        child += child + 1 < count && h->before(item(h, child), item(h, child + 1));
        if (!h->before(item(h, root), item(h, child))) {
            return;
        }
        swap(h, root, child);
    }
}

void sinewi_sort(void *items, size_t count, size_t item_size, bool (*before)(const void *a, const void *b))
{
    const heap h = {items, item_size, before};
    size_t sorted = 1;
    while (sorted < count && !before(item(&h, sorted), item(&h, sorted - 1))) {
        sorted++;
    }
    if (sorted >= count) {
        return;
    }
    for (size_t root = count / 2; root-- > 0;) {
        sift_down(&h, root, count);
    }
    while (--count > 0) {
        swap(&h, 0, count);
        sift_down(&h, 0, count);
    }
}
