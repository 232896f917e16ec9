"""What the tests of a class's pages share."""

from contextlib import contextmanager
from pathlib import Path

from solitaire_lab.web import class_page

from .hosts import Watched

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
# The buttons, cards and news that are not wholly on the screen, or that something covers.
OUT_OF_REACH = """() => [...document.querySelectorAll("button, .class-status, .class-card")]
    .filter((it) => {
        const { left, top, right, bottom, width, height } = it.getBoundingClientRect();
        const middle = document.elementFromPoint(left + width / 2, top + height / 2);
        const isOff = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
        return height && (isOff || !it.contains(middle));
    }).map((it) => it.ariaLabel ?? it.textContent)"""


def site_folder(parent):
    """The class's folder of the site."""
    folder = parent / "class"
    folder.mkdir()
    pages = {"index.html": "projector", "play.html": "pupil"}
    texts = {name: class_page.page({"kind": kind}) for name, kind in pages.items()}
    for name, text in (texts | class_page.assets()).items():
        (folder / name).write_text(text, "utf-8")
    return folder


@contextmanager
def room(browser, phones):
    """A projector and some phones. They may lose their server, but must log nothing else."""
    tabs = [Watched(browser, **options) for options in (PROJECTOR, *[PHONE] * phones)]
    try:
        yield [tab.page for tab in tabs]
    finally:
        for tab in tabs:
            tab.page.context.close()
    problems = [problem for tab in tabs for problem in tab.problems]
    assert [problem for problem in problems if "Failed to load resource" not in problem] == []


def downloaded(scope, control):
    """The file that a control saves. A button may go by its name."""
    if isinstance(control, str):
        control = scope.get_by_role("button", name=control, exact=True)
    with control.page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def csv_of(scope):
    return downloaded(scope, "Download CSV")


def scanned(page):
    reader = (Path(__file__).parent / "built" / "qr_reader.js").read_text("utf-8")
    read = f"(png) => {{ {reader}\n return lab.readQr(png); }}"
    return page.evaluate(read, list(page.screenshot()))
