/* The odds of Janine primes with best play. It shares no code with Solitaire Lab, and so checks it.
 *
 *     cc -O2 -o janine janine.c
 *     ./janine 7 4          the values 1 to 7 in four suits
 *     ./janine 13 4         the whole deck
 *     ./janine 13 4 pairs   the same, where only pairs may be covered
 *
 * The rules, from the post. Ace to king count 1 to 13. Four cards are dealt face up, as the tops of
 * four piles. A move covers one top that is prime, or two whose sum is prime, with cards from the
 * deck. The game is won when the deck is empty, and lost when it is not and there is no move.
 *
 * The player knows which cards are unseen, but not their order. So a position is a set of tops and
 * a set of unseen cards, and its *worth* is the best chance of winning from there:
 *
 *   - With four tops it is 1 if no card is unseen, and otherwise the most that a move leaves.
 *   - With fewer, a card is about to be dealt, and it is the average over the unseen cards.
 *     If there is none to deal, the move was not allowed, and it is 0.
 *
 * We solve every position with no card unseen, then with one, and so on up to the whole deck. The
 * answer is the worth of no tops there. Worths are floats, so the seventh digit may be off.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PILES = 4,
    MOST_VALUES = 13,
    MOST_SETS = 2380,    /* of up to four tops */
    MOST_PARTIAL = 560,  /* of up to three */
    MOST_MOVES = 13 * 13,
};

static int values, suits;
static bool singles; /* whether a lone prime may be covered */

static bool is_prime(int n) {
    for (int divisor = 2; divisor < n; divisor++)
        if (n % divisor == 0) return false;
    return n > 1;
}

static bool is_single(int value) { return singles && is_prime(value); }

/* ---- Kinds. Values that make the same moves, as 4 and 10 do, need not be told apart. ---- */

static int kinds;
static int value_of[MOST_VALUES]; /* by kind: the first of its values */
static int in_deck[MOST_VALUES];  /* by kind: its cards */

static bool alike(int a, int b) {
    for (int other = 1; other <= values; other++)
        if (is_prime(a + other) != is_prime(b + other)) return false;
    return is_single(a) == is_single(b);
}

static void find_kinds(void) {
    for (int value = 1; value <= values; value++) {
        int kind = 0;
        while (kind < kinds && !alike(value_of[kind], value)) kind++;
        if (kind == kinds) value_of[kinds++] = value;
        in_deck[kind] += suits;
    }
}

/* ---- Sets of tops. Each has a number, and 0 is the empty set. A *partial* one lacks a top. ---- */

typedef struct {
    int size;
    int kinds;              /* a bit for each kind in it */
    char count[MOST_VALUES]; /* by kind */
} Tops;

static Tops tops[MOST_SETS];
static int sets = 1, partial_sets;
static short with[MOST_VALUES][MOST_PARTIAL]; /* a partial set with one more top of a kind */

static void number_the_sets(void) {
    for (; tops[partial_sets].size < PILES; partial_sets++)
        for (int kind = 0; kind < kinds; kind++) {
            Tops larger = tops[partial_sets];
            larger.size++;
            larger.kinds |= 1 << kind;
            larger.count[kind]++;
            int set = 0;
            while (set < sets && memcmp(tops[set].count, larger.count, MOST_VALUES)) set++;
            if (set == sets) tops[sets++] = larger;
            with[kind][partial_sets] = set;
        }
}

/* ---- Moves. For each partial set, the sets of four from which a move leaves it. ---- */

static short move_from[MOST_PARTIAL][MOST_MOVES];
static int moves[MOST_PARTIAL];

static void list_the_moves(void) {
    for (int left = 0; left < partial_sets; left++)
        for (int a = 0; a < kinds; a++) {
            if (tops[left].size == PILES - 1 && is_single(value_of[a]))
                move_from[left][moves[left]++] = with[a][left];
            for (int b = 0; b <= a; b++)
                if (tops[left].size == PILES - 2 && is_prime(value_of[a] + value_of[b]))
                    move_from[left][moves[left]++] = with[a][with[b][left]];
        }
}

/* ---- To save memory: a kind can be on top only if some card of it has been seen. ---- */

