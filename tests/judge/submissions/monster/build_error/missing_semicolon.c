/* Does not compile. */
#include <stdio.h>

int main(void) {
    int rows, cols
    return scanf("%d %d", &rows, &cols) != 2;
}
