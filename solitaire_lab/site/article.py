"""A notebook or a page of the manual, made fit for the site: its links, headings and tables."""

import posixpath
import re
import warnings
from collections.abc import Container, Iterator
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from solitaire_lab.site.cells import JUPYTER_ONLY

FRONT_PAGE = "index.html"
PAGE_SOURCES = (".ipynb", ".md")
DATA_FILES = (".csv", ".json")
LONGEST_SUMMARY = 240  # characters
LONGEST_UNBROKEN = 16  # characters in a cell of a table


def address_of(source: str) -> str:
    """Where a file of the repository is in the site. The front page stands for the README."""
    stem, suffix = posixpath.splitext(source)
    if source == "README.md":
        return FRONT_PAGE
    return f"{stem}.html" if suffix in PAGE_SOURCES else source


def _anchor(heading: str) -> str:
    """A heading's name in a link, as on GitHub. Jupyter's form of the name comes to the same."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def _summary(paragraph: str) -> str:
    """As many whole sentences as fit, and at least one."""
    summary, *sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", " ".join(paragraph.split()))
    while sentences and len(summary) + len(sentences[0]) < LONGEST_SUMMARY:
        summary += " " + sentences.pop(0)
    return summary


@dataclass(frozen=True)
class Article:
    """What a page holds, and what other pages say of it."""

    address: str
    title: str
    summary: str  # how its first paragraph begins
    sections: dict[str, str]  # anchor -> heading
    body: str
    has_code: bool

    @property
    def number(self) -> int | None:
        """The number that starts its file's name, if one does."""
        digits = re.match(r"\d+", posixpath.basename(self.address))
        return int(digits[0]) if digits else None

    @classmethod
    def of(cls, source: str, html: str, addresses: Container[str]) -> "Article":
        """From the HTML of the file `source`, in a site with these addresses."""
        page = BeautifulSoup(html, "html.parser")
        for unwanted in page.select(f".{JUPYTER_ONLY}, style, script"):
            unwanted.extract()
        for paragraph in page.select("p"):
            if not paragraph.get_text(strip=True) and not paragraph.find():
                paragraph.extract()
        _link_named_data(page, source, addresses)
        _mend_links(page, source, addresses)
        _mend_tables(page)
        title, opening = page.select_one("h1"), page.select_one("h1 ~ p")
        return cls(
            address_of(source),
            title.get_text() if title else posixpath.basename(source),
            _summary(opening.get_text()) if opening else "",
            {anchor: tag.get_text() for anchor, tag in _anchored(page) if tag.name == "h2"},
            str(page),
            bool(page.select("details.source")),
        )


def _anchored(page: BeautifulSoup) -> Iterator[tuple[str, Tag]]:
    taken: set[str] = set()
    for heading in page.select("h1, h2, h3, h4"):
        anchor = name = _anchor(heading.get_text())
        repeats = 0
        while anchor in taken:
            repeats += 1
            anchor = f"{name}-{repeats}"
        taken.add(anchor)
        heading["id"] = anchor
        yield anchor, heading


def _link_named_data(page: BeautifulSoup, source: str, addresses: Container[str]) -> None:
    """A page names the stored results beside it as `stored.table` does, with no suffix."""
    for name in page.select(":is(p, td) > code"):
        for suffix in DATA_FILES:
            file = name.text.removesuffix(suffix) + suffix
            if posixpath.join(posixpath.dirname(source), file) in addresses:
                name.wrap(page.new_tag("a", href=file))


def _mend_links(page: BeautifulSoup, source: str, addresses: Container[str]) -> None:
    """Point each link at its page. One to what the site lacks, such as code, becomes text."""
    folder = posixpath.dirname(source)
    for link in page.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme or url.netloc:
            continue
        path = unquote(url.path) or posixpath.basename(source)
        target = address_of(posixpath.normpath(posixpath.join(folder, path)))
        if target in addresses:
            anchor = f"#{_anchor(unquote(url.fragment))}" if url.fragment else ""
            link["href"] = (posixpath.relpath(target, folder) if url.path else "") + anchor
            continue
        if path.endswith(PAGE_SOURCES):
            warnings.warn(f"{source} links to {path}, which does not exist", stacklevel=1)
        link.unwrap()


def _lift_index_names(table: Tag) -> None:
    """pandas names a frame's index on a row of its own. Where there is room, move the names up."""
    rows = table.select("thead tr")
    if len(rows) != 2:
        return
    upper, lower = (row.select("th") for row in rows)
    pairs = list(zip(upper, lower, strict=False))
    if len(upper) == len(lower) and not any(above.text and below.text for above, below in pairs):
        for above, below in pairs:
            above.string = above.text or below.text
        rows[1].extract()


def _mend_tables(page: BeautifulSoup) -> None:
    for table in page.select("table"):
        del table["border"]
        _lift_index_names(table)
        for heading in table.select("th"):
            if not heading.get_text(strip=True):
                heading.name = "td"
        for cell in table.select("tbody :is(th, td)"):
            if len(cell.text) <= LONGEST_UNBROKEN:
                cell["class"] = "unbroken"
        table.wrap(page.new_tag("div", attrs={"class": "scrolls"}))
