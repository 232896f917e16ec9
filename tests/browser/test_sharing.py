"""What the site shows is true, can be shared by its address, and is not lost."""

import threading
from functools import partial
from http.server import ThreadingHTTPServer

import pytest

from solitaire_lab import Deck, Estimate, impossible, stats, widgets
from solitaire_lab.impossible import article

from .players import at_step, click, enter, expect, press
from .probe import PROBE
from .test_site import QuietHandler, built, choose, explorer_of, open_page  # noqa: F401

# ruff: noqa: F811

FRONT = "index.html"


def settings_of(scope):
    return scope.locator(".sl-form :is(select, input):visible").evaluate_all(
        "all => all.map((control) => control.value)"
    )


def test_an_address_holds_the_explorers_settings_its_run_and_its_open_deal(open_page, visit):
    page = open_page(FRONT)
    explorer = explorer_of(page)
    choose(explorer, Match="colour", Distances="1 and 3", Action="jump")
    choose(explorer, Deck="spanish-40", Shuffle="3 riffles")
    enter(explorer, "Objective", "4")
    click(explorer, "Add 100")
    expect(explorer.locator(".sl-tally")).to_contain_text("in 100 games")
    click(explorer, "Log scale")
    explorer.locator(".sl-bar").last.press("Enter")
    about = explorer.locator(".sl-about").text_content()
    tally, settings = explorer.locator(".sl-tally").text_content(), settings_of(explorer)
    page.get_by_role("link", name="Notebooks", exact=True).first.click()
    page.wait_for_url(lambda url: "#notebooks&" in url)
    address = page.url

    friend, open_tab = visit(address), open_page(FRONT)
    open_tab.goto(address)  # only the part after the # differs, so the page stays
    page.reload()
    for reader in (friend, open_tab, page):
        expect(reader.locator(".sl-explorer .sl-about")).to_have_text(about)
        expect(reader.locator(".sl-tally")).to_have_text(tally)
        expect(reader.get_by_role("button", name="Log scale", pressed=True)).to_be_visible()
        assert settings_of(reader.locator(".sl-explorer")) == settings


def test_each_reader_gets_a_fresh_seed_unless_the_text_is_about_the_deal(open_page, visit):
    def seeds(address):
        return open_page(address).get_by_label("Seed").evaluate_all("all => all.map(s => s.value)")

    assert not set(seeds(FRONT)) & set(seeds(FRONT))
    assert seeds("notebooks/06_explorer.html") != seeds("notebooks/06_explorer.html")
    (to_play, discussed), again = (seeds("notebooks/03_janine_primes.html") for _ in range(2))
    assert (to_play == again[0], discussed == again[1]) == (False, True)

    page = open_page(FRONT)
    page.get_by_role("tab", name="Janine primes").click()
    about = page.locator("#janine .sl-about").text_content()
    expect(visit(page.url).locator(".sl-about:visible")).to_have_text(about)


def test_repeat_the_experiment_leads_to_the_articles_intervals_and_a_verdict(open_page):
    page = open_page(FRONT, viewport={"width": 1280, "height": 800})
    page.get_by_role("link", name="Repeat the experiment").click()
    expect(page.locator(".sl-tally")).to_contain_text("in 1,000,000 games")
    seed = int(page.locator(".sl-explorer").get_by_label("Seed").input_value())
    verdicts = article.verdicts(impossible.simulate(1e6, seed=seed, progress=False))
    rows = page.locator(".sl-published tbody tr").all()
    for row, (objective, theirs) in zip(rows, article.published().items(), strict=True):
        expect(row).to_be_in_viewport()
        expect(row).to_contain_text(f"{verdicts.published[objective]} {theirs.interval}")
        expect(row).to_contain_text(verdicts["95% interval"][objective])
        expect(row.locator("td").last).to_have_text(verdicts.verdict[objective])


def test_the_verdict_turns_where_pythons_does(visit):
    page = visit("about:blank")
    page.add_script_tag(content=PROBE)
    theirs, counts = article.published()[2], range(1900, 2600)
    tests = [stats.agreement(theirs, Estimate(wins, 2_000_000), 1e-5) for wins in counts]
    expected = ["article.agrees" if p >= article.LEVEL / 4 else "article.differs" for _, p in tests]
    verdicts = "counts => counts.map((wins) => verdictOn(PUBLISHED.rates[0], wins, 2e6))"
    assert page.evaluate(verdicts, list(counts)) == expected
    assert len(set(expected)) == 2
    assert page.evaluate("verdictOn(PUBLISHED.rates[0], 1, 10)") == "article.tooFew"


@pytest.mark.parametrize(("label", "mended"), [("Seed", "12"), ("Objective", "3")])
def test_add_waits_until_a_mistyped_field_is_mended(open_page, label, mended):
    explorer = explorer_of(open_page(FRONT))
    field = explorer.get_by_label(label)
    field.fill("1o")
    for _ in range(2):
        click(explorer, "Add 100")
        expect(explorer.get_by_role("alert")).to_contain_text("not “1o”")
        expect(field).to_have_value("1o")
    field.fill(mended)
    click(explorer, "Add 1 game")
    expect(explorer.locator(".sl-tally")).to_contain_text("in 1 game")
    expect(explorer.get_by_role("alert")).to_be_hidden()
    choose(explorer, Match="colour")
    expect(field).to_have_value(mended)


def test_a_game_begun_at_a_folders_address_is_there_at_its_index(built, visit):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=built)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page = visit(f"http://127.0.0.1:{server.server_port}/#janine.seed=1")
            table = page.locator("#janine .sl-table")
            table.focus()
            press(table, "1", "Enter")
            page.locator(".brand").click()
            page.wait_for_url("**/index.html*")
            at_step(table, 1)
            expect(table.locator(".sl-about")).to_contain_text("seed 1,")
        finally:
            server.shutdown()


def test_a_page_of_questions_lists_no_ending_when_predict_is_turned_off(visit, tmp_path):
    games = [impossible.play(Deck.poker().shuffled(1, game)) for game in range(3)]
    page = visit(widgets.export(games, tmp_path / "deals.html", predict=True).as_uri())
    click(page, "Predict")
    expect(page.get_by_role("slider")).to_be_visible()
    expect(page.locator(".sl-chooser option")).to_have_text(["Deal 1", "Deal 2", "Deal 3"])


def test_a_shared_deal_arrives_on_the_screen_with_its_own_objective(open_page, visit):
    page = open_page(FRONT)
    explorer = explorer_of(page)
    click(explorer, "Add 100")
    expect(explorer.locator(".sl-tally")).to_contain_text("in 100 games")
    explorer.locator(".sl-bar").last.press("Enter")
    deal = explorer.locator(".sl-app")
    click(deal, "More")
    choose(deal, Match="colour")
    explorer.get_by_label("Objective").first.fill("5")
    press(explorer, "Enter")
    expect(deal.get_by_label("Objective")).to_have_value("2")

    friend = visit(page.url, viewport={"width": 360, "height": 660})
    expect(friend.locator(".sl-tally")).to_contain_text("in 100 games")
    shared = friend.locator(".sl-explorer .sl-app")
    expect(shared.get_by_label("Objective")).to_have_value("2")
    expect(shared.locator(".sl-row")).to_be_in_viewport(ratio=0.99)


def test_repeating_the_experiment_again_plays_other_games(open_page):
    page = open_page(FRONT)
    seed = page.locator(".sl-explorer").get_by_label("Seed")
    for _ in range(2):
        before = seed.input_value()
        page.get_by_role("link", name="Repeat the experiment").click()
        expect(seed).not_to_have_value(before)
