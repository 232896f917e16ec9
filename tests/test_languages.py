"""The catalogue of messages, and what Python makes with it. tests/browser/ has the screens."""

import json
import re
from pathlib import Path

import pytest
from babel import Locale
from bs4 import BeautifulSoup
from translations import each_translation, forms, words, words_of

import solitaire_lab
from solitaire_lab import Deck, impossible, janine
from solitaire_lab.cards import NAMED_DECKS, artwork
from solitaire_lab.cards.notation.vocabulary import NOTATIONS
from solitaire_lab.classroom import Kit, pool
from solitaire_lab.cli import main
from solitaire_lab.impossible.rules import ACTIONS, MATCHES
from solitaire_lab.site.pages import SHELVES
from solitaire_lab.web import catalogue, page, traces
from solitaire_lab.web.catalogue import RANKS, Speaker, catalogues

PACKAGE = Path(solitaire_lab.__file__).parent
ENGLISH = catalogues()["en"]
IN_ENGLISH_ALONE = "pool."  # the pooling form is part of the notebooks
WITH_SCREENS = ("web", "widgets", "classroom", "site", "cli")
SOURCE = "\n".join(
    path.read_text("utf-8")
    for folder in (*(PACKAGE / name for name in WITH_SCREENS), *(PACKAGE.parent / "js").glob("*/"))
    if folder.name != "node_modules"
    for path in sorted(folder.rglob("*"))
    if path.suffix in (".py", ".js", ".j2", ".html") and "built" not in path.parts
) + (PACKAGE / "pictures.py").read_text("utf-8")
# Keys that are put together from the engine's own names.
FAMILIES = {
    "action coming done next": ACTIONS,
    "match condition miss": MATCHES,
    "deck": NAMED_DECKS,
    "player": [*janine.STRATEGIES, "best"],
    "notation": NOTATIONS,
    "card": RANKS,
    "rank": {rank for ranks in RANKS.values() for rank in ranks.values()},
    "shelf": [shelf.key + part for shelf in SHELVES for part in ("", ".about")],
}
BUILT_KEYS = {
    f"{group}.{name}" for groups, of in FAMILIES.items() for group in groups.split() for name in of
}


def places(text):
    """The facts that a message takes, and its markup."""
    return set(re.findall(r"\{\w*\}?|<[^>]*>", text))


def is_used(key):
    """Whether the source has the key whole, or both parts of one such as `field.${name}`."""
    if key in BUILT_KEYS or re.search(rf"""["' ]{re.escape(key)}["' ]""", SOURCE):
        return True
    starts = re.findall(r'`([\w.]*)\$\{[^}]*\}([\w.]*)`|"([\w.]+\.)" ~', SOURCE)
    patterns = {f"{re.escape(a or c)}(.+){re.escape(b)}" for a, b, c in starts if "." in a + b + c}
    parts = [found[1] for pattern in patterns if (found := re.fullmatch(pattern, key))]
    return any(re.search(rf"\b{re.escape(part)}\b", SOURCE) for part in parts)


def test_every_key_that_the_source_names_is_a_message():
    groups = "|".join({key.split(".")[0] for key in ENGLISH})
    quoted = set(re.findall(rf'"((?:{groups})\.[\w.]*\w)"', SOURCE))
    files = {name for name in quoted if re.search(r"\.(js|css|html|json|j2|svg|csv)$", name)}
    assert len(quoted) > 200
    assert (quoted - files | BUILT_KEYS) - set(ENGLISH) == set()


@pytest.mark.slow
def test_every_message_is_used():
    assert [key for key in ENGLISH if not is_used(key)] == []
    assert not is_used("form.nothing")
    assert not is_used("field.nothingAtAll")


@pytest.mark.parametrize("language", catalogues())
def test_no_key_is_written_twice(language):
    text = (PACKAGE / "web" / "messages" / f"{language}.json").read_text("utf-8")
    keys = [key for key, _ in json.loads(text, object_pairs_hook=list)]
    assert [key for key in set(keys) if keys.count(key) > 1] == []


@each_translation
def test_a_translation_has_every_message_and_no_other(language):
    wanted = {key for key in ENGLISH if not key.startswith(IN_ENGLISH_ALONE)}
    assert set(catalogues()[language]) == wanted


@each_translation
def test_a_translation_has_the_places_and_the_markup_of_the_english(language):
    messages = catalogues()[language]
    plurals = {"other", *Locale.parse(messages["locale"], sep="-").plural_form.tags}
    for key, message in messages.items():
        english = forms(ENGLISH[key])
        assert {"other"} <= set(forms(message)) <= plurals, key
        if isinstance(message, dict):  # the fact `count` must be there to choose a form
            assert len(english) > 1 or "{count}" in english["other"], key
        for form, text in forms(message).items():
            wanted = places(english.get(form, english["other"]))
            assert text.strip(), key
            assert places(text) == wanted, key


