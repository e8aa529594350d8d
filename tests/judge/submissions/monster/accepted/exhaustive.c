/* The plain solution: play the whole maze again for each legal cell. Prints the first best. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 200

static const int DOWN[] = {-1, 0, 1, 0}, RIGHT[] = {0, 1, 0, -1};
static char grid[SIDE][SIDE + 1], marked[SIDE][SIDE];
static struct cell { int row, col; } start, bag[4 * SIDE * SIDE];

static int smells(struct cell at) {
    for (int way = 0; way < 4; way++)
        if (grid[at.row + DOWN[way]][at.col + RIGHT[way]] == 'm') return 1;
    return 0;
}

static int collect(void) {
    int total = 0, size = 0;
    memset(marked, 0, sizeof marked);
    bag[size++] = start;
    while (size > 0) {
        struct cell at = bag[--size];
        char tile = grid[at.row][at.col];
        if (tile == '#' || marked[at.row][at.col]) continue;
        marked[at.row][at.col] = 1;
        if (tile >= '1' && tile <= '9') total += tile - '0';
        if (smells(at)) continue;
        for (int way = 0; way < 4; way++)
            bag[size++] = (struct cell){at.row + DOWN[way], at.col + RIGHT[way]};
    }
    return total;
}

int main(void) {
    int rows, cols, least = -1;
    struct cell best = {0, 0};
    if (scanf("%d %d", &rows, &cols) != 2) return 2;
    for (int row = 0; row < rows; row++) {
        if (scanf("%200s", grid[row]) != 1) return 2;
        char *player = strchr(grid[row], 'p');
        if (player) start = (struct cell){row, (int)(player - grid[row])};
    }
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] != '.' || abs(row - start.row) + abs(col - start.col) < 2) continue;
            grid[row][col] = 'm';
            int total = collect();
            grid[row][col] = '.';
            if (least < 0 || total < least) least = total, best = (struct cell){row, col};
        }
    printf("%d %d\n%d\n", best.row, best.col, least);
    return 0;
}
