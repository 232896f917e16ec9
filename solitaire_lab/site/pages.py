"""Putting the site together."""

from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from solitaire_lab._common import data
from solitaire_lab._version import __version__
from solitaire_lab.cards import artwork
from solitaire_lab.classroom.kit import kit
from solitaire_lab.site import cells, folder, front, prose
from solitaire_lab.site.article import DATA_FILES, FRONT_PAGE, PAGE_SOURCES, Article, address_of
from solitaire_lab.web import assets, catalogue, class_page

ATTACHMENTS = (".png", ".svg", *DATA_FILES)  # copied as they are
KIT_DEALS, KIT_SEED = 30, 1  # of the ready-made kit


class Shelf(NamedTuple):
    """Pages that are listed together, and read one after another."""

    key: str  # the catalogue has its name and what it is about
    suit: str
    patterns: tuple[str, ...]  # a file that fits two shelves goes on the later
    code_open: bool = False
    in_header: bool = True


SHELVES = (
    Shelf("notebooks", "Spades", ("notebooks/*",), code_open=True),
    Shelf("lessons", "Hearts", ("notebooks/lessons/*",)),
    Shelf("manual", "Clubs", ("docs/*", "data/*")),
    Shelf(
        "maintainers", "Diamonds", ("docs/architecture.md", "docs/maintainers/*"), in_header=False
    ),
)

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("solitaire_lab.site"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {"version": __version__, "suits": artwork.SUITS, "shelves": SHELVES}
_TEMPLATES.globals |= {"english": front.english, "unstarted": catalogue.unstarted("en")}


def _render(template: str, address: str, **values: Any) -> str:
    """`root` leads from the page to the top of the site, wherever that is put."""
    root = "../" * address.count("/")
    return _TEMPLATES.get_template(template).render(root=root, **values)


def _sources() -> dict[Shelf, dict[str, Path]]:
    """Each shelf's files, by their paths in the repository."""
    top = data.FOLDER.parent
    shelved = {
        path: shelf
        for shelf in SHELVES
        for pattern in shelf.patterns
        for path in sorted(top.glob(pattern))
        if path.suffix in PAGE_SOURCES + ATTACHMENTS and not path.name.startswith(".")
    }
    sources: dict[Shelf, dict[str, Path]] = {shelf: {} for shelf in SHELVES}
    for path, shelf in shelved.items():
        sources[shelf][path.relative_to(top).as_posix()] = path
    return sources


def _html(source: str, path: Path, shelf: Shelf) -> str:
    def widget(settings: cells.Json, still: str) -> str:
        return _render("widget.html", source, settings=settings, still=still, kit=kit.PURPOSES)

    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        return prose.markdown(text)
    return cells.notebook(text, widget, shelf.code_open)


def _assets() -> dict[str, str]:
    return {
        **{f"assets/{name}": assets.built(name) for name in ("site.css", "site.js", "theme.js")},
        "assets/icon.svg": _render("icon.svg", ""),
        **{f"class/{name}": text for name, text in class_page.assets().items()},
        "class/index.html": class_page.page({"kind": "projector"}),
        "class/play.html": class_page.page({"kind": "pupil"}),
    }


def contents() -> dict[str, bytes]:
    """Every file of the site, by its address."""
    sources = _sources()
    copied = {
        f"kit/{name}": content for name, content in kit.Kit(KIT_DEALS, KIT_SEED).files().items()
    }
    texts = _assets()
    addresses = {FRONT_PAGE, *copied, *texts}
    addresses |= {address_of(name) for of in sources.values() for name in of}
    articles: dict[Shelf, list[Article]] = {shelf: [] for shelf in SHELVES}
    for shelf in SHELVES:
        for source, path in sources[shelf].items():
            if path.suffix in PAGE_SOURCES:
                articles[shelf].append(Article.of(source, _html(source, path, shelf), addresses))
            else:
                copied[source] = path.read_bytes()

    answers = front.answers()
    texts[FRONT_PAGE] = _render("front.html", FRONT_PAGE, answers=answers, articles=articles)
    for shelf, row in articles.items():
        for before, article, after in zip([None, *row], row, [*row[1:], None], strict=False):
            around = {"shelf": shelf, "before": before, "after": after}
            texts[article.address] = _render(
                "article.html", article.address, page=article, **around
            )
    return {address: text.encode() for address, text in texts.items()} | copied


def build(path: Path) -> list[Path]:
    """Write the site into a folder, and list its files. The first is the front page."""
    files = contents()
    folder.write(path, files)
    return [path / name for name in sorted(files, key=lambda name: name != FRONT_PAGE)]