typedef struct {
    int length;
    short set[MOST_PARTIAL];
} List;

static List possible[1 << MOST_VALUES]; /* the partial sets, by a bit for each kind seen */

static void list_the_possible(void) {
    for (int seen = 0; seen < 1 << kinds; seen++)
        for (int set = 0; set < partial_sets; set++)
            if ((tops[set].kinds & ~seen) == 0) possible[seen].set[possible[seen].length++] = set;
}

/* ---- Sets of unseen cards. The counts by kind are the digits of a set's number. ---- */

static int unseen[MOST_VALUES];     /* by kind, in the set that is being solved */
static long place[MOST_VALUES + 1]; /* by kind: what one card adds to the number */
static int below[MOST_VALUES + 1];  /* by kind: the deck's cards of earlier kinds */
static float worth[MOST_SETS];      /* by set of tops, with those cards unseen */

/* By set of unseen cards, and then by possible partial set: the sum of the worths after each card
 * that could be dealt. A row exists only from its first term until it is used. */
static float **sums;

static void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

/* Fill in `worth`. Every set with one card fewer must have been solved. */
static void find_worths(long number, int cards, const List *list) {
    for (int set = 0; set < sets; set++) worth[set] = 0;
    if (cards == 0) {
        for (int set = partial_sets; set < sets; set++) worth[set] = 1;
        return;
    }
    for (int i = 0; i < list->length; i++) {
        int left = list->set[i];
        float average = worth[left] = sums[number][i] / cards;
        for (int move = 0; move < moves[left]; move++) {
            float *best = &worth[move_from[left][move]];
            *best = *best > average ? *best : average;
        }
    }
    free(sums[number]);
}

/* These worths are what dealing a card of this kind leads to, from the set with one more of it. */
static void add_to_sums(long number, int kind, int seen) {
    int copies = unseen[kind] + 1;
    const List *list = &possible[copies == in_deck[kind] ? seen & ~(1 << kind) : seen];
    float **row = &sums[number + place[kind]];
    if (!*row) *row = zeroed(list->length, sizeof(float));
    for (int i = 0; i < list->length; i++) (*row)[i] += copies * worth[with[kind][list->set[i]]];
}

static void solve(int cards) {
    long number = 0;
    int seen = 0;
    for (int kind = 0; kind < kinds; kind++) {
        number += unseen[kind] * place[kind];
        if (unseen[kind] < in_deck[kind]) seen |= 1 << kind;
    }
    find_worths(number, cards, &possible[seen]);
    for (int kind = 0; kind < kinds; kind++)
        if (unseen[kind] < in_deck[kind]) add_to_sums(number, kind, seen);
}

/* Solve every set of `cards` unseen cards, of which `rest` are still to choose, from kind 0 to this. */
static void solve_all(int cards, int kind, int rest) {
    if (kind < 0) {
        solve(cards);
        return;
    }
    for (int count = 0; count <= in_deck[kind] && count <= rest; count++)
        if (rest - count <= below[kind]) {
            unseen[kind] = count;
            solve_all(cards, kind - 1, rest - count);
        }
}

int main(int count, char **words) {
    singles = count == 3;
    if (singles || (count == 4 && strcmp(words[3], "pairs") == 0)) {
        values = atoi(words[1]);
        suits = atoi(words[2]);
    }
    if (values < 1 || values > MOST_VALUES || suits < 1 || suits > 4 || values * suits < PILES) {
        fputs("usage: janine VALUES SUITS [pairs]\n"
              "with up to 13 values, up to 4 suits, and at least 4 cards\n", stderr);
        return 2;
    }
    find_kinds();
    number_the_sets();
    list_the_moves();
    list_the_possible();

    place[0] = 1;
    for (int kind = 0; kind < kinds; kind++) {
        place[kind + 1] = place[kind] * (in_deck[kind] + 1);
        below[kind + 1] = below[kind] + in_deck[kind];
    }
    sums = zeroed(place[kinds], sizeof(float *));
    for (int cards = 0; cards <= values * suits; cards++) solve_all(cards, kinds - 1, cards);
    printf("%.7f\n", worth[0]);
    return 0;
}
