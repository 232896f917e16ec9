"""A known class, dressed as teachers' sheets are."""

import csv
import io
from statistics import fmean
from typing import NamedTuple

LATIN = "Ana Ben Chloé Dee Élodie Farid Gus Hana Inès José Kim Léa Mia Nils Noor Óscar Pia Raúl Zoë"
CYRILLIC = "Анна Борис Вера Глеб Дарья Егор Женя Зоя Илья Катя Лев Мария Олег Пётр Юля Яна"


class Language(NamedTuple):
    headings: str  # of the name, the result, a guess, the deal and a remark
    settings: str
    summaries: str  # of the winners, the least, the most, the sum and the mean
    absent: str
    names: str = LATIN
    encodings: tuple[str, ...] = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


LANGUAGES = [
    Language(
        "Name|Piles|Guess|Deal|Notes", "Period|Room", "Winners|Best|Worst|Total|Mean", "absent"
    ),
    Language("Who|Final|My idea|Sheet|Extra", "Block|Hall", "Champs|Low|High|All|Typical", "-"),
    Language(
        "Élève|Tas|Tas prévus|Donne|Avis", "Classe|Salle", "Gagnants|Mini|Maxi|Somme|Moy.", ""
    ),
    Language("Schüler|Stapel|Tipp|Blatt|Notiz", "Klasse|Raum", "Sieger|Tief|Hoch|Summe|Ø", "krank"),
    Language(
        "Имя|Стопки|Прогноз|Раздача|Заметки",
        "Класс|Кабинет",
        "Победители|Меньше|Больше|Итого|Среднее",
        "н",
        CYRILLIC,
        ("utf-8", "cp1251"),
    ),
]


def results(random, games):
    return [min(max(round(random.gauss(19, 8)), 2), 52) for _ in range(games)]


def plain(random):
    """A class with nothing around it but a heading, as text; and its piles."""
    names = random.sample(LATIN.split(), random.randint(12, 19))
    piles = results(random, len(names))
    typed = ["{1}", "{0} {1}", "{0}: {1} piles", "{2}. {0} - {1}", "Student {2}:{1}", "- {0} = {1}"]
    tables = {
        "Name,Piles": "{0},{1}",
        "#;Schüler;Stapel": "{2};{0};{1}",
        "Count\tWho\tAge": "{1}\t{0}\t14",
        "Deal | Pupil | Piles at the end": "{2} | {0} | {1}",
    }
    heading, row = random.choice([*(("", row) for row in typed), *tables.items()])
    if random.random() < 0.5:
        names.sort()
    rows = map(row.format, names, piles, range(1, len(names) + 1))
    return "\n".join([heading, *rows]), piles


def dressed(random):
    """A sheet's bytes, their encoding if it must be named, and each student's name and piles."""
    language = random.choice(LANGUAGES)
    names = random.sample(language.names.split(), random.randint(12, 16))
    piles = results(random, len(names))
    name, result, guess, deal, remark = language.headings.split("|")
    extras = {
        guess: [random.randint(2, 30) for _ in names],
        deal: random.sample(range(1, len(names) + 1), len(names)),
        remark: [random.choice(["", "", "ok", "late, again"]) for _ in names],
        "ID": [random.randint(10_000, 99_999) for _ in names],
        "Timestamp": [f"2026/03/04 10:{10 + n}:07 AM GMT" for n in range(len(names))],
    }
    columns = [
        (name, names),
        (result, piles),
        *random.sample(list(extras.items()), random.randint(0, 2)),
    ]
    if random.random() < 0.5:
        random.shuffle(columns)
    headings = [heading for heading, _ in columns]

    def labelled(label, cell):
        return [{name: label, result: cell}.get(heading, "") for heading in headings]

    rows = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]
    for odd in ([], [], labelled("Uma", language.absent)):
        if random.random() < 0.25:
            rows.insert(random.randint(0, len(rows)), odd)
    settings = [[label, random.randint(2, 12)] for label in language.settings.split("|")]
    titles = [
        ["Solitaire"],
        ["Solitaire", "25/12/2026"],
        ["Solitaire", *settings[0]],
        [],
        *settings,
    ]
    figures = [
        sum(n <= 10 for n in piles),
        min(piles),
        max(piles),
        sum(piles),
        round(fmean(piles), 1),
    ]
    summaries = list(map(labelled, language.summaries.split("|"), figures))
    below = random.sample(summaries, random.choice([0, 1, 2, 3, 5]))
    # Unknown words straight under the class are students, for all that a program can tell.
    gap = [[]] if language is not LANGUAGES[0] or random.random() < 0.5 else []
    above = random.sample(titles, random.randint(0, 3))
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=random.choice(",;\t"), lineterminator=random.choice(["\n", "\r\n"])
    )
    width = random.choice([0, max(len(headings), 3)])  # a spreadsheet pads its rows
    for row in [*above, headings, *rows, *gap, *below]:
        writer.writerow(row + [""] * (width - len(row)))
    encoding = random.choice(language.encodings)
    named = encoding if encoding == "cp1251" else None
    return text.getvalue().encode(encoding), named, list(zip(names, piles, strict=True))
