"""A class that plays Janine primes: two rounds and a vote, with phones that play."""

import io
import json
import re

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from class_server import SEED, Served, line_of

from solitaire_lab import Deck, Estimate, janine, stats, stored
from solitaire_lab.web.catalogue import Speaker

from .classes import OUT_OF_REACH, PHONE, PROJECTOR, downloaded, room, scanned, site_folder
from .players import at_step, click, expect, press, settle
from .test_languages import check

OTHERS = range(3, 21)  # the phones that have no browser
NUMBER = r"\d+(?:[.,]\d+)?"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return site_folder(tmp_path_factory.mktemp("site"))


def tap(phone, say, moves):
    for move in moves:
        for pile in move:
            phone.locator(".sl-pile:not(.sl-buried)").nth(pile).tap()
        phone.get_by_role("button", name=say("hand.cover"), exact=True).tap()


def key_in(phone, moves):
    phone.locator(".sl-table").focus()
    for move in moves:
        press(phone.locator(".sl-table"), *(str(pile + 1) for pile in move), "Enter")


def step_of(phone):
    return int(phone.locator(".sl-table").get_attribute("data-step"))


def fits(page, say):
    """Everything is on the screen, and in the language."""
    settle(page.locator("body"))
    assert page.evaluate(OUT_OF_REACH) == []
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight + 1")
    if say.language != "en":
        check(page, say.language, " ".join(page.locator(".class-list b").all_inner_texts()))


def numbers(text):
    found = re.findall(f"−?{NUMBER}", text)
    return [float(number.replace(",", ".").replace("−", "-")) for number in found]


def rounded(*values):
    return pytest.approx(values, abs=0.051)


def figure_of(results, variant):
    """A round as Python measures it, and what the projector multiplies that by."""
    if janine.Rules.variant(variant).grows:
        return stats.Mean.of(pd.Series(results).value_counts()), 1
    return Estimate(results.count(0), len(results)), 100


