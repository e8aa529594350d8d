/* A right program in several files, built by make. */
#include <stdio.h>

#include "search.h"

int main(int argc, char **argv) {
    static char tiles[MOST_CELLS];
    static int steps[MOST_CELLS];
    int count = 0, cols = 0;
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file) return 2;
    for (int tile; (tile = fgetc(file)) != EOF && count < MOST_CELLS;) {
        if (tile != '\n') tiles[count++] = (char)tile;
        else if (!cols) cols = count;
    }
    fclose(file);
    search(tiles, count, cols, steps);
    for (int at = 0; at < count; at++) printf((at + 1) % cols ? "%4d " : "%4d \n", steps[at]);
    return 0;
}
