/* Depth-first distances, which are too long in a maze with a loop. It also earns a warning. */
#include <stdio.h>

static char maze[256][256];
static int steps[256][256], stack[256 * 256];

int main(int count, char **words) {
    FILE *file = fopen(words[1], "r");
    int rows = 0, cols = 0, top = 0, unused;
    while (fscanf(file, "%255[^\n]%*c", maze[rows]) == 1) rows++;
    while (maze[0][cols]) cols++;
    int far = rows * cols + 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            steps[r][c] = maze[r][c] == 'b' ? -1 : maze[r][c] == 's' ? 0 : far;
            if (maze[r][c] == 's') stack[top++] = r * 256 + c;
        }
    while (top) {
        int here = stack[--top], row = here / 256, col = here % 256;
        for (int way = 0; way < 4; way++) {
            int r = row + (way == 2) - (way == 0), c = col + (way == 1) - (way == 3);
            if (r < 0 || steps[r][c] != far) continue;
            steps[r][c] = steps[row][col] + 1;
            stack[top++] = r * 256 + c;
        }
    }
    for (int r = 0; r < rows; r++, puts(""))
        for (int c = 0; c < cols; c++) printf("%4d ", steps[r][c]);
}
