#include "base/suggest.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum { SUGGESTIONS = 3, LONGEST_COMPARED = 64, EDIT_COST = 16 };

static int folded(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Edits, ignoring case, between `wanted` and the best stretch of `name`. Letters outside that
 * stretch cost little, since people type "walk" for "Armature|Walking_A". */
static int distance(const char *wanted, const char *name)
{
    const int rows = (int)SINEWI_MIN(strlen(wanted), LONGEST_COMPARED);
    int cost[LONGEST_COMPARED + 1];
    for (int i = 0; i <= rows; i++) {
        cost[i] = i * EDIT_COST;
    }
    for (int j = 0; j < LONGEST_COMPARED && name[j] != '\0'; j++) {
        int diagonal = cost[0]++;
        for (int i = 1; i <= rows; i++) {
            const int replaced = diagonal + (folded(wanted[i - 1]) == folded(name[j]) ? 0 : EDIT_COST);
            const int skipped = SINEWI_MIN(cost[i] + (i == rows ? 1 : EDIT_COST), cost[i - 1] + EDIT_COST);
            diagonal = cost[i];
            cost[i] = SINEWI_MIN(replaced, skipped);
        }
    }
    return cost[rows];
}

void sinewi_suggest(char *text, size_t size, const char *wanted, int32_t count,
                    const char *(*name_at)(const void *list, int32_t index), const void *list)
{
    struct candidate {
        const char *name;
        int distance;
    } best[SUGGESTIONS + 1];
    int found = 0;
    for (int32_t i = 0; i < count; i++) {
        const struct candidate next = {name_at(list, i), distance(wanted, name_at(list, i))};
        int place = found;
        for (; place > 0 && next.distance < best[place - 1].distance; place--) {
            best[place] = best[place - 1];
        }
        best[place] = next;
        found += found < SUGGESTIONS;
    }
    text[0] = '\0';
    for (int i = 0; i < found; i++) {
        const size_t used = strlen(text);
        sinewi_format(text + used, size - used, "%s\"%s\"", i > 0 ? ", " : "", best[i].name);
    }
}
