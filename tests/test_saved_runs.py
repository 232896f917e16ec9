import json
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire_lab import Deck, RunFileError, impossible, janine, load, riffle, simulate
from solitaire_lab.janine import Rules
from solitaire_lab.runs import game_ranges, saving

FIXTURES = Path(__file__).parent / "saved_runs"
BIG = 2**64 - 1
SMALL = Deck.small(9, 2)
each_game = pytest.mark.parametrize(
    "simulate",
    [impossible.simulate, partial(janine.simulate, rules=Rules((2, 3), 3, grows=True))],
    ids=["impossible", "janine"],
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.json"


def first_move(tops, unseen, moves):
    return moves[0]


@each_game
def test_a_run_loads_as_it_was_saved(simulate, path):
    run = simulate(500, deck=Deck.spanish(40).shuffled(3)[:30], seed=BIG, first_game=2**60 + 1)
    run.save(path)
    assert load(path) == run
    assert load(path).results().equals(run.results())
    assert list(path.parent.iterdir()) == [path]


def test_a_file_survives_a_reader_that_rounds_and_reorders(path):
    run = impossible.simulate(500, seed=BIG, first_game=2**60 + 1)
    run.save(path)
    rounded = json.loads(path.read_text(), parse_int=lambda digits: int(float(digits)))
    path.write_text(json.dumps(rounded, indent=4, sort_keys=True), "utf-8-sig", newline="\r\n")
    assert load(path) == run


def test_format_1_opens_whole_and_its_games_replay():
    # Users hold files like these. Never write them again: add files for a new format instead.
    run = load(FIXTURES / "format1_impossible.json")
    play = partial(impossible.simulate, deck=Deck.spanish(40), seed=BIG)
    assert run == play(1000).merge(play(500, first_game=2**60 + 1))
    run = load(FIXTURES / "format1_janine.json")
    assert run == janine.simulate(1000, "random", Rules.variant(2), seed=7)
    run = load(FIXTURES / "format1_python_player.json")
    assert run.strategy == "python:first_move"
    assert run.counts.equals(janine.simulate(200, first_move, deck=SMALL, seed=7).counts)


def neighbours(left, right):
    return abs(left.value - right.value) <= 1


def spread(deck):
    return 100 * (deck[0].value - deck[-1].value)


FORMAT_2 = {
    "impossible": lambda: impossible.simulate(
        300,
        SMALL.packs(2),
        BIG,
        rules=impossible.Rules("value", (1, 3), "jump"),
        shuffle=riffle(3),
        pins={1: "9S", -1: "Clubs"},
    ),
    "janine": lambda: janine.simulate(
        300, "careful", Rules(sums={3, 5, 8, 13, 21}, points={1: 14}), SMALL.packs(2), seed=7
    ),
    "swap": lambda: impossible.simulate_swap(300, SMALL, seed=7),
}
FORMAT_2_WITH_FUNCTIONS = {
    "match": lambda: impossible.simulate(300, SMALL, seed=7, rules=impossible.Rules(neighbours)),
    "function": lambda: simulate(spread, 300, SMALL, seed=7),
}


@pytest.mark.parametrize("name", FORMAT_2)
def test_format_2_opens_whole_and_goes_on(name, path):
    run, saved = FORMAT_2[name](), load(FIXTURES / f"format2_{name}.json")
    assert saved == run
    assert saved.extend(10, checkpoint=path) == load(path) == run.extend(10)


@pytest.mark.parametrize("name", FORMAT_2_WITH_FUNCTIONS)
def test_format_2_keeps_the_name_and_the_counts_of_a_function(name):
    run, saved = FORMAT_2_WITH_FUNCTIONS[name](), load(FIXTURES / f"format2_{name}.json")
    assert repr(saved) == repr(run)
    assert saved.counts.equals(run.counts)


def cut(cards, luck):
    place = luck.randrange(len(cards))
    return cards[place:] + cards[:place]


def test_format_3_keeps_some_games_and_the_name_of_a_shuffle(path):
    play = partial(simulate, spread, deck=SMALL, seed=7, shuffle=cut)
    saved, run = load(FIXTURES / "format3_own_shuffle.json"), play(300)
    assert repr(saved) == repr(run)
    assert saved.counts.equals(run.counts)
    results = {str(game): str(result) for game, result in run.results(20).items()}
    assert results.items() <= saved.described()["kept games"].items()
    run.save(path)
    assert play(400, checkpoint=path) == play(400)
    with pytest.raises(ValueError, match=r"shuffle \(cut and uniform\)"):
        play(500, checkpoint=path, shuffle=None)


def test_a_checkpoint_of_format_1_resumes(path):
    shutil.copyfile(FIXTURES / "format1_janine.json", path)
    play = partial(janine.simulate, 1100, "random", Rules.variant(2))
    assert play(checkpoint=path) == load(path) == play(seed=7)


def test_a_swap_run_is_not_taken_for_a_plain_one():
    with pytest.raises(ValueError, match=r"one run is of .*swap.* and the other of the Impossible"):
        impossible.simulate_swap(10, seed=1).merge(impossible.simulate(10, seed=1, first_game=10))


@each_game
def test_extending_and_merging_equal_one_run(simulate):
    whole = simulate(3000, seed=4)
    a, b, c = (simulate(1000, seed=4, first_game=first) for first in (0, 1000, 2000))
    assert a.extend(2000) == whole
    assert c.merge(a).ranges == (range(1000), range(2000, 3000))
    assert c.merge(a).merge(b) == whole
    assert c.merge(a).extend(5).ranges == (range(1000), range(2000, 3005))
    assert a.games == 1000


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"first_game": 90}, "both runs hold games 90 to 99"),
        ({"seed": 2}, r"seed \(1 and 2\)"),
        ({"deck": Deck.piquet()}, r"deck \(poker and piquet\)"),
        ({"deck": Deck.poker().from_bottom()}, "both poker, but not card for card"),
        ({"shuffle": riffle(2)}, r"shuffle \(uniform and 2 riffles\)"),
        ({"rules": Rules.variant(1)}, r"rules \(standard and variant 1\)"),
        ({"strategy": "spare"}, r"strategy \(random and spare\)"),
        ({"strategy": first_move}, r"strategy \(random and python:first_move\)"),
    ],
)
def test_merge_gives_its_reason_for_refusing(change, reason):
    other = janine.simulate(100, **{"seed": 1, "first_game": 100} | change)
    with pytest.raises(ValueError, match=f"cannot merge: .*{reason}"):
        janine.simulate(100, seed=1).merge(other)


