"""A page works in Safari 15.8, and says why not wherever its script cannot run."""

import re

import pytest

from solitaire_lab import Deck, impossible
from solitaire_lab.web import assets
from solitaire_lab.web.catalogue import Speaker
from solitaire_lab.web.page import export

from .hosts import Watched
from .players import expect

# No such Safari can be run here. These came later, and esbuild lets them through.
TOO_NEW = {
    "css": r"@container|container-type|\dcq[whib]|color-mix|subgrid|light-dark\(|@scope|@property",
    "js": r"\(\?<[=!]|\.(toSorted|toReversed|toSpliced|groupBy|fromAsync|withResolvers"
    r"|requestSubmit|showPicker|showPopover|checkVisibility|isWellFormed|canParse)\("
    r"|AbortSignal\.(any|timeout)|requestIdleCallback|OffscreenCanvas",
}
WITHOUT_HAS_OWN = "delete Object.hasOwn"  # as before Safari 15.4


@pytest.mark.parametrize("kind", TOO_NEW)
@pytest.mark.parametrize("bundle", ["page", "class", "site"])
def test_a_bundle_needs_nothing_newer_than_safari_15_8(bundle, kind):
    assert [
        found[0] for found in re.finditer(TOO_NEW[kind], assets.built(f"{bundle}.{kind}"))
    ] == []


@pytest.fixture
def addresses(site_folder, tmp_path):
    exported = export(impossible.play(Deck.poker()), tmp_path / "deal.html", language="fr")
    pages = ["index.html", "notebooks/lessons/1_counting.html", "class/play.html#seed=1"]
    return [exported.as_uri(), *(f"{site_folder.as_uri()}/{page}" for page in pages)]


@pytest.mark.parametrize("scripts", [True, False], ids=["too old", "no scripts"])
def test_a_page_that_cannot_start_says_so_and_points_to_the_worksheet(browser, addresses, scripts):
    page = Watched(browser, java_script_enabled=scripts).page
    page.add_init_script(WITHOUT_HAS_OWN)
    for address in addresses:
        page.goto(address)
        notice = page.locator("aside.sl-unstarted")
        expect(notice).to_be_in_viewport()
        expect(notice).to_have_css("opacity", "1")
        expect(notice.locator("[lang=fr]")).to_contain_text("fiche élève")
        own = Speaker(page.get_attribute("html", "lang"))("page.noScript")
        expect(notice.locator("p").first).to_have_text(own)
    page.context.close()


@pytest.mark.parametrize("tag", ["fr-FR@euro", "fr_FR.UTF-8", "fr-"])
def test_a_malformed_language_tag_stops_no_page(visit, addresses, tag):
    page = visit("about:blank")
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: ['{tag}'] }})")
    for address in addresses:
        page.goto(address)
        expect(page.locator(".sl-unstarted")).to_have_count(0)
        expect(page.locator("html")).to_have_attribute("lang", "fr")