@pytest.mark.parametrize(("language", "variant"), [("en", 0), ("fr", 0), ("es", 2)])
def test_a_whole_class_with_python(browser, tmp_path, language, variant):
    say, options = Speaker(language), ("--janine", "--variant", variant, "--language", language)
    players = {1: "pairs", 2: "thumb"}
    deals = {1: range(1, 21), 2: range(1001, 1021)}
    games = {n: [line_of(deal, variant, players[n]) for deal in deals[n]] for n in (1, 2)}

    def turn_to(step):
        click(teacher.locator("nav"), say(f"class.step.{step}"))
        fits(teacher, say)

    def others_play(round):
        for n in OTHERS:
            served.as_phone(f"phone-{n:03}")
            served.as_phone(f"phone-{n:03}", "result", round=round, moves=games[round][n - 1][0])

    with Served(tmp_path / "out.csv", *options) as served, room(browser, 2) as (teacher, ana, ben):
        teacher.goto(served.teacher)
        stage = teacher.locator(".class-stage")
        for phone in (ana, ben):
            phone.goto(scanned(teacher))
            expect(phone.locator(".sl-table")).to_be_visible()
        fits(ana, say)
        turn_to("guess")
        stage.locator("input").fill("6")
        turn_to("roundOne")

        # No key, reload or emptied browser takes a move back.
        moves = games[1][0][0]
        with ana.expect_response("**/moves"):
            tap(ana, say, moves[:1])
        step = step_of(ana)
        press(ana.locator(".sl-table"), "u", "ArrowLeft", "Home", "Control+z", "h", "l")
        expect(ana.locator("button:visible:not(.sl-pile)")).to_have_text([say("hand.cover")])
        expect(ana.locator(".sl-notes")).to_be_empty()
        at_step(ana.locator(".sl-table"), step)
        ana.evaluate(
            "localStorage.removeItem(Object.keys(localStorage).find(k => /moves/.test(k)))"
        )
        ana.reload()
        at_step(ana.locator(".sl-table"), step)
        expect(stage).to_contain_text(say("class.results.playing", count=1))
        tap(ana, say, moves[1:])
        expect(ana.get_by_text(say("class.pupil.sent"))).to_be_visible()
        fits(ana, say)
        click(ana, say("class.pupil.watch"))
        fits(ana, say)
        press(ana.locator(".sl-table"), "End")
        watched = ".sl-count b" if variant == 2 else ".sl-left b"
        expect(ana.locator(watched)).to_have_text(str(line_of(1, variant, "thumb")[1]))
        others_play(1)

        turn_to("vote")
        click(teacher, say("class.vote.open"))
        for phone, move in ((ana, "2 + 9 = 11"), (ben, "5 + Q = 17")):
            click(phone, move.replace("Q", say("letter.queen")))
            click(phone, say("class.vote.cast"))
            expect(phone.get_by_text(say("class.vote.counted"))).to_be_visible()
        served.as_phone("phone-003", "vote", move=[1, 2])
        ana.reload()
        expect(ana.locator(".class-options [aria-pressed=true]")).to_have_text("2 + 9 = 11")
        expect(ana.get_by_role("button", name=say("class.vote.cast"))).to_be_disabled()
        fits(ana, say)
        expect(stage).to_contain_text(say("class.vote.voted", count=3, joined=20))
        figures = stage.locator(".class-bar ~ td")
        expect(figures).to_have_count(0)
        teacher.keyboard.press("PageDown")
        expect(figures).to_have_text([say("class.vote.votes", count=n) for n in (0, 0, 0, 1, 2)])
        teacher.keyboard.press("PageDown")
        expect(figures).to_have_count(10)
        chances = stored.table("janine_blunder").chance.sort_values()
        shown = numbers(" ".join(figures.locator("b").all_inner_texts()))
        assert sorted(shown) == rounded(*100 * chances)
        expect(stage.locator(".class-marked")).to_contain_text("= 17")
        fits(teacher, say)

        # Ben finishes while the server is down, and his result comes only after round 2 has opened.
        expect(ben.locator(".sl-table")).to_be_visible()
        ben.route("**/result", lambda route: route.abort())
        served.kill()
        key_in(ben, games[1][1][0])
        expect(ben.get_by_text(say("class.pupil.waiting"))).to_be_visible()
        fits(ben, say)
        served.start()
        expect(teacher.get_by_text(say("class.problem.offline"))).to_have_count(0)
        turn_to("card")
        turn_to("roundTwo")
        click(teacher, say("class.round.open"))
        expect(ana.locator(".class-card")).to_be_visible()
        ben.reload()
        ben.unroute("**/result")
        for phone, (moves, _) in zip((ana, ben), games[2], strict=False):
            expect(phone.locator(".sl-title")).to_have_text(say("class.round", round=2))
            fits(phone, say)
            key_in(phone, moves)
            expect(phone.get_by_text(say("class.pupil.sent"))).to_be_visible()
        others_play(2)
        expect(stage.locator(".class-dot")).to_have_count(20)
        fits(teacher, say)

        table = pd.read_csv(io.BytesIO(downloaded(teacher, say("class.results.download"))))
        sent = [
            (json.loads(row.moves), row.result) for row in table.sort_values("deal").itertuples()
        ]
        assert sent == games[1] + games[2]

        turn_to("players")
        (first, per), (second, _) = (figure_of([r for _, r in games[n]], variant) for n in (1, 2))
        rows = stage.locator(".class-named")
        for count in (3, 4, 5):
            expect(rows).to_have_count(count)
            teacher.keyboard.press("PageDown")
        guess, one, two, _, card, best = map(numbers, rows.all_text_contents())
        assert guess == [6]
        for row, it in ((one, first), (two, second)):
            assert row[1:] == rounded(per * it.value, per * it.low, per * it.high)
        if variant:
            assert best == rounded(*stored.least_mean_piles(variant))
        else:
            assert card + best == rounded(
                *100 * stored.ladder().rate[["thumb", "best play (exact)"]]
            )
        fits(teacher, say)

        turn_to("sameDeals")
        expect(figures).to_have_count(6)
        rules, expected = janine.Rules.variant(variant), []
        for n in (1, 2):
            decks = [Deck.poker().shuffled(SEED, deal) for deal in deals[n]]
            others = [
                [janine.play(d, p, rules).result for d in decks] for p in ("thumb", "foresight")
            ]
            for results in ([result for _, result in games[n]], *others):
                expected.append(sum(results) / 20 if rules.grows else results.count(0))
        assert numbers(" ".join(figures.all_inner_texts())) == rounded(*expected)
        fits(teacher, say)

        turn_to("change")
        low, high = stats.independent_interval(first, second)
        words = stage.locator(".class-reading p").first.inner_text()
        assert numbers(words)[1:] == rounded(per * low, per * high, 0)
        verdict = say(f"class.change.{'unclear' if low <= 0 <= high else 'clear'}", low="", high="")
        assert words.endswith(verdict[-40:])
        turn_to("mine")