def test_the_two_games_do_not_merge():
    run = impossible.simulate(10, seed=1)
    with pytest.raises(ValueError, match="the other of Janine primes"):
        run.merge(janine.simulate(10, seed=1, first_game=10))
    with pytest.raises(TypeError, match="other must be a Run"):
        run.merge("run.json")


spans = st.lists(st.builds(range, st.integers(0, 30), st.integers(0, 30)), max_size=4)


@given(spans, spans)
def test_ranges_behave_as_sets(a, b):
    def numbers(ranges):
        return [game for games in ranges for game in games]

    first, second = set(numbers(a)), set(numbers(b))
    a, b = game_ranges.union(a), game_ranges.union(b)
    assert a == game_ranges.union(range(game, game + 1) for game in first)
    assert numbers(game_ranges.without(a, b)) == sorted(first - second)
    assert numbers(game_ranges.overlap(a, b)) == sorted(first & second)


def test_save_replaces_only_an_earlier_part_of_the_run(path):
    run = impossible.simulate(100, seed=1)
    run.save(path)
    run.extend(100).save(path)
    with pytest.raises(FileExistsError, match="games 100 to 199, which this run lacks"):
        run.save(path)
    other = impossible.simulate(500, seed=2)
    with pytest.raises(FileExistsError, match=r"overwrite=True: .* seed \(1 and 2\)"):
        other.save(path)
    assert load(path).games == 200
    other.save(path, overwrite=True)
    assert load(path) == other


def resigned(**changes):
    def damage(text):
        document = json.loads(text) | changes
        return json.dumps(document | {"checksum": saving.checksum(document)})

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text[:900], "it is not JSON"),
        (lambda text: "[" * 100_000, "it is not JSON"),
        (lambda text: "[1, 2]", "is not a saved run"),
        (lambda text: text.replace('"seed": "7"', '"seed": "8"'), "do not match its checksum"),
        (lambda text: text.replace('"checksum"', '"sum"'), "lacks 'checksum'"),
        (lambda text: text.replace('"format": 1', '"format": 4'), "has format 4.*newer release"),
        (resigned(counts={"3": 1}), "counts do not add up"),
        (resigned(counts={"99": 1000}), "a result must be"),
        (resigned(**{"kept games": {"5000": "0"}}), "keeps a game that it has not counted"),
        (resigned(counts=[]), "is damaged"),
        (resigned(deck=[[1, "Spades"]] * 52), "each card once"),
        (resigned(seed="-1"), "seed must be"),
        (resigned(game="chess"), "not 'chess'"),
    ],
)
def test_a_bad_file_is_explained_and_never_overwritten(damage, message, path):
    text = damage((FIXTURES / "format1_janine.json").read_text())
    path.write_text(text)
    run = impossible.simulate(10, seed=7)
    for attempt in (
        lambda: load(path),
        lambda: run.save(path, overwrite=True),
        lambda: run.extend(10, checkpoint=path),
        lambda: impossible.simulate(10, checkpoint=path),
    ):
        with pytest.raises(RunFileError, match=rf"run\.json .*{message}"):
            attempt()
    assert path.read_text() == text


@pytest.mark.slow
def test_no_flipped_bit_is_misread(path):
    original = FIXTURES / "format1_python_player.json"
    data, run = original.read_bytes(), load(original)
    for place in range(len(data)):
        path.write_bytes(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])
        with suppress(RunFileError):  # a few flips are harmless, such as a tab for a space
            assert load(path) == run


def test_saving_keeps_a_link_and_permissions(path, tmp_path):
    shutil.copyfile(FIXTURES / "format1_impossible.json", path)
    path.chmod(0o600)
    link = tmp_path / "link.json"
    link.symlink_to(path)
    load(link).extend(1).save(link)
    assert link.is_symlink()
    assert (load(path).games, path.stat().st_mode & 0o777) == (1501, 0o600)
