#ifndef SEARCH_H
#define SEARCH_H

#define MOST_CELLS (200 * 200)

/* Fill `steps` with the number to print for each of the `count` tiles. */
void search(const char *tiles, int count, int cols, int *steps);

#endif
