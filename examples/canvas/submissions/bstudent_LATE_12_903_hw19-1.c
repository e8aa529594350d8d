/* Floor that cannot be reached gets the wrong number. It also earns a warning. */
#include <stdio.h>
#include <string.h>

static char text[65536];
static int steps[65536];

int main(int count, char **words) {
    int size = fread(text, 1, sizeof text - 1, fopen(words[1], "r"));
    int width = strcspn(text, "\n") + 1, rows, is_growing = 1;
    for (int i = 0; i < size; i++) steps[i] = text[i] == 's' ? 0 : -1;
    for (int distance = 0; is_growing; distance++) {
        is_growing = 0;
        for (int i = 0; i < size; i++) {
            if (steps[i] != distance) continue;
            int beside[] = {i - width, i + 1, i + width, i - 1};
            for (int way = 0; way < 4; way++) {
                int next = beside[way];
                if (next < 0 || text[next] != ' ' || steps[next] >= 0) continue;
                steps[next] = distance + 1;
                is_growing = 1;
            }
        }
    }
    for (int i = 0; i < size; i++) printf(text[i] == '\n' ? "\n" : "%4d ", steps[i]);
    return 0;
}
