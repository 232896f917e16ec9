"""The JavaScript engine, in Chromium, against Python."""

import itertools
import json
import random

import numpy as np
import pytest

from solitaire_lab import Deck, Estimate, impossible, janine, shuffle, stats
from solitaire_lab.cards import NAMED_DECKS
from solitaire_lab.impossible.rules import MATCHES
from solitaire_lab.janine.solver.recursion import Recursion
from solitaire_lab.web import traces

from .probe import PROBE

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LARGEST = 2**64 - 1
EDGES = [0, 1, 2**31, 2**32 - 1, 2**32, 2**53 + 1, 2**63, LARGEST]
VARIANTS = [janine.Rules.variant(number) for number in range(5)]
FIBONACCI = janine.Rules(sums={2, 3, 5, 8, 13, 21}, points={1: 14})
RELATIVES = [
    impossible.Rules(match, distances, action)
    for match in MATCHES
    for distances in [(1,), (2,), (3,), (1, 3), (2, 3), (2, 5)]
    for action in ("mount", "jump", "discard")
    if action != "discard" or 1 not in distances
]


@pytest.fixture(scope="module")
def each(browser):
    """Calls a JavaScript function on each list of arguments."""
    page = browser.new_page()
    page.add_script_tag(content=PROBE)

    def call(function, cases):
        # Playwright's own way of passing values is far slower than JSON.
        code = f"""async (text) => {{
            const results = [];
            for (const given of JSON.parse(text)) results.push(await ({function})(...given));
            return JSON.stringify(results);
        }}"""
        return json.loads(page.evaluate(code, json.dumps(list(cases))))

    yield call
    page.close()


def numbered_deals(count):
    """(seed, game) at the edges of the halves of a word, and then at random."""
    chance = random.Random(0)
    drawn = [(chance.getrandbits(64), chance.getrandbits(64)) for _ in range(count)]
    return [*itertools.product(EDGES, EDGES), *drawn][:count]


def shuffle_of(riffles):
    return shuffle.riffle(riffles) if riffles else None


def experiment(rules, deck, seed, riffles=0, player=None):
    form = traces.janine_rules if player else traces.impossible_rules
    return {
        "game": "janine" if player else "impossible",
        "cards": traces.cards_of(deck),
        "rules": form(rules),
        "player": player,
        "seed": str(seed),
        "riffles": riffles,
    }


def by_result(counts):
    return {result: games for result, games in enumerate(counts) if games}


def test_named_decks_are_shuffled_alike(each):
    settings = itertools.cycle(itertools.product(NAMED_DECKS, [0, 0, 0, 1, 3, 7]))
    deals = [(*deal, *next(settings)) for deal in numbered_deals(4000)]
    found = each(
        "(seed, game, d, n) => shuffled(DECKS[d], seed, game, n).map((c) => [c.value, c.suit])",
        [(str(seed), str(game), *rest) for seed, game, *rest in deals],
    )
    assert found == [
        [[c.value, c.suit] for c in Deck.named(deck).shuffled(seed, game, shuffle_of(riffles))]
        for seed, game, deck, riffles in deals
    ]


def test_decks_of_any_size_are_shuffled_alike(each):
    sizes = [0, 1, 2, 3, 5, 63, 64, 65, 129, 208, 400]
    code = "(size, n) => shuffled([...Array(size).keys()], 7n, 9n, n)"
    assert each(code, [(size, 0) for size in sizes]) == [
        shuffle.shuffled(range(size), 7, 9) for size in sizes
    ]
    assert each(code, [(size, 4) for size in sizes]) == [
        shuffle.riffled(range(size), 7, 9, 4) for size in sizes
    ]


def test_only_whole_numbers_of_64_bits_are_seeds(each):
    texts = [" 7 ", str(LARGEST), str(LARGEST + 1), "-1", "1.5", "1e3", "0x10", ""]
    found = each("(text) => wholeNumber(text)?.toString() ?? null", zip(texts))
    assert found == ["7", str(LARGEST), *[None] * 6]


