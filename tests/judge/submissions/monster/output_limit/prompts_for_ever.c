/* Asks again whenever it cannot read a number, and so never gets past the first wall. */
#include <stdio.h>

int main(void) {
    for (int number; scanf("%d", &number) != EOF;) puts("Please enter the next row of the maze:");
    return 0;
}
