#include "search.h"

void search(const char *tiles, int count, int cols, int *steps) {
    static int queue[MOST_CELLS];
    int head = 0, tail = 0;
    for (int at = 0; at < count; at++) {
        steps[at] = tiles[at] == 'b' ? -1 : count + 1;
        if (tiles[at] == 's') steps[queue[tail++] = at] = 0;
    }
    while (head < tail) {
        const int at = queue[head++], beside[] = {at - cols, at + 1, at + cols, at - 1};
        for (int way = 0; way < 4; way++)
            if (beside[way] >= 0 && steps[beside[way]] == count + 1)
                steps[queue[tail++] = beside[way]] = steps[at] + 1;
    }
}
