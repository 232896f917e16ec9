import json
import re

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaire_lab import Card, Deck, DeckError
from solitaire_lab._common.messages import arguments_of, worded
from solitaire_lab.cards import NAMED_DECKS

DECK = Deck.poker().shuffled(6)
RANKS = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], 1))
CODES = [RANKS[card.value] + card.suit[0] for card in DECK]
THREE = Deck([Card(12, "Spades"), Card(10, "Hearts"), Card(1, "Diamonds")])


def error(text, **options):
    with pytest.raises(DeckError) as raised:
        Deck.parse(text, **options)
    return str(raised.value)


def spelled(deck, pattern, faces, suits):
    """Each card as `pattern` has it, by tables that owe nothing to the package's."""
    faces = dict(zip([1, 10, 11, 12, 13], faces.split(), strict=True))
    suits = dict(zip(["Spades", "Clubs", "Diamonds", "Hearts"], suits.split(), strict=True))
    return [pattern.format(faces.get(c.value, c.value), suits[c.suit]) for c in deck]


SPELLINGS = [
    ("{}{}", "A 10 J Q K", "S C D H"),
    ("{}{}", "1 T 11 12 13", "S C D H"),
    ("{1}{0}", "A T J Q K", "S C D H"),
    ("{1} {0}", "A 10 J Q K", "♠ ♣ ♦ ♥"),
    ("{} {}", "A 10 J Q K", "♤ ♧ ♢ ♡"),
    ("{}{}\ufe0f", "A 10 J Q K", "♠ ♣ ♦ ♥"),
    ("{} of {}", "Ace Ten Jack Queen King", "Spades Clubs Diamonds Hearts"),
    ("{}_of_{}", "ace 10 jack queen king", "spades clubs diamonds hearts"),
    ("{}-{}", "A 10 V D R", "P T K C"),
    ("{}{}", "A 10 V D R", "♠ ♣ ♦ ♥"),
    ("{} de {}", "as dix valet dame roi", "pique trèfle carreau cœur"),
    ("{}{}", "Т X В Д К", "п к б ч"),
    ("{}{}", "T 10 B Д K", "п к б ч"),
    ("{} {}", "туз десятка валет дама король", "пик треф бубен червей"),
    ("{} de {}", "as 10 jota reina rey", "picas tréboles diamantes corazones"),
]
SEPARATORS = [" ", ", ", ",", ";", "\t", " | ", "\n", "\r\n", "\r", "\n\n", " / ", "\xa0", " - "]
NUMBERINGS = ["{1}", "{0}. {1}", "{0}) {1}", "{0} {1}", "#{0}: {1}", "Card {0}: {1}", "- {1}"]
TITLES = ["", "Sunday's deal\n\n", "My deck: ", "# as dealt\n", "2026-12-25\n", "Deal 7\n-----\n"]


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.sampled_from(SPELLINGS),
    st.sampled_from(SEPARATORS),
    st.sampled_from(NUMBERINGS),
    st.sampled_from(TITLES),
    st.sampled_from([str, str.upper, str.lower]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.sampled_from([Deck.poker(), Deck.russian(), Deck.piquet()]),
    st.integers(0, 1000),
)
def test_form_makes_no_difference(spelling, separator, numbering, title, case, code, deck, seed):
    deck = deck.shuffled(seed)
    cards = [numbering.format(n, card) for n, card in enumerate(spelled(deck, *spelling), 1)]
    assert Deck.parse(case(title + separator.join(cards)).encode(code)) == deck


