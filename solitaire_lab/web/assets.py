"""The scripts and style sheets that pages and widgets carry."""

from pathlib import Path

FOLDER = Path(__file__).parent
TABLE_STYLES = ("theme.css", "cards.css", "table.css", "play.css", "pupil.css", "chance.css")


def script(name: str) -> str:
    """A bundle in built/, such as "page.js". `make bundles` makes them."""
    return (FOLDER / "built" / name).read_text(encoding="utf-8")


def styles(*names: str) -> str:
    """Style sheets, one after another, by their paths from frontend/."""
    return "".join((FOLDER / "frontend" / name).read_text(encoding="utf-8") for name in names)
