import io
import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from solitaire_lab import Deck, __version__, cli, impossible, janine, load, riffle
from solitaire_lab.cli import arguments, copies, settings, terminal
from solitaire_lab.runs import progress

ROOT = Path(__file__).parents[1]
DECK = Deck.poker().shuffled(417)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    DECK.write("deck.txt")
    DECK[:10].write("ten.csv")
    Path("part.txt").write_text("AS 2S 5H")
    Path("twice.txt").write_text("AS 2S AS zebra")


@pytest.fixture
def out(capsys):
    def run(command):
        capsys.readouterr()  # drops any progress bar of the test itself
        assert cli.main([*shlex.split(command), "--quiet"]) == 0
        text, errors = capsys.readouterr()
        assert not errors
        return json.loads(text, parse_constant=pytest.fail) if "--json" in command else text

    return run


def test_simulate_impossible(out):
    run = impossible.simulate(10_000, Deck.spanish(40), 2**64 - 1, first_game=5)
    command = f"simulate impossible --games 1e4 --seed {run.seed} --first-game 5 --deck spanish-40"
    assert f"at most 3 piles: {run.win_rate(3)}" in out(command + " --objective 3")
    data = out(command + " --json --checkpoint run.json")
    assert data["seed"] == str(run.seed)
    assert data["counts"] == {str(piles): games for piles, games in run.counts.items()}
    assert data["win_rate"]["high"] == run.win_rate().high
    assert load("run.json") == run


def test_simulate_janine(out):
    run = janine.simulate(1000, "spare", janine.Rules((2, 3), 3, True), Deck.small(9, 2), 1)
    command = "simulate janine --games 1,000 --seed 1 --strategy spare --deck 9x2 --variant 2"
    command += " --sizes 2,3 --piles 3"
    assert f"Mean piles: {run.mean()}" in out(command)
    assert out(command + " --objective 4 --json")["win_rate"]["wins"] == run.win_rate(4).wins
    assert "bound" in out("simulate janine --games 5 --deck ten.csv --strategy foresight")
    assert out("simulate janine --games 1 --json")["mean"]["high"] == 48  # JSON has no infinity


def test_simulate_takes_other_rules_packs_and_riffles(out):
    rules = impossible.Rules("colour or value", (1, 3), "jump")
    common = {"deck": Deck.piquet().packs(2), "seed": 1, "shuffle": riffle(3)}
    options = "--games 200 --seed 1 --deck piquet --packs 2 --riffles 3"
    command = f"simulate impossible {options} --match colour-or-value --distances 1,3 --action jump"
    run = impossible.simulate(200, rules=rules, **common)
    text = out(f"{command} --checkpoint a.json")
    assert f"Wins with at most 1 pile: {run.win_rate(1)}" in text
    assert all(name in text for name in (rules.name, "2-pack piquet", "3 riffles"))
    assert load("a.json") == run
    out(f"simulate janine {options} --sums 2,8,13,21 --points 1=14,11=10 --checkpoint b.json")
    rules = janine.Rules(sums={2, 8, 13, 21}, points={1: 14, 11: 10})
    assert load("b.json") == janine.simulate(200, rules=rules, **common)


@pytest.mark.slow
def test_best_play_is_a_strategy_and_heeds_the_objective(out):
    run = janine.simulate(50, "best", janine.Rules.variant(2), Deck.small(5, 2), 1, objective=3)
    options = "--games 50 --seed 1 --deck 5x2 --variant 2 --objective 3"
    assert str(run.win_rate(3)) in out(f"simulate janine --strategy best {options}")


@pytest.mark.parametrize("game", ["impossible", "janine"])
def test_a_run_without_a_seed_resumes_with_its_own(game, out):
    first, second = (out(f"simulate {game} --games {n} --checkpoint c --json") for n in (10, 20))
    assert (second["seed"], second["games"]) == (first["seed"], 20)