@pytest.mark.parametrize(
    "text",
    [
        "QS10HAD",
        "QsThAd",
        "🂭🂺🃁",
        "Q♠ ten of hearts AD",
        "Queen of Spades, hearts 10, and the ace of diamonds",
        "пиковая дама, 10 червей, бубновый туз",
        "ＱＳ １０Ｈ ＡＤ",
        "1st QS 2nd 10H 3rd AD",
        "deck = ['QS', '10H', 'AD',]",
        "[(12, 'Spades'), (10, 'Hearts'), (1, 'Diamonds')]",
        '[[12, "Spades"], [10.0, "Hearts"], [1, "Diamonds"]]',
        '["Q\\u2660", "10\\u2665", "A\\u2666"]',
        '{"name": "AS", "tags": ["2C"], "cards": ["QS", "10H", "AD"]}',
        '{"1": "QS", "2": "10H", "3": "AD"}',
        '{"rank": "Q", "suit": "S"}\n{"rank": 10, "suit": "H"}\n{"suit": "D", "rank": "A"}',
        "```json\n[{'card': 'QS'}, {'card': '10H'}, {'card': 'AD', 'up': True}]\n```",
        "card\nQS\n10H\nAD",
        "Cards, top first\nQS 10H AD",
        "0,12,Spades\n1,10,Hearts\n2,1,Diamonds",
        "1,Spades,12\n2,Hearts,10\n3,Diamonds,1",
        "QS,1\n10H,2\nAD,3",
        'Name,Ann\nsuit,note,value\nS,"not\nKC",Q\n,,\nH,2C,1e+01\nD,,1.0E+00',
        "rank,value,suit\nQ,12,S\n10,10,H\nA,1,D",
        "| # | Card |\n|---|---|\n| 1 | QS |\n| 2 | 10H |\n| 3 | AD |",
        "Couleur;Valeur\npique;dame\ncoeur;10\ncarreau;as",
        "Row 1: QS 10H\nRow 2: AD",
        "1-2: QS 10H\n3-4: AD",
        "QS # on top\n10H\nAD",
    ],
)
def test_other_forms(text):
    assert Deck.parse(text, partial=True) == THREE


def test_tables_saved_by_pandas():
    table = pd.DataFrame({"value": [c.value for c in DECK], "suit": [c.suit for c in DECK]})
    texts = [table.to_csv(), table.to_csv(sep="\t", header=False), table.to_string()]
    texts += [table.to_json(), table.to_json(orient="records"), table.to_json(orient="index")]
    assert {Deck.parse(text) for text in texts} == {DECK}


@pytest.mark.parametrize(
    ("spelling", "encoding"),
    [(10, "cp1252"), (10, "mac-roman"), (11, "cp1251"), (13, "cp1251")],
)
def test_old_code_pages(spelling, encoding):
    assert Deck.parse("\n".join(spelled(DECK, *SPELLINGS[spelling])).encode(encoding)) == DECK


