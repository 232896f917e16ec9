/* The Impossible Solitaire as one would first write it in C: one game at a time, a Fisher-Yates
   shuffle with a fast generator, and a stack of top cards. It prints its seconds, the games that
   ended in at most two piles, and the mean piles. Other rules are compiled in with -D. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOUNT, JUMP, DISCARD };

#define SUIT ((a & 3) == (b & 3))
#define COLOUR ((a & 2) == (b & 2))
#define VALUE (a >> 2 == b >> 2)
#define CLOSE (abs((a >> 2) - (b >> 2)) <= 1)

#ifndef MATCH
#define MATCH SUIT || VALUE
#endif
#ifndef DISTANCES /* greatest first */
#define DISTANCES 2
#endif
#ifndef ACTION
#define ACTION MOUNT
#endif
#ifndef CARDS
#define CARDS 52
#endif

static const int distances[] = {DISTANCES};
enum { COUNT = sizeof distances / sizeof *distances };

static uint64_t state = 1;

static uint32_t below(uint32_t n) { /* SplitMix64, and a multiplication in place of % */
    uint64_t x = state += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return ((x ^ x >> 31) >> 32) * n >> 32;
}

static int match(int a, int b) { return MATCH; }

static int play(const int *deck) {
    int tops[CARDS], piles = 0;
    for (int dealt = 0; dealt < CARDS; dealt++) {
        tops[piles++] = deck[dealt];
        for (int j = piles - 1; j < piles;) {
            int i = -1;
            for (int n = 0; n < COUNT && i < 0; n++)
                if (distances[n] <= j && match(tops[j - distances[n]], tops[j])) i = j - distances[n];
            if (i < 0) {
                j++;
                continue;
            }
            if (ACTION == JUMP) tops[i] = tops[j];
            int first = ACTION == MOUNT ? i : ACTION == JUMP ? j : i + 1;
            int gone = ACTION == DISCARD ? j - i - 1 : 1;
            piles -= gone;
            for (int k = first; k < piles; k++) tops[k] = tops[k + gone];
            j = ACTION == DISCARD ? i + 1 : i;
        }
    }
    return piles;
}

static void sort(int *deck) {
    for (int i = 0; i < CARDS; i++) deck[i] = i % 13 * 4 + i / 13 % 4;
}

static void shuffle(int *deck) {
#ifdef RIFFLES /* a random bit for each place says which half fills it */
    sort(deck);
    for (int riffle = 0; riffle < RIFFLES; riffle++) {
        int old[CARDS], sides[CARDS], next[2] = {0, CARDS};
        uint32_t bits = 0;
        for (int k = 0; k < CARDS; k++) {
            bits = k % 31 ? bits >> 1 : below(1u << 31);
            old[k] = deck[k];
            next[1] -= sides[k] = bits & 1;
        }
        for (int k = 0; k < CARDS; k++) deck[k] = old[next[sides[k]]++];
    }
#else
    for (int k = 1; k < CARDS; k++) {
        int place = below(k + 1), card = deck[k];
        deck[k] = deck[place];
        deck[place] = card;
    }
#endif
}

int main(int argc, char **argv) {
    long games = argc > 1 ? atol(argv[1]) : 1000000, wins = 0, total = 0;
    int deck[CARDS];
    sort(deck);
    clock_t started = clock();
    for (long game = 0; game < games; game++) {
        shuffle(deck);
        int piles = play(deck);
        wins += piles <= 2;
        total += piles;
    }
    printf("%f %ld %f\n", (double)(clock() - started) / CLOCKS_PER_SEC, wins, (double)total / games);
    return 0;
}