def test_progress_goes_to_stderr(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", -1)
    assert cli.main(["simulate", "impossible", "--games=100", "--json"]) == 0
    text, errors = capsys.readouterr()
    assert json.loads(text)["games"] == 100
    assert "/100 games" in errors


def test_solve(out):
    deck, rules = Deck.small(5, 2), janine.Rules.variant(2)
    exact = janine.solve(rules, deck, 3, exact=True).win
    command = "solve --variant 2 --objective 3 --deck 5x2"
    assert Fraction(out(command + " --exact --json")["fraction"]) == exact
    data = out(command + " --float64 --json")
    assert data["win"] == pytest.approx(exact, abs=1e-13)
    mean = out("solve --variant 2 --deck 5x2 --json")["mean_piles"]
    assert mean == janine.solve(rules, deck).mean_piles
    assert data["peak_bytes"] > 10**7
    assert re.search(r"%.*\nTook [\d.]+ seconds, with a peak of [\d.]+ GiB", out(command))


def test_solve_in_16_bits_with_a_scratch_folder(out):
    exact = janine.solve(deck=Deck.small(9, 2), precision="float64").win
    data = out("solve --deck 9x2 --precision uint16 --scratch . --json")
    assert data["precision"] == "uint16"
    assert 0.1 < exact < 0.99
    assert abs(data["win"] - exact) <= data["error_bound"] < 1e-3


def test_solve_defaults_to_the_standard_game():
    args = arguments.parser().parse_args(["solve"])
    assert (settings.rules_of(args), settings.deck_of(args)) == (janine.Rules(), Deck.poker())


def test_play_gives_the_trace_and_the_rarity(out):
    game, run = impossible.play(DECK), impossible.simulate(10_000, seed=1)
    text = out("play deck.txt --games 1e4")
    assert text.startswith(str(game))
    assert f"this or better: {run.win_rate(len(game.piles))}" in text
    data = out("play deck.txt --games 1e4 --json")
    assert data["this_result"]["wins"] == run.counts[len(game.piles)]
    assert len(data["steps"]) == len(game.steps)


def test_play_takes_the_readers_options(out, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"AS 2H 3S")))
    data = out("play - --partial --first bottom --notation english --json --games 100")
    assert (data["deck"][0], data["won"]) == ([3, "Spades"], True)


def test_play_takes_other_rules_and_repeated_cards(out):
    Path("two.txt").write_text("AS 2H AS 3S")
    data = out("play two.txt --partial --repeats --match value --games 100 --json")
    assert (data["result"]["value"], data["won"]) == (3, False)


def test_play_janine(out):
    game = janine.play(DECK, "random", janine.Rules.variant(3), seed=1)
    command = "play deck.txt --janine --variant 3 --strategy random --games 100"
    assert out(command).startswith(str(game))
    assert out(command + " --json")["result"] == {"name": "piles", "value": game.result}


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ("--seed 417", {"seed 417, game 0": impossible.play(DECK)}),
        (
            "--file deck.txt ten.csv",
            {"deck": impossible.play(DECK), "ten": impossible.play(DECK[:10])},
        ),
        ("--seed 1 --game 4 --games 2 --janine --strategy random", (4, 5)),
        ("--seed 1 --game 9 2 --janine --strategy random", (9, 2)),
    ],
)
def test_export(options, games, out):
    from solitaire_lab import widgets

    if isinstance(games, tuple):
        games = {f"seed 1, game {n}": janine.simulate(1, seed=1).replay(n) for n in games}
    assert out(f"export {options} --out a.html --title T --predict --json")["deals"] == list(games)
    expected = widgets.export(games, "b.html", "T", predict=True)
    assert Path("a.html").read_bytes() == expected.read_bytes()