@pytest.mark.parametrize(("spelling", "encoding"), [(11, "koi8-r"), (13, "cp866")])
def test_other_code_pages_are_named_as_the_error_says(spelling, encoding, tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("\n".join(spelled(DECK, *SPELLINGS[spelling])), encoding)
    with pytest.raises(DeckError, match="encoding"):
        Deck.read(path)
    assert Deck.read(path, encoding=encoding) == DECK


def test_spanish_faces_count_ten_to_twelve():
    deck = Deck.parse("as de oros, sota copa, caballo de espadas, 12-bastos, CC", partial=True)
    assert str(deck) == "1-oros 10-copas 11-espadas 12-bastos 11-copas"


def test_the_whole_text_decides_the_notation():
    assert Deck.parse("7C 8H", partial=True)[0] == Card(7, "Clubs")
    assert Deck.parse("7C 8P", partial=True)[0] == Card(7, "Hearts")
    assert Deck.parse("7C 8O", partial=True)[0] == Card(7, "copas")
    assert Deck.parse("KD", partial=True)[0] == Card(13, "Diamonds")
    assert "unreadable" in error("7H 8P", partial=True)


def test_an_ambiguous_text_names_its_readings():
    message = error("7C 8C", partial=True)
    for part in ["in english notation", "7 of Clubs", "in french notation", "7 of Hearts", "copas"]:
        assert part in message
    assert Deck.parse("7C 8C", "French", partial=True)[1] == Card(8, "Hearts")
    assert "in french notation" in error("DK", partial=True)
    assert "in russian notation" in error("T♠ 9♦", partial=True)
    assert "column 'code'" in error("card,code\nQS,KS\n2H,3H", partial=True)


def test_first_bottom_deals_from_the_end():
    assert Deck.parse(" ".join(CODES), first="bottom") == DECK[::-1]


def test_one_error_names_every_fault():
    codes = list(CODES)
    codes[0], codes[19], codes[51] = "QQ", "14H", "Joker"
    codes[30] = codes[40] = codes[11]
    codes[7] = codes[2]
    message = error("\n".join(codes))
    for part in ["'QQ' at position 1", "'14H' at position 20", "'Joker' at position 52"]:
        assert part in message
    assert f"{DECK[11]}) at positions 12, 31 and 41" in message
    assert f"{DECK[2]}) at positions 3 and 8" in message
    missing = re.findall(r"(\w+) \(", message.partition("missing")[2])
    assert sorted(missing) == sorted(CODES[i] for i in [0, 7, 19, 30, 40, 51])


@pytest.mark.parametrize("position", [1, 20, 52])
@pytest.mark.parametrize("typo", ["Fiev of Clubs", "5 of Clbus", "14 of Clubs", "5", "Clubs", "?"])
@pytest.mark.parametrize("numbering", ["{1}", "{0}. {1}"])
def test_a_mistyped_line_is_never_skipped(position, typo, numbering):
    names = [typo if n == position else card.name for n, card in enumerate(DECK, 1)]
    text = "\n".join(numbering.format(*pair) for pair in enumerate(names, 1))
    for partial in (False, True):
        message = error(text, partial=partial)
        assert typo in message or "numbered" in message


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "no cards"),
        ("value,suit\n", "no cards"),
        ("Q z\n7♣\n8♣", "'Q z' at position 1"),
        ("My deck: Qz\n7♣\n8♣", "'Qz' at position 1"),
        ("QS 7 10H", "'7' at position 2"),
        ("🂭🂬", "'🂬' at position 2"),  # the knight
        ("queen of oros, 2 oros", "'queen of oros' at position 1"),
        ("value,suit\n#DIV/0!,Clubs\n2,Hearts", "position 1"),
        ("position,value,suit\n1,5,Clubs\n2,,Hearts\n3,4,Clubs", "position 2"),
        ("position,card\n2,QS\n1,10H\n3,AD", "goes back from 2 to 1"),
        ("1. QS   3. AD\n2. 10H  4. 2C", "goes back from 3 to 2"),
        ('["QS", null, "10H", "AD"]', "position 2"),
        ('["oops", "QS", "10H"]', "'oops' at position 1"),
        ('[{"rank": "Q", "suit": "S"}, {"rank": "Q"}]', "position 2"),
        ('[{"rank": "Q", "rank": "K", "suit": "S"}]', "'rank' twice"),
        ('[{"rank": "Q", "suit": "S"},\n{"rank": ', "JSON is broken on line 2"),
        ('{"monday": ["QS"], "friday": ["KS"]}', "several lists"),
        ("[" * 100_000, "nested"),
        ('["]", ' * 5000, "nested"),
        ("QS" + " " * 1_000_000, "1 MB"),
        ("♠" * 400_000, "1 MB"),
        ("QS " * 100_000, "too many"),
        (b"PK\x03\x04", "workbook"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_refusals(text, named):
    assert named in error(text, partial=True)


def test_an_incomplete_deck_is_compared_with_the_nearest_whole_one():
    assert "missing from the piquet deck of 32: AS" in error(str(Deck.piquet()[1:]))
    assert "partial=True" in error(str(DECK[1:]))
    assert "not in the piquet deck: 2S (2♠) at position 33" in error(f"{Deck.piquet()} 2S")


def test_bad_options():
    assert "'top', 'bottom'" in error("QS", first="last")
    assert "'english', 'french'" in error("QS", notation="german")
    with pytest.raises(TypeError, match="str or bytes"):
        Deck.parse(["QS"])


ANY_CARD = st.sampled_from([*Deck.poker(), *Deck.spanish()])
ANY_DECK = st.lists(ANY_CARD, min_size=1, max_size=8, unique=True).map(Deck) | st.sampled_from(
    [make().shuffled(2) for make in NAMED_DECKS.values()]
)


@pytest.mark.slow
@settings(max_examples=40)
@given(
    ANY_DECK,
    st.sampled_from([None, "english", "french", "russian", "spanish"]),
    st.sampled_from(["text", "csv", "json"]),
)
def test_decks_read_back(deck, notation, form):
    assert Deck.parse(deck.to_text(notation, form)) == deck
    for printed in (str(deck), repr(deck), repr(list(deck))):
        assert Deck.parse(printed, partial=True) == deck


def test_files(tmp_path):
    for name in ["deck.txt", "deck.CSV", "deck.json"]:
        DECK.write(tmp_path / name, "english")
        assert Deck.read(tmp_path / name) == DECK
    assert json.loads((tmp_path / "deck.json").read_text()) == CODES
    assert list(pd.read_csv(tmp_path / "deck.CSV")["card"]) == CODES
    with pytest.raises(DeckError, match="no cards"):
        Deck([]).write(tmp_path / "deck.txt")
    assert Deck.read(str(tmp_path / "deck.txt"), first="bottom") == DECK[::-1]


def test_a_written_partial_deck_notices_a_lost_card():
    assert "missing" in error(THREE.to_text().removesuffix("A♦"))


PIECES = [*"[]{}\",:;#\n\t \0'\\.-1♠🂡к", "QS", "10", "as", "suit", "value", "card", "null", "de"]


@pytest.mark.slow
@settings(max_examples=100)
@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_anything_gives_a_deck_or_a_deck_error(data):
    try:
        deck = Deck.parse(data, partial=True)
    except DeckError:
        return
    assert len(deck) > 0
    assert Deck.parse(deck.to_text()) == deck


@pytest.mark.parametrize("text", ["♠ A K 7", "♠AK7", "A♠ K 7 3♥", "A K 3♠", "7 K 3♠"])
def test_a_king_without_a_suit_is_not_read_as_a_suit(text):
    assert "K may be a king" in error(text, partial=True)


def test_k_is_a_suit_where_the_language_is_plain():
    assert Deck.parse("AK 3♠", "french", partial=True)[0] == Card(1, "Diamonds")
    assert Deck.parse("RK 3♠", partial=True)[0] == Card(13, "Diamonds")


@pytest.mark.parametrize(
    "text", ["AS KH\n# QD\n2C", "AS\n#7D\nKH", "AS KH # QD", "AS\n// QD", "AS\n# 7 of hearts\nKH"]
)
def test_a_card_that_may_be_commented_out_is_not_dealt(text):
    assert "may comment cards out" in error(text, partial=True)


@pytest.mark.parametrize("text", ["QS # 10H # AD", "#1 QS\n#2 10H\n#3 AD", "# QS\n# 10H\n# AD"])
def test_a_mark_before_every_card_is_a_separator(text):
    assert Deck.parse(text, partial=True) == THREE


def test_articles_are_set_aside():
    french = "la dame de pique, le dix de cœur et l'as de carreau"
    assert Deck.parse(french, partial=True) == THREE
    assert Deck.parse("el as de oros", partial=True)[0] == Card(1, "oros")


def test_an_error_about_words_names_no_notation():
    assert "notation" not in error("roi de coeur, dame de piqe", partial=True)


@pytest.mark.parametrize(
    ("text", "partial", "argument"),
    [
        ("QS 10H", False, "partial"),
        ("7C 8C", True, "notation"),
        ("♠ A K 7", True, "notation"),
        ("QS QS", True, "repeats"),
        (str(DECK.packs(2)), False, "repeats"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_an_error_carries_the_argument_that_settles_it(text, partial, argument):
    with pytest.raises(DeckError) as raised:
        Deck.parse(text, partial=partial)
    assert [found.name for found in arguments_of(raised.value)] == [argument]
    assert "=" not in worded(raised.value, lambda _: "the menu")


def test_packs_are_read_when_asked_and_must_be_whole():
    packs = Deck.piquet().packs(2).shuffled(1)
    assert Deck.parse(f"Two packs\n{packs}", repeats=True) == packs
    short = error(str(packs[:-1]), repeats=True)
    assert f"({packs[-1]}) at position {list(packs).index(packs[-1]) + 1}" in short
    assert "not 2 times" in short
    assert Deck.parse(str(packs[:-1]), repeats=True, partial=True) == packs[:-1]
    assert "not 2 times" in error(packs.to_text().rpartition(" ")[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("notation", "form"),
    [(None, "text"), ("french", "json"), ("spanish", "csv"), ("russian", "text")],
)
def test_repeats_and_eight_suits_read_back(notation, form):
    eight = Deck([*Deck.poker(), *Deck.spanish()])
    for deck in (
        Deck.piquet().packs(2).shuffled(1),
        eight.packs(4).shuffled(1),
        THREE[:1].packs(3),
    ):
        assert Deck.parse(deck.to_text(notation, form)) == deck


@pytest.mark.parametrize(
    "text",
    [
        "AS-5S",
        "AS - 5S",
        "A♠–5♠, 7♥",
        "AS-5S\nAH-5H",
        "AS 2S ... KS",
        "AS 2S…KS",
        "AS\n...\nKS",
        "AS..5S",
    ],
)
def test_a_range_is_not_read_as_its_ends(text):
    assert "may be a range" in error(text, partial=True)


def test_dashes_and_dots_that_are_no_range():
    assert len(Deck.parse("AS-5S-9S", partial=True)) == 3
    assert Deck.parse("1 ..... QS\n2 ..... 10H\n3 ..... AD", partial=True) == THREE
    assert Deck.parse(" ... ".join(CODES)) == DECK


@pytest.mark.parametrize("heading", ["Position in deck", "Reihenfolge", "Dealt as"])
def test_a_column_that_numbers_the_cards_must_agree_with_the_lines(heading):
    rows = [f"{n},{code}" for n, code in enumerate(CODES, 1)]
    assert Deck.parse("\n".join([f"{heading},Card", *rows])) == DECK
    assert "order" in error("\n".join([f"{heading},Card", *reversed(rows)]))
    entries = [{heading: n, "card": code} for n, code in enumerate(CODES, 1)]
    assert "order" in error(json.dumps(entries[::-1]))


def test_a_column_of_identifiers_is_no_order():
    rows = [f"{Deck.poker().index(card)},{card}" for card in DECK]
    assert Deck.parse("\n".join(["id,card", *rows])) == DECK


@pytest.mark.parametrize(
    "text",
    [
        "No,Card,No,Card\n1,QS,3,AD\n2,10H,,",
        "No\tCard\t\tNo\tCard\n1\tQS\t\t2\t10H\n3\tAD",
        "#;Value;Suit;#;Value;Suit\n1;Q;S;3;A;D\n2;10;H",
    ],
)
def test_blocks_side_by_side_are_read_by_their_numbers(text):
    assert Deck.parse(text, partial=True) == THREE


@pytest.mark.parametrize("text", ["Card,Card\nQS,AD\n10H,2H", "No,Card,No,Card\n1,QS,1,AD"])
def test_blocks_without_numbers_of_their_own_are_refused(text):
    assert "side by side" in error(text, partial=True)


def test_workbooks(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "deck.xlsx"
    book.active.append(["Notes"])
    sheet = book.create_sheet("Sunday")
    for row in [["Sunday's deal"], [], ["Value", "Suit"], *([c.value, c.suit] for c in DECK)]:
        sheet.append(row)
    book.save(path)
    assert Deck.read(path) == DECK
    book.create_sheet("Monday").append(CODES[1:])
    book.save(path)
    assert "several sheets hold cards ('Sunday', 'Monday')" in error(path.read_bytes())
