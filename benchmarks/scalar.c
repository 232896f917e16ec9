/* The Impossible Solitaire as one would first write it in C: one game at a time, a Fisher-Yates
   shuffle with a fast generator, and a stack of top cards. It prints its seconds and its wins. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint64_t state = 1;

static uint32_t below(uint32_t n) { /* SplitMix64, and a multiplication in place of % */
    uint64_t x = state += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return ((x ^ x >> 31) >> 32) * n >> 32;
}

static int match(int a, int b) { return (a & 3) == (b & 3) || a >> 2 == b >> 2; }

static int play(const int *deck) {
    int tops[52], piles = 0;
    for (int dealt = 0; dealt < 52; dealt++) {
        tops[piles++] = deck[dealt];
        for (int i = piles > 3 ? piles - 3 : 0; i + 2 < piles;) {
            if (match(tops[i], tops[i + 2])) {
                piles--;
                for (int j = i; j < piles; j++) tops[j] = tops[j + 1];
                i = i > 2 ? i - 2 : 0;
            } else {
                i++;
            }
        }
    }
    return piles;
}

int main(int argc, char **argv) {
    long games = argc > 1 ? atol(argv[1]) : 1000000, wins = 0;
    int deck[52];
    for (int i = 0; i < 52; i++) deck[i] = i;
    clock_t started = clock();
    for (long game = 0; game < games; game++) {
        for (int k = 1; k < 52; k++) {
            int place = below(k + 1), card = deck[k];
            deck[k] = deck[place];
            deck[place] = card;
        }
        wins += play(deck) == 2;
    }
    printf("%f %ld\n", (double)(clock() - started) / CLOCKS_PER_SEC, wins);
    return 0;
}