def test_a_class_on_the_site(folder, visit):
    say, teacher = Speaker(), visit((folder / "index.html").as_uri(), **PROJECTOR)
    teacher.get_by_label(re.compile("^Game")).select_option("janine")
    teacher.get_by_label("Variant").select_option("1")
    teacher.get_by_label("Deck").select_option("spanish-40")
    teacher.get_by_label("Seed").fill(str(SEED))
    deck, rules = Deck.named("spanish-40"), janine.Rules.variant(1)
    phone = visit("about:blank", **PHONE)
    called = {1: [], 2: []}
    for round, step in ((1, "Join"), (2, "Join again")):
        click(teacher, step)
        if round == 2:
            click(teacher, "Open round 2")
        phone.goto(scanned(teacher))
        expect(phone.locator(".sl-title")).to_have_text(f"Round {round}")
        deal = int(re.search(r"game (\d+)", phone.locator(".sl-about").inner_text())[1])
        game = janine.play(deck.shuffled(SEED, deal), "partners", rules)
        moves = [step.move for step in game.steps if step.covered]
        key_in(phone, moves[:1])
        phone.reload()
        key_in(phone, moves[1:])
        ending = f"with {game.result} cards left" if game.result else "You won"
        expect(phone.locator(".class-status")).to_have_text(re.compile(f"{ending}.*Tell your"))
        click(teacher, f"Round {round}")
        click(teacher, str(game.result or "Won"))
        teacher.get_by_label("0 is a win").fill("0 12 37")
        click(teacher, "Add")
        expect(teacher.get_by_text("“37” is not one result from 0 to 36")).to_be_visible()
        called[round] = [game.result, 0, 12]
    table = pd.read_csv(io.BytesIO(downloaded(teacher, "Download CSV")))
    assert table.groupby("round").result.agg(list).to_dict() == called
    assert table[["seed", "variant", "deck"]].to_numpy().tolist() == [[SEED, 1, deck.name]] * 6

    # This deck's other players are not stored, so the browser plays them.
    click(teacher, "Players")
    for name in ("random play", "the index card", "best play"):
        click(teacher, f"Show {name}")
    shown = [numbers(row)[0] for row in teacher.locator(".class-other").all_text_contents()]
    runs = [janine.simulate(1e5, p, rules=rules, deck=deck, seed=2) for p in ("random", "partners")]
    assert shown[:2] == pytest.approx([100 * run.win_rate().value for run in runs], abs=0.7)
    assert shown[2] == 16.8
    for step in teacher.locator("nav [aria-pressed]").all():
        step.click()
        fits(teacher, say)
        faults = Axe().run(teacher, options={"preload": False}).response["violations"]
        assert [fault["id"] for fault in faults] == [], step.inner_text()
    teacher.reload()
    expect(teacher.locator("nav [aria-pressed=true]")).to_have_text("Round 2")  # and no finding


def phone_with(folder, visit, deal, round=1):
    """A phone on the site that has drawn this deal."""
    phone = visit(
        f"{(folder / 'play.html').as_uri()}#seed={SEED}&game=janine&round={round}", **PHONE
    )
    name = f"solitaire-lab class poker {SEED} variant 0 round {round} deal"
    phone.evaluate("([name, deal]) => localStorage.setItem(name, deal)", [name, deal])
    phone.reload()
    return phone


def test_a_deal_that_is_lost_before_any_choice_is_no_fault_of_the_pupils(folder, visit):
    def lost_after(forced):
        for deal in range(1, 1000):
            game = janine.Game(Deck.poker().shuffled(SEED, deal))
            moves = game.moves if len(game.moves) == forced else [None]
            if None not in moves and not (game.move(*moves) if moves else game).moves:
                return deal, moves

    for deal, moves in (lost_after(0), lost_after(1)):
        phone = phone_with(folder, visit, deal)
        key_in(phone, moves)
        expect(phone.get_by_text("It is no fault of yours, and it counts")).to_be_visible()
        fits(phone, Speaker())


def test_round_two_gives_a_chosen_move_the_cards_points_and_a_second_tab_follows(folder, visit):
    phone = phone_with(folder, visit, 1, round=2)
    game, card = janine.Game(Deck.poker().shuffled(SEED, 1)), janine.IndexCard.of("thumb")
    shown = numbers(" ".join(phone.locator(".class-points span").all_inner_texts()))
    assert shown == list(card.covered)
    for move in game.moves:
        press(phone.locator(".sl-table"), "Escape", *(str(pile + 1) for pile in move))
        points = card.points(move, game.tops, game.cards_left, game.moves)
        expect(phone.locator(".sl-sum small")).to_have_text(f"Points: {points}")
    for width, height in [(320, 568), (320, 460), (568, 320), (844, 390), (1280, 720)]:
        phone.set_viewport_size({"width": width, "height": height})
        fits(phone, Speaker())
    other = phone.context.new_page()
    other.goto(phone.url)
    press(phone.locator(".sl-table"), "Enter")
    at_step(other.locator(".sl-table"), 1)


def test_round_two_cuts_no_game_short(browser, tmp_path):
    say, (moves, result) = Speaker(), line_of(1, 0, "pairs")
    with Served(tmp_path / "out.csv", "--janine") as served, room(browser, 1) as (teacher, ana):
        teacher.goto(served.teacher)
        ana.goto(scanned(teacher))
        with ana.expect_response("**/moves"):
            tap(ana, say, moves[:1])
        click(teacher.locator("nav"), say("class.step.roundTwo"))
        click(teacher, say("class.round.open"))
        expect(ana.get_by_text(say("class.pupil.finishFirst"))).to_be_visible()
        fits(ana, say)
        tap(ana, say, moves[1:])
        expect(ana.locator(".sl-title")).to_have_text(say("class.round", round=2))
        expect(ana.locator(".class-status")).to_contain_text("Round 1: ")
        fits(ana, say)
        table = pd.read_csv(io.BytesIO(downloaded(teacher, say("class.results.download"))))
        assert table[table["round"] == 1].result.tolist() == [result]