@each_translation
def test_no_sentence_was_left_in_english(language):
    messages = catalogues()[language]
    same = [forms(text)["other"] for key, text in messages.items() if text == ENGLISH[key]]
    assert [text for text in same if len(words(re.sub(r"\{\w+\}", "", text))) > 2] == []


def test_numbers_and_plurals_follow_the_language():
    def said(language):
        return [Speaker(language)("count.games", count=count) for count in (0, 1, 10_000)]

    assert said("en") == ["0 games", "1 game", "10,000 games"]
    assert said("es") == ["0 partidas", "1 partida", "10.000 partidas"]
    assert said("fr") == ["0 partie", "1 partie", "10\u202f000 parties"]


def test_english_cards_are_named_as_python_names_them():
    deck = [*Deck.poker(), *Deck.spanish()]
    named = [Speaker().card(card) for card in traces.cards_of(deck)]
    assert [(card["index"], card["name"]) for card in named] == [
        (artwork.index(card), card.name) for card in deck
    ]


@pytest.mark.parametrize("language", ["es", "fr"])
def test_the_names_and_the_letters_of_cards_read_back(language):
    say = Speaker(language)
    for deck in (Deck.spanish().shuffled(1), Deck.poker().shuffled(1)):
        named = [say.card(card) for card in traces.cards_of(deck)]
        assert Deck.parse(", ".join(card["name"] for card in named)) == deck
    corners = [card["index"] + repr(plain)[-1] for card, plain in zip(named, deck, strict=True)]
    assert Deck.parse(" ".join(corners)) == deck
    assert len(Deck.parse(say("paste.example").split("…")[0], partial=True)) == 4


@each_translation
@pytest.mark.parametrize("deck", [Deck.poker(), Deck.spanish(40), Deck(list(Deck.poker())[:26])])
def test_a_printed_kit_has_no_english(language, deck):
    files = Kit(3, 417, deck, language=language).files()
    assert f'<html lang="{language}">' in files.pop("deals.html").decode()
    for content in files.values():
        soup = BeautifulSoup(content, "html.parser")
        labels = [tag["aria-label"] for tag in soup.select("[aria-label]")]
        assert soup.html["lang"] == language
        assert words(" ".join([soup.get_text(" "), *labels])) <= words_of(language)


@each_translation
def test_pool_reads_a_sheet_that_is_headed_in_the_kits_words(language):
    say = Speaker(language)
    for heading in ("column.piles", "class.chart.piles", "kit.key.result"):
        rows = [f"{say('kit.name')};{say('kit.key.deal')};{say(heading)}"]
        rows += ["Inés;7;12", "Zoé;3;25", "Ana;11;9"]
        assert pool("\n".join(rows).encode()).table.piles.tolist() == [12, 25, 9], heading


def test_the_command_labels_its_deals_in_the_language(tmp_path, capsys):
    out = tmp_path / "page.html"
    command = ["export", "--seed=10000", "--game=3", "--riffles=2", f"--out={out}", "--json"]
    for options, label in [
        ([], "seed 10000, game 3, 2 riffles"),
        (["--language=fr"], "graine 10000, partie 3, 2 mélanges américains"),
    ]:
        assert main([*command, *options]) == 0
        assert json.loads(capsys.readouterr().out)["deals"] == [label]
    assert '<html lang="fr">' in out.read_text("utf-8")


def test_an_unknown_language_is_refused_with_those_that_there_are(tmp_path):
    with pytest.raises(ValueError, match=r"language must be .*'es'.*'auto'.*not 'Spanish'"):
        page.export(impossible.play(Deck.poker()), tmp_path / "page.html", language="Spanish")
    with pytest.raises(ValueError, match=r"language must be .*'fr'.*not 'xx'"):
        Kit(3, 1, language="xx")
    assert list(tmp_path.iterdir()) == []


def test_a_new_language_is_one_file(tmp_path, monkeypatch):
    german = {"locale": "de-DE", "kit.deal": "Spiel {number}", "letter.jack": "B"}
    for name, messages in {"en": ENGLISH, "de": german}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(messages))
    monkeypatch.setattr(catalogue, "MESSAGES", tmp_path)
    monkeypatch.setattr(catalogue, "catalogues", catalogues.__wrapped__)
    sheets = Kit(2, 417, language="de").files()["worksheets.html"].decode()
    assert "Spiel 2" in sheets
    assert sheets.count(">B<svg") == 8
