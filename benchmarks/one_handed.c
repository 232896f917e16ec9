/* One-handed solitaire as one would write it in C, with the shuffle of scalar.c. It prints its
   seconds and the games won. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CARDS = 52 };

static uint64_t state = 1;

static uint32_t below(uint32_t n) {
    uint64_t x = state += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return ((x ^ x >> 31) >> 32) * n >> 32;
}

static int play(const int *deck) { /* a card is 4 * value + suit */
    int hand[CARDS], held = 0;
    for (int dealt = 0; dealt < CARDS; dealt++) {
        hand[held++] = deck[dealt];
        while (held >= 4) {
            int differs = hand[held - 1] ^ hand[held - 4];
            if (differs < 4) {
                held -= 4;
            } else if (differs % 4 == 0) {
                hand[held - 3] = hand[held - 1];
                held -= 2;
            } else {
                break;
            }
        }
    }
    return held;
}

int main(int argc, char **argv) {
    long games = argc > 1 ? atol(argv[1]) : 1000000, wins = 0;
    int deck[CARDS];
    for (int k = 0; k < CARDS; k++) deck[k] = k;
    clock_t started = clock();
    for (long game = 0; game < games; game++) {
        for (int k = 1; k < CARDS; k++) {
            int place = below(k + 1), card = deck[k];
            deck[k] = deck[place];
            deck[place] = card;
        }
        wins += play(deck) == 0;
    }
    printf("%f %ld\n", (double)(clock() - started) / CLOCKS_PER_SEC, wins);
    return 0;
}