def test_impossible_steps_are_the_same(each):
    rules = [impossible.Rules()] * 1000 + RELATIVES * 12
    settings = zip(numbered_deals(len(rules)), itertools.cycle(NAMED_DECKS), rules)
    games = [
        impossible.play(Deck.named(deck).shuffled(*deal), rules=rule)
        for deal, deck, rule in settings
    ]
    found = each(
        """(cards, rules) => playImpossible(cards, rules).map((step) => [
            step.action, step.card, step.position, step.left, step.pair, step.matched, step.by,
            step.piles.length, step.piles[step.position],
        ])""",
        [(traces.cards_of(game.deck), traces.impossible_rules(game.rules)) for game in games],
    )
    for game, steps in zip(games, found, strict=True):
        place = {card: number for number, card in enumerate(game.deck)}.get
        assert steps == [
            [
                *(step.action, place(step.card), step.position, step.cards_left),
                step.pair and list(step.pair),
                step.matched and list(map(place, step.matched)),
                *(step.by, len(step.piles), list(map(place, step.piles[step.position]))),
            ]
            for step in game.steps
        ]


def test_fewest_piles_are_the_same(each):
    found = each("fewestPiles", [[traces.impossible_rules(rules)] for rules in RELATIVES])
    assert found == [rules.fewest_piles for rules in RELATIVES]


@pytest.mark.parametrize(
    ("deck", "seed", "first", "riffles"),
    [
        ("poker", 2021, 0, 0),
        ("spanish-40", LARGEST, 2**32 - 50_000, 0),
        ("piquet", 5, 2**62 + 1, 3),
    ],
)
def test_impossible_counts_are_the_same(each, deck, seed, first, riffles):
    deck, games = Deck.named(deck), 100_000
    run = impossible.simulate(
        games, deck, seed, first_game=first, progress=False, shuffle=shuffle_of(riffles)
    )
    [counts] = each(
        "tally", [(experiment(impossible.Rules(), deck, seed, riffles), str(first), games)]
    )
    assert by_result(counts) == run.counts[run.counts > 0].to_dict()


def test_the_fast_loop_plays_every_relative_as_the_plain_rules_do(each):
    deck = Deck([*Deck.poker(), *Deck.spanish(40)])  # eight suits
    code = """(experiment) => {
        const { cards, rules, seed } = experiment;
        const next = resultsOf(experiment, 0);
        const games = [...Array(10).keys()];
        const end = (game) => playImpossible(shuffled(cards, seed, game), rules).at(-1);
        return [games.map(next), games.map((game) => end(game).piles.length)];
    }"""
    for fast, plain in each(code, [[experiment(rules, deck, 3)] for rules in RELATIVES]):
        assert fast == plain


def test_a_search_finds_the_first_win_or_gives_up(each):
    winners = impossible.simulate(5000, seed=1, progress=False).game_numbers(2, 2)
    code = """async (from, limit, objective) => (await findDeal(
        { cards: DECKS.poker, rules: IMPOSSIBLE, seed: 1n, from: BigInt(from), objective, limit },
    ))?.toString() ?? null"""
    cases = [
        (0, 5000, 2),
        (winners[0] + 1, 5000, 2),
        (0, winners[0], 2),
        (str(LARGEST - 3), 1e12, 1),
    ]
    assert each(code, cases) == [*map(str, winners), None, None]


