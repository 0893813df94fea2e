/* An Othello bot that plays the first legal move of each turn. */

#include <stdio.h>

int main(void) {
    char first[16];
    int count;
    if (scanf("%*d %*d") == EOF) return 1;
    while (scanf("%*s %*s %*s %*s %*s %*s %*s %*s %d %15s", &count, first) == 2) {
        while (--count > 0)
            if (scanf("%*s") == EOF) return 1;
        puts(first);
        fflush(stdout);
    }
    return 0;
}