def test_notebooks_are_copied_and_edits_kept(out, tmp_path, monkeypatch):
    source = tmp_path / "installed" / "notebooks"
    for name in ("a.ipynb", "lessons/b.ipynb", ".ipynb_checkpoints/a.ipynb"):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text("ours")
        (source / name).chmod(0o444)
    monkeypatch.setattr(copies, "TOP", source.parent)
    assert out("notebooks my/lab --json")["copied"] == ["a.ipynb", "lessons/b.ipynb"]
    assert Path("my/lab/a.ipynb").stat().st_mode & 0o200
    Path("my/lab/a.ipynb").write_text("mine")
    Path("my/lab/lessons/b.ipynb").unlink()
    assert f"Copied 1 file to {Path('my/lab')}\nKept your a.ipynb" in out("notebooks my/lab")
    assert Path("my/lab/a.ipynb").read_text() == "mine"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "required: command"),
        ("simulate chess", "invalid choice: 'chess'"),
        ("simulate impossible --games many", "--games: must be a whole number .* not 'many'"),
        ("simulate impossible --games 1.5", "not '1.5'"),
        ("simulate impossible --games 1,5", "not '1,5'"),
        ("simulate impossible --games inf", "not 'inf'"),
        ("simulate impossible --games 1e999999999", "at most 20 digits"),
        ("simulate impossible --games 0", "games must be .* not 0"),
        ("simulate impossible --seed -1", "seed must be .* not -1"),
        ("simulate impossible --games 1e15 --objective 1", "objective must be .* not 1"),
        ("simulate impossible --deck tarot", "--deck must be poker, .* not 'tarot'"),
        ("simulate impossible --variant 1", "unrecognized arguments: --variant"),
        ("simulate impossible --checkpoint deck.txt", "deck.txt is damaged or is not a saved run"),
        ("simulate impossible --checkpoint no/run.json", "no/run.json: cannot save the run"),
        ("simulate impossible --scheduler ''", "--scheduler must be an address"),
        ("simulate janine --games 1e15 --objective 4", "--objective 4 applies only where"),
        ("simulate janine --strategy clever", "invalid choice: 'clever'.*table"),
        ("solve --variant 9", "variant must be .* 0 to 4, not 9"),
        ("solve --variant 4 --exact", "leave out --exact"),
        ("solve --exact --float64", "not allowed with"),
        ("play absent.txt", "absent.txt: No such file"),
        ("play twice.txt", "twice.txt: .*zebra"),
        ("play deck.txt --variant 1", "--variant needs --janine"),
        ("export --out a.html", "--seed --file is required"),
        ("export --seed 1 --out deck.txt", "will not replace deck.txt"),
        ("export --seed 1 --out no/a.html", "No such file"),
        ("export --seed 1 --games 1e6 --out a.html", "--games must be .* from 1 to 10,000"),
        ("export --file deck.txt --games 3 --out a.html", "--games goes with --seed"),
        ("simulate impossible --first-game -1", "--first-game must be"),
        ("simulate impossible --match size", "invalid choice: 'size'"),
        ("simulate impossible --distances 0", "distance"),
        ("simulate impossible --packs 5", "from 1 to 4"),
        ("simulate impossible --riffles -1", "not -1"),
        ("simulate janine --points 1=14,1=3", "each value once"),
        ("simulate janine --sums 3 --strategy thumb", "made for prime sums"),
        ("play deck.txt --janine --match suit", "--match is a rule of the Impossible"),
        ("play deck.txt --sums 3", "--sums needs --janine"),
        ("play part.txt", "part.txt: .*use --partial"),
        ("play partial=True", "partial=True: No such file"),
        ("export --file deck.txt --riffles 3 --out a.html", "--riffles goes with --seed"),
        ("site deck.txt", "deck.txt is a file"),
        ("notebooks deck.txt", "deck.txt is a file"),
    ],
)
def test_a_mistake_is_one_clear_line(command, message, capsys):
    assert cli.main([*shlex.split(command), *["--quiet"] * bool(command)]) in (1, 2)
    text, errors = capsys.readouterr()
    assert not text
    assert re.fullmatch(f"solitaire-lab: .*{message}.*\n", errors)
    assert Deck.read("deck.txt") == DECK


@pytest.mark.slow
def test_an_absent_scheduler_is_one_clear_line(capsys, monkeypatch):
    config = pytest.importorskip("distributed.config").dask.config
    with socket.socket() as unheard, config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        command = ["simulate", "impossible", "--scheduler", address]
        assert cli.main(command) == 1
        assert re.fullmatch(f"solitaire-lab: .*{address}.*\n", capsys.readouterr().err)
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert cli.main(command) == 2
        assert "needs Dask" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize("game", [[], ["--janine", "--strategy=random"]])
def test_suits_are_letters_where_their_symbols_cannot_be_written(encoding, game, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), encoding))
    assert cli.main(["play", "deck.txt", "--games=9", "--quiet", *game]) == 0
    assert b"2H" in written.getvalue()
    assert b"\\" not in written.getvalue()


@pytest.mark.parametrize(
    ("platform", "word", "quoted"),
    [
        ("win32", r"C:\My Lab", r'"C:\My Lab"'),
        ("win32", r"C:\lab", r"C:\lab"),
        ("win32", "R&D", '"R&D"'),
        ("linux", "Ana's lab", '"Ana\'s lab"'),
        ("linux", "$HOME lab", "'$HOME lab'"),
    ],
)
def test_a_folder_is_quoted_for_the_users_shell(platform, word, quoted, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert terminal.quoted(word) == quoted


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_ends_the_program_even_while_a_worker_cannot_be_stopped():
    program = """
import sys, time
from solitaire_lab import cli, runs
runs.Experiment.total = lambda *_: print("busy", flush=True) or time.sleep(3600)
sys.exit(cli.main())
"""
    command = [sys.executable, "-c", program, "simulate", "impossible"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=120)[1] == b"solitaire-lab: stopped\n"
            assert child.returncode == 130
        finally:
            child.kill()


@pytest.mark.slow
def test_site(out):
    assert "Open lab/index.html in a browser" in out("site lab").replace(os.sep, "/")
    assert "<html" in Path("lab/index.html").read_text("utf-8")


def test_the_manuals_commands_parse():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("data/*.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages)
    commands = re.findall(r"^(?:\$ )?solitaire-lab (\w.*)", text, re.MULTILINE)
    assert commands
    for command in commands:
        arguments.parser().parse_args(shlex.split(command, comments=True))


def test_the_citation_names_this_version():
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