@pytest.mark.parametrize("rules", [*VARIANTS, FIBONACCI], ids=lambda rules: rules.name)
def test_janine_players_take_the_same_steps_and_get_the_same_counts(each, rules):
    form = traces.janine_rules(rules)
    [players] = each("playersFor", [[form]])
    assert {"random", "spare", "pairs", "careful"} <= set(players)
    assert ("thumb" in players) == (rules != FIBONACCI)

    deals = list(zip(numbered_deals(360), itertools.cycle(players)))
    decks = [Deck.poker().shuffled(*deal) for deal, _ in deals]
    found = each(
        """(rules, player, seed, game) =>
            playJanine(shuffled(DECKS.poker, seed, game), rules, player, seed, game)""",
        [(form, player, str(seed), str(game)) for (seed, game), player in deals],
    )
    for (deal, player), deck, steps in zip(deals, decks, found, strict=True):
        place = {card: number for number, card in enumerate(deck)}.get
        assert steps == [
            {
                "action": step.action,
                "move": list(step.move),
                "covered": list(map(place, step.covered)),
                "dealt": list(map(place, step.dealt)),
                "piles": [list(map(place, pile)) for pile in step.piles],
                "left": step.cards_left,
            }
            for step in janine.play(deck, player, rules, *deal).steps
        ]

    deck = Deck.spanish()
    cases = [(experiment(rules, deck, LARGEST, 0, player), 10, 3000) for player in players]
    for player, counts in zip(players, each("tally", cases), strict=True):
        run = janine.simulate(3000, player, rules, deck, LARGEST, first_game=10, progress=False)
        assert by_result(counts) == run.counts[run.counts > 0].to_dict()


def test_an_illegal_move_has_its_fault(each):
    cases = [(5, [1, 2]), (0, [0]), (5, [0, 0]), (5, [0, 1, 2]), (5, [2, 3]), (1, [1, 2])]
    code = "(left, move) => whyIllegal(VARIANTS[0], [7, 12, 1, 9], left, move)?.fault ?? null"
    assert each(code, cases) == [None, "empty", "repeat", "size", "sum", "short"]


@pytest.mark.parametrize("rules", [*VARIANTS, FIBONACCI], ids=lambda rules: rules.name)
def test_exact_chances_are_those_of_the_recursion(each, rules):
    deals = (Deck.poker().shuffled(8, game) for game in range(60))
    values = ([card.value for card in deal] for deal in deals)
    positions = [(dealt[:4], dealt[4:10]) for dealt in values if rules.moves(dealt[:4], 6)][:12]
    objective = 5 if rules.grows else None
    found = each("exactChances", [(traces.janine_rules(rules), *at, objective) for at in positions])
    for (tops, unseen), chances in zip(positions, found, strict=True):
        best = Recursion(rules, tops + unseen, objective or 4)
        kept = [
            [top for i, top in enumerate(tops) if i not in move] for move in rules.moves(tops, 6)
        ]
        assert chances == pytest.approx([best.worth(rest, 4 - len(rest), unseen) for rest in kept])
    assert any(0 < chance < 1 for chances in found for chance in chances)


def test_exact_chances_reach_ten_cards_in_every_variant(each):
    code = """(variant, left) => {
        const unseen = [3, 5, 6, 7, 8, 10, 11, 12, 13, 1, 2, 4, 9, 9].slice(0, left);
        return exactChances(VARIANTS[variant], [1, 2, 4, 9], unseen, 6) !== null;
    }"""
    assert each(code, itertools.product(range(5), [10, 14])) == [True, False] * 5


def test_intervals_and_their_words_are_the_same(each):
    sizes = [1, 2, 3, 8, 30, 100, 1000, 12_345, 10**6, 10**8, 10**10]
    cases = sorted(
        {
            (wins, games)
            for games in sizes
            for few in [0, 1, 2, 5, 16, 999, 1000, games // 936, games // 8, games // 2]
            for wins in (few, games - few)
            if few <= games
        }
        | {(wins, games) for games in range(1, 60) for wins in range(games + 1)}
    )
    limits = np.transpose(stats.interval(*np.transpose(cases)))
    found = np.array(each("clopperPearson", cases))
    assert (abs(found - limits) < 1e-5 * np.diff(limits)).all()
    words = each("(wins, games) => estimateOf(speaker(), wins, games)", cases)
    estimates = itertools.starmap(Estimate, cases)
    assert [(said["headline"], said["interval"]) for said in words] == [
        (estimate.headline, estimate.interval) for estimate in estimates
    ]
