"""The scripts and style sheets that pages and widgets carry."""

from pathlib import Path


def built(name: str) -> str:
    """A file in built/, such as "page.js" or "page.css". `make bundles` makes them from js/."""
    return (Path(__file__).with_name("built") / name).read_text(encoding="utf-8")
